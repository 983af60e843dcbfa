package demo;

/** A second entry point. */
public final class Other {
  private Other() {}

  public static void main(String[] args) {
    System.out.println("other, on " + Other.class.getClassLoader().getClass().getSimpleName());
  }
}
