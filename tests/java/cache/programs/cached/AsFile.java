package cached;

import java.io.File;
import java.io.FileInputStream;
import java.net.JarURLConnection;
import java.net.URL;

/** Fails as its argument says, where its library is no file. */
public class AsFile {
  public static void main(String[] args) throws Exception {
    JarURLConnection word =
        (JarURLConnection) AsFile.class.getResource("/word.txt").openConnection();
    URL library = word.getJarFileURL();
    try {
      switch (args[0]) {
        case "uri" -> new FileInputStream(new File(library.toURI())).close();
        case "path" -> new FileInputStream(library.getPath()).close();
        case "name" -> new FileInputStream(word.getJarFile().getName()).close();
        default -> new FileInputStream(args[0]).close();
      }
    } catch (Exception e) {
      throw new IllegalStateException("it failed", e);
    }
  }
}
