package nestjar.loader.pace;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import nestjar.loader.archive.Application;
import nestjar.loader.archive.JdkClasses;

/** Paces a JVM that has no native agent of ours, as under plain {@code java -jar}. */
public final class Pacer extends Thread {
  /** A program that loads fewer classes would gain less than finding the flags costs. */
  public static final int WORTHWHILE_CLASSES = 100;

  private final Application application;

  private Pacer(ThreadGroup group, Application application) {
    super(group, null, "nestjar-pacer", 0, false);
    this.application = application;
    setDaemon(true);
    setContextClassLoader(null);
  }

  /** It joins the JVM's own threads, where the application does not count or interrupt it. */
  public static void startFor(Application application) {
    try {
      if ("off".equalsIgnoreCase(String.valueOf(System.getenv("NESTJAR_PACE")).strip())) {
        return;
      }
      ThreadGroup group = currentThread().getThreadGroup();
      while (group.getParent() != null) {
        group = group.getParent();
      }
      new Pacer(group, application).start();
    } catch (SecurityException | OutOfMemoryError noThread) {
      // The caller is loading a class, which must not fail for this.
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public void run() {
    try {
      Constructor<?> finder =
          JdkClasses.define("NestjarFlags", application).getDeclaredConstructor();
      finder.setAccessible(true);
      Object flags = finder.newInstance();
      pace((LongSupplier) flags, (Consumer<Boolean>) flags);
    } catch (IOException
        | ReflectiveOperationException
        | InterruptedException
        | RuntimeException
        | Error doubt) {
      // Pacing only saves time.
    }
  }

  private static void pace(LongSupplier classes, Consumer<Boolean> flags)
      throws InterruptedException {
    Policy policy = new Policy();
    try {
      for (int look = 0; look < Policy.LOOKS; look++) {
        flags.accept(policy.holds(classes.getAsLong()));
        sleep(Policy.LOOK_MILLIS);
      }
    } finally {
      flags.accept(false);
    }
  }
}
