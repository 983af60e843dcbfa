package app;

/** Hands its class path to a child, which needs real files. */
public final class Forking {
  private Forking() {}

  public static void main(String[] args) throws Exception {
    new ProcessBuilder("java", "-cp", System.getProperty("java.class.path"), "app.Main").start();
  }
}
