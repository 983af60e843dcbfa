package dep;

import java.util.function.Supplier;

/** A library's class with a method for its package alone, and an agent's class that calls it. */
public class Guests {
  static String secret() {
    return "kept to the package";
  }

  public static class OutGuest implements Supplier<String> {
    @Override
    public String get() {
      return secret();
    }
  }
}
