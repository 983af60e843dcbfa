package probe;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import java.util.jar.JarInputStream;

/** Shows that work grows with the job, by counting allocated bytes, which load does not affect. */
public class Work {
  /** Several times what flat needs for an entry, and far below a pass over the whole jar. */
  private static final long BYTES_PER_ENTRY = 150_000;

  /** Loads every class of a large signed jar. */
  static class Verifying {
    static void run() {
      checkLinear("signed classes", 2000, () -> Interrupts.load(0, 2000));
      Say.check(
          "signers", "CN=Probe", () -> Signed.subject(Class.forName("gen.C1999").getSigners()));
    }
  }

  /** Streams an application with many resources as a jar. */
  static class Streaming {
    static void run() {
      checkLinear(
          "streamed resources",
          10_000,
          () -> {
            int right = 0;
            try (JarInputStream jar = new JarInputStream(Say.location(Work.class).openStream())) {
              for (var entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                right +=
                    entry.getName().equals("many/" + new String(jar.readAllBytes()))
                            && !entry.isDirectory()
                        ? 1
                        : 0;
              }
            }
            return right;
          });
    }
  }

  private static void checkLinear(String label, int entries, Callable<Integer> job) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    Say.check(label, entries, job);
    long each = (threads.getCurrentThreadAllocatedBytes() - before) / entries;
    Say.check(
        "allocation for each", "modest", () -> each < BYTES_PER_ENTRY ? "modest" : each + " bytes");
  }
}
