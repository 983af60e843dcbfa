package nestjar.loader.fetch;

import java.io.IOException;
import java.util.concurrent.ExecutionException;

/** The downloader's threads, none of which keeps a JVM alive. */
final class Threads {
  private Threads() {}

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "nestjar-download");
    thread.setDaemon(true);
    return thread;
  }

  /** What another thread's work threw. Anything but an {@code IOException} is a bug. */
  static IOException failureOf(ExecutionException e) {
    if (e.getCause() instanceof IOException failure) {
      return failure;
    }
    throw new IllegalStateException(e.getCause());
  }
}
