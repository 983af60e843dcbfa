package probe;

import static probe.Say.check;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/** Code that reaches the application through the system class loader. */
public class SystemLoader {
  public static class LibService implements Supplier<String> {
    @Override
    public String get() {
      return "library";
    }
  }

  public static class OwnService implements Supplier<String> {
    @Override
    public String get() {
      return "application";
    }
  }

  public static class LibHandler extends StreamHandler {
    static final BlockingQueue<String> MESSAGES = new LinkedBlockingQueue<>();

    @Override
    public void publish(LogRecord record) {
      MESSAGES.add(record.getMessage());
    }
  }

  public static class LibLogManager extends LogManager {}

  static void run() {
    check("is the system loader", true, () -> ClassLoader.getSystemClassLoader() == Say.LOADER);
    check(
        "is the context loader",
        true,
        () -> Thread.currentThread().getContextClassLoader() == Say.LOADER);
    check(
        "services on the common pool",
        "[application, library]",
        () -> onCommonPool(SystemLoader::services));
    check(
        "services with no loader",
        2L,
        () -> ServiceLoader.load(Supplier.class, null).stream().count());
    check("system stream", "lib", () -> Say.read(ClassLoader.getSystemResourceAsStream("lib.txt")));
    check("system resource", "app", () -> Say.read(ClassLoader.getSystemResource("app.txt")));
    check(
        "system resources",
        3,
        () -> Collections.list(ClassLoader.getSystemResources("shared.txt")).size());
    check(
        "resource through a JDK class",
        "lib",
        () -> Say.read(new ClassLoader() {}.getResource("lib.txt")));
    check(
        "class through a default child",
        "zzzz",
        () -> Say.value("dep.Value", new ClassLoader() {}));
    check(
        "log manager",
        "LibLogManager",
        () -> LogManager.getLogManager().getClass().getSimpleName());
    check("log handler", "one record", SystemLoader::log);
  }

  static Object services() {
    List<Object> values = new ArrayList<>();
    for (Supplier<?> service : ServiceLoader.load(Supplier.class)) {
      values.add(service.get());
    }
    return values;
  }

  static <T> T onCommonPool(Callable<T> step) throws Exception {
    // Not a ForkJoinTask, because joining one could run it on this thread.
    FutureTask<T> task = new FutureTask<>(step);
    ForkJoinPool.commonPool().execute(task);
    return task.get();
  }

  private static String log() throws Exception {
    byte[] configuration = "handlers=probe.SystemLoader$LibHandler".getBytes();
    LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(configuration));
    Logger.getLogger("probe").info("one record");
    return LibHandler.MESSAGES.poll();
  }
}
