package shop;

public class Untidy {
  private int unused;

  public static void main(String[] arguments) {
    System.out.println(arguments[0].toLowerCase());
  }
}
