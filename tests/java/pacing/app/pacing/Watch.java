package pacing;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

/** Takes the steps that its arguments name, and prints each one that went as it should. */
public final class Watch {
  private static final int COPIES = 500;
  private static final long DEADLINE_SECONDS = 50;
  private static final Pattern OPTIMISED = Pattern.compile(" 4 +pacing.Watch::hot ");
  private static final HotSpotDiagnosticMXBean JVM =
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);

  private static byte[] template;
  private static int sum;

  private Watch() {}

  public static void premain(String options) {
    System.out.println("premain");
  }

  public static void main(String[] steps) throws Exception {
    template = Watch.class.getResourceAsStream("C0000.class").readAllBytes();
    for (int copy = 1; copy <= COPIES; copy++) {
      Class.forName("pacing.C" + (1000 + copy));
    }
    for (String step : steps) {
      take(step);
    }
  }

  private static void take(String step) {
    try {
      switch (step) {
        case "held" -> await(() -> goOnStarting() && isHeld());
        case "free" -> await(() -> !isHeld());
        case "optimised" -> await(Watch::isOptimised);
        case "unpaced" -> requireUnpaced();
        case "sealed" -> requireSealed();
        case "child" -> startChild();
        // A JVM that waited for pacing to end could not be held in a hook.
        case "hook" -> Runtime.getRuntime().addShutdownHook(new Thread(() -> take("held")));
        default -> throw new IllegalArgumentException();
      }
    } catch (Exception failure) {
      throw new AssertionError(step, failure);
    }
    System.out.println(step);
  }

  private static boolean isHeld() {
    return JVM.getVMOption("TieredStopAtLevel").getValue().equals("2");
  }

  /** It also warms the hot method, so that this is first compiled during the start. */
  private static boolean goOnStarting() throws IllegalAccessException {
    for (int i = 0; i < 20; i++) {
      MethodHandles.lookup().defineHiddenClass(template, true);
      hot(i);
    }
    return true;
  }

  private static void hot(int value) {
    sum = sum * 31 + value;
  }

  private static boolean isOptimised() throws Exception {
    for (int i = 0; i < 5_000; i++) {
      hot(i);
    }
    return OPTIMISED.matcher(Files.readString(Path.of("jit.log"))).find();
  }

  /** The loader's pacer ends when it has a doubt. The agent has many chances to hold meanwhile. */
  private static void requireUnpaced() throws Exception {
    int[] rounds = {0};
    await(
        () -> {
          require(goOnStarting() && !isHeld());
          return ++rounds[0] > 50 && !hasThread("nestjar-pacer");
        });
  }

  private static boolean hasThread(String name) {
    return Thread.getAllStackTraces().keySet().stream().anyMatch(it -> it.getName().equals(name));
  }

  private static void requireSealed() {
    for (String internals : List.of("jdk.internal.misc", "jdk.internal.loader")) {
      require(!Object.class.getModule().isExported(internals, Watch.class.getModule()));
    }
    require(System.getProperty("nestjar.pace") == null && System.getenv("NESTJAR_PACE") == null);
    require(Thread.activeCount() == 1);
  }

  private static void startChild() throws Exception {
    List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), "pacing.Watch", "held"));
    require(new ProcessBuilder(command).inheritIO().start().waitFor() == 0);
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!condition.call()) {
      require(System.nanoTime() - start < DEADLINE_SECONDS * 1_000_000_000);
      Thread.sleep(3);
    }
  }

  private static void require(boolean isRight) {
    if (!isRight) {
      throw new IllegalStateException();
    }
  }
}
