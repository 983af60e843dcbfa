package remote;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;

/** A plug-in that uses a library and a resource URL. */
public class Greeter implements Supplier<String> {
  @Override
  public String get() {
    try (InputStream in = Greeter.class.getResource("/word.txt").openStream()) {
      return Library.version() + " " + new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static final class Broken extends Greeter {
    public Broken() {
      throw new IllegalStateException("out of order");
    }
  }
}
