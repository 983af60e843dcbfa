package probe;

import static probe.Say.LOADER;

import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import java.util.jar.JarFile;

/** Waits while the test replaces the archive, then uses parts of it for the first time. */
public class Replaced {
  static void run() throws Exception {
    // Links this class's own lambdas and reports, which an overwritten archive could not serve.
    attempt("ready", () -> Say.read(LOADER.getResourceAsStream("lib.txt")));
    System.in.read();
    attempt("class", () -> Say.value("dep.Value"));
    attempt("stream", () -> Say.read(LOADER.getResourceAsStream("mark.txt")));
    attempt("own stream", () -> Say.read(LOADER.getResourceAsStream("own-mark.txt")));
    attempt("URL", () -> Say.read(LOADER.getResource("mark.txt")));
    attempt("parsed URL", () -> Say.read(new URL(LOADER.getResource("mark.txt").toString())));
    attempt(
        "jar file",
        () -> {
          JarFile jar =
              ((JarURLConnection) LOADER.getResource("mark.txt").openConnection()).getJarFile();
          return Say.read(jar.getInputStream(jar.getEntry("mark.txt")));
        });
    attempt("path", () -> Files.readString(Paths.of(LOADER.getResource("mark.txt"))));
  }

  private static void attempt(String label, Callable<?> step) {
    StringBuilder result = new StringBuilder(label).append(": ");
    try {
      result.append(step.call());
    } catch (Throwable e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        result.append("throws ").append(cause).append(' ');
      }
    }
    System.out.println(result);
  }
}
