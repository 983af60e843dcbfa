package image;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import library.Greeter;

/** Prints the facts that its arguments name. */
public final class Report {
  private Report() {}

  public static void agentmain(String arguments) {
    System.setProperty("agent", "started");
  }

  public static void main(String[] args) throws Exception {
    Runnable greet = () -> System.out.println(Greeter.greeting());
    greet.run();
    for (String arg : args) {
      String[] parts = arg.split(":", 2);
      System.out.println(fact(parts[0], parts[parts.length - 1]));
    }
  }

  private static Object fact(String kind, String name) throws Exception {
    ClassLoader loader = Report.class.getClassLoader();
    return switch (kind) {
      case "process" -> ProcessHandle.current().pid();
      case "loader" -> loader.getClass().getSimpleName();
      case "source" -> Report.class.getProtectionDomain().getCodeSource().getLocation();
      case "property" -> System.getProperty(name);
      case "variable" -> System.getenv(name);
      case "file" -> Files.readString(Path.of(name));
      case "resource" -> new String(loader.getResourceAsStream(name).readAllBytes());
      case "opens" -> Object.class.getModule().isOpen(name, Report.class.getModule());
      case "flag" ->
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
              .getVMOption(name)
              .getValue();
      default -> throw new IllegalArgumentException(kind);
    };
  }
}
