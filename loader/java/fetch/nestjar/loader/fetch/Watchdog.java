package nestjar.loader.fetch;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Bounds a transfer's time from outside. Socket timeouts cannot: they miss a name lookup that
 * hangs, and a server that sends a byte now and then.
 */
final class Watchdog {
  private Watchdog() {}

  static <T> T await(Future<T> transfer, Progress progress, Limits limits)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + Limits.ATTEMPT_TIME.toNanos();
    long before = 0;
    while (true) {
      try {
        return transfer.get(limits.stall().toSeconds(), TimeUnit.SECONDS);
      } catch (ExecutionException e) {
        throw Threads.failureOf(e);
      } catch (TimeoutException e) {
        long now = progress.received;
        if (now - before < Limits.STALL_BYTES) {
          throw Failure.temporary(
              "it stalled: %d bytes arrived in %d s; %s allows more time"
                  .formatted(now - before, limits.stall().toSeconds(), Limits.STALL_VARIABLE));
        }
        if (System.nanoTime() - deadline > 0) {
          throw Failure.permanent(
              "it did not finish in " + Limits.ATTEMPT_TIME.toMinutes() + " minutes");
        }
        before = now;
      }
    }
  }
}
