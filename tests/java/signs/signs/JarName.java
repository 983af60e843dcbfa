package signs;

import java.io.File;
import java.net.JarURLConnection;
import java.net.URL;

/** Prints whether the jar that holds a library's resource has the name of its file. */
public class JarName {
  public static void main(String[] args) throws Exception {
    URL resource = ClassLoader.getSystemResource("library/Library.class");
    String name = ((JarURLConnection) resource.openConnection()).getJarFile().getName();
    System.out.println(name.endsWith("library.jar") && new File(name).isFile());
  }
}
