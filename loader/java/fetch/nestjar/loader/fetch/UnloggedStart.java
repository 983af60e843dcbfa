package nestjar.loader.fetch;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ResourceBundle;

/**
 * Starts a process without starting the JDK's logging.
 *
 * <p>Since Java 21, ProcessBuilder asks for a system logger. That makes the JDK choose its logging
 * back end and log manager for good, before it can see the application's.
 */
final class UnloggedStart implements System.Logger {
  private UnloggedStart() {}

  static Process start(ProcessBuilder builder) throws IOException {
    VarHandle logger;
    try {
      logger =
          MethodHandles.privateLookupIn(ProcessBuilder.class, MethodHandles.lookup())
              .findStaticVarHandle(ProcessBuilder.class, "LOGGER", System.Logger.class);
    } catch (ReflectiveOperationException e) {
      // Java 17 has no logger. And if java.lang is closed, the JDK never sees the application.
      return builder.start();
    }
    System.Logger before = (System.Logger) logger.getAndSet(new UnloggedStart());
    try {
      return builder.start();
    } finally {
      logger.set(before);
    }
  }

  @Override
  public String getName() {
    return ProcessBuilder.class.getName();
  }

  @Override
  public boolean isLoggable(Level level) {
    return false;
  }

  @Override
  public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {}

  @Override
  public void log(Level level, ResourceBundle bundle, String format, Object... parameters) {}
}
