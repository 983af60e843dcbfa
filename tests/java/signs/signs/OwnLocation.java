package signs;

import java.io.File;
import java.net.URL;

/** Prints whether the application itself is a file. */
public class OwnLocation {
  public static void main(String[] args) throws Exception {
    URL location = OwnLocation.class.getProtectionDomain().getCodeSource().getLocation();
    System.out.println(new File(location.toURI()).equals(new OwnLocation().jar()));
  }

  File jar() throws Exception {
    return jarOf(getClass());
  }

  static File jarOf(Class<?> type) throws Exception {
    return new File(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
