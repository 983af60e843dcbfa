package dep;

import java.util.function.Supplier;

/** A library's class. Each jar that holds it patches its own mark in. */
public class Value implements Supplier<String> {
  @Override
  public String get() {
    return "MARK";
  }
}
