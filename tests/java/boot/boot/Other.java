package boot;

/** A second main class. */
public final class Other {
  private Other() {}

  public static void main(String[] args) {
    System.out.println("other");
  }
}
