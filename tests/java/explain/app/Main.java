package app;

public class Main {
  public static void main(String[] args) {
    System.out.println(Main.class.getClassLoader().getResource(args[0]));
  }
}
