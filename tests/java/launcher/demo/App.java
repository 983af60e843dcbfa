package demo;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import library.Greeter;
import library.Late;

/** Greets, or does what its first argument says. */
public final class App {
  static {
    // Shows whether any code of the application has run.
    new File("initialised").mkdir();
  }

  private App() {}

  public static void main(String[] args) throws Exception {
    List<String> rest = Arrays.asList(args).subList(Math.min(1, args.length), args.length);
    Runnable greet = () -> System.out.println(Greeter.greeting());
    switch (args.length == 0 ? "greet" : args[0]) {
      case "greet" -> greet.run();
      case "properties" -> rest.forEach(name -> System.out.println(System.getProperty(name)));
      case "input" -> System.in.transferTo(System.out);
      case "opens" -> System.out.println(isOpen(rest.get(0)));
      case "children" -> System.out.println(ProcessHandle.current().children().count());
      case "describe" -> describe();
      case "load" -> load(rest);
      case "settle" -> awaitPreloader();
      case "late" -> Late.use();
      case "end" -> end(rest.get(0));
      default -> System.out.println(String.join("|", args));
    }
  }

  private static boolean isOpen(String name) {
    return Object.class.getModule().isOpen(name, App.class.getModule());
  }

  private static void load(List<String> names) throws ClassNotFoundException {
    for (String name : names) {
      Class.forName(name);
    }
  }

  private static void awaitPreloader() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("nestjar-preloader")) {
        thread.join();
      }
    }
  }

  private static void describe() {
    ClassLoader loader = App.class.getClassLoader();
    System.out.println(loader.getClass().getName());
    System.out.println(loader == ClassLoader.getSystemClassLoader());
    System.out.println(loader == Greeter.class.getClassLoader());
    System.out.println(System.getProperty("java.class.path"));
    System.out.println(Greeter.class.getProtectionDomain().getCodeSource().getLocation());
    System.out.println(Greeter.class.getPackage().getImplementationVersion());
    System.out.println(loader.getResource("greeting.txt"));
    System.out.println(Greeter.greeting());
  }

  private static void end(String how) throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> Late.use()));
    System.out.println(Greeter.greeting());
    switch (how) {
      case "exit" -> System.exit(7);
      case "throw" -> throw new IllegalStateException("as asked");
      case "wait" -> {
        System.out.println("process " + ProcessHandle.current().pid());
        System.in.read();
      }
      default -> {}
    }
  }
}
