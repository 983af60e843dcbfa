package demo;

import java.io.IOException;

/** A second entry point. */
public final class Other {
  private Other() {}

  public static void main(String[] args) throws IOException {
    System.out.println("other, on " + Other.class.getClassLoader().getClass().getSimpleName());
    if (args.length > 0) {
      System.in.read();
    }
  }
}
