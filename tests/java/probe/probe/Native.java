package probe;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A library that carries native code, and loads it as such libraries do. */
public class Native {
  public static class LibCode {
    static native boolean finds(String className);

    static native boolean findsOnNativeThread(String className);

    static void load() throws Exception {
      Path file = Files.createTempFile("probe", ".so");
      file.toFile().deleteOnExit();
      try (InputStream code = LibCode.class.getResourceAsStream("/native/probe.so")) {
        Files.write(file, code.readAllBytes());
      }
      System.load(file.toString());
    }
  }

  static void run() throws Exception {
    LibCode.load();
    Say.check("FindClass", true, () -> LibCode.finds("dep/Value"));
    Say.check("FindClass of a missing class", false, () -> LibCode.finds("dep/Missing"));
  }

  static class OwnThread {
    static void run() throws Exception {
      LibCode.load();
      Say.line("FindClass on a native thread", () -> LibCode.findsOnNativeThread("dep/Driver"));
    }
  }
}
