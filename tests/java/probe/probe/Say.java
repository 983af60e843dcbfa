package probe;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Prints one line for each observation. A line never holds a path, so runs can be compared. */
public final class Say {
  public static final ClassLoader LOADER = Say.class.getClassLoader();

  private Say() {}

  /** An observation with one right value. An exception counts as "throws SimpleName". */
  public static void check(String label, Object right, Callable<?> step) {
    String value = observe(step, String.valueOf(right).startsWith("throws "));
    boolean isRight = value.equals(String.valueOf(right));
    print(isRight ? label + ": " + value : "WRONG " + label + ": " + value + ", not " + right);
  }

  /** An observation whose right value depends on the JDK or the case, so Rust judges it. */
  public static void line(String label, Callable<?> step) {
    print(label + ": " + observe(step, true));
  }

  /** Loads a Supplier class by name and asks it. */
  public static Object value(String name) throws ReflectiveOperationException {
    return value(name, LOADER);
  }

  public static Object value(String name, ClassLoader loader) throws ReflectiveOperationException {
    return ((Supplier<?>) Class.forName(name, true, loader).getConstructor().newInstance()).get();
  }

  public static String read(URL url) throws IOException {
    return url == null ? null : read(url.openStream());
  }

  public static String read(InputStream stream) throws IOException {
    try (stream) {
      return stream == null ? null : new String(stream.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** The content of every copy of a resource, in class path order. */
  public static List<String> readAll(String name) throws IOException {
    List<String> copies = new ArrayList<>();
    for (URL url : Collections.list(LOADER.getResources(name))) {
      copies.add(read(url));
    }
    return copies;
  }

  public static URL location(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  private static String observe(Callable<?> step, boolean mayThrow) {
    try {
      return String.valueOf(step.call());
    } catch (Throwable e) {
      if (!mayThrow) {
        e.printStackTrace();
      }
      return "throws " + e.getClass().getSimpleName();
    }
  }

  private static void print(String line) {
    // Bytes, so that the locale has no say.
    System.out.writeBytes((line + "\n").getBytes(StandardCharsets.UTF_8));
    System.out.flush();
  }
}
