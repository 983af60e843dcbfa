package probe;

import java.io.File;
import java.util.jar.JarFile;

/** A library that opens its own jar as a file. It then waits, so that it can be killed. */
public class Unpacked {
  static void run() throws Exception {
    Say.line(
        "from its own file",
        () -> {
          try (JarFile jar = new JarFile(new File(Say.location(dep.Value.class).toURI()))) {
            return Say.read(jar.getInputStream(jar.getEntry("z.txt")));
          }
        });
    Say.check(
        "resource URL",
        "jar:file:",
        () -> Say.LOADER.getResource("z.txt").toString().substring(0, 9));
    Say.check("order", "[application, z, a]", () -> Say.readAll("shared.txt"));
    System.in.read();
  }
}
