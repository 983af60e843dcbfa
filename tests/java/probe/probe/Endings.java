package probe;

import java.io.IOException;
import java.util.List;

/** Ways for main to end. */
public class Endings {
  public static class Throwing {
    public static void main(String[] args) throws IOException {
      Thread main = Thread.currentThread();
      if (args.length > 0) {
        new Thread(
                () ->
                    Say.line(
                        "survivor",
                        () -> {
                          main.join();
                          return Say.value("dep.Value");
                        }))
            .start();
      }
      IOException failure = new IOException("from main", new IllegalStateException("the cause"));
      failure.addSuppressed(new IllegalArgumentException("suppressed"));
      throw failure;
    }
  }

  public static class Handled {
    public static void main(String[] args) throws IOException {
      Thread.setDefaultUncaughtExceptionHandler(
          (thread, e) -> System.out.println(thread.getName() + " threw " + e));
      throw new IOException("from main");
    }
  }

  public static class FailingInitialiser {
    static final int NUMBER = Integer.parseInt("none");

    public static void main(String[] args) {
      System.out.println(NUMBER);
    }
  }

  public static class Exiting {
    public static void main(String[] args) {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () ->
                      Say.line(
                          "hook", () -> Say.value("dep.Value") + " " + Say.readAll("lib.txt"))));
      Say.line("arguments", () -> List.of(args));
      Say.line("input", () -> Say.read(System.in));
      Say.line(
          "properties of ours",
          () ->
              System.getProperties().stringPropertyNames().stream()
                  .filter(name -> name.startsWith("nestjar"))
                  .toList());
      System.exit(42);
    }
  }
}
