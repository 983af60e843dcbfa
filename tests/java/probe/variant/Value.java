package variant;

import java.util.function.Supplier;

/** The template of classes that need a package of their own, or several versions. */
public class Value implements Supplier<String> {
  @Override
  public String get() {
    return "MARK";
  }
}
