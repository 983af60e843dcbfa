package probe;

import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;

/** Shows the classes and resources that the properties of those names list, for Rust to judge. */
public class Contents {
  static void run() {
    for (String name : System.getProperty("classes").split(",")) {
      Say.line(name, () -> Say.value(name));
    }
    for (String name : System.getProperty("resources").split(",")) {
      Say.line(name, () -> Say.readAll(name));
      URL url = Say.LOADER.getResource(name);
      if (url != null && url.getProtocol().equals("jar")) {
        Say.check(
            name + " by other ways",
            true,
            () -> {
              JarURLConnection connection =
                  (JarURLConnection) new URL(url.toString()).openConnection();
              connection.getLastModified();
              connection.getJarEntry().getLastModifiedTime();
              String content = Say.read(connection.getInputStream());
              return content.equals(Say.read(Say.LOADER.getResourceAsStream(name)))
                  && content.equals(Files.readString(Paths.of(url)));
            });
      }
    }
  }
}
