package library;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Reads a resource. */
public final class Greeter {
  private Greeter() {}

  public static String greeting() {
    try (InputStream name = Greeter.class.getResourceAsStream("/greeting.txt")) {
      return "Hello, ".concat(new String(name.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
