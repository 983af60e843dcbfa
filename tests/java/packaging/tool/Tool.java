package tool;

/** A second main class. */
public final class Tool {
  private Tool() {}

  public static void main(String[] arguments) {
    System.out.println("tool");
  }
}
