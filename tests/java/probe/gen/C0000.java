package gen;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/** The template of numbered classes. Each reads a resource as it starts, and gives its number. */
public class C0000 implements Supplier<String> {
  static {
    try (InputStream stream = C0000.class.getResourceAsStream("/lib.txt")) {
      stream.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String get() {
    return "0000";
  }
}
