package probe;

import static probe.Say.check;

/** An interrupt closes a FileChannel, which would end all class loading. */
public class Interrupts {
  private static volatile boolean done;

  static void run() throws InterruptedException {
    Thread main = Thread.currentThread();
    main.interrupt();
    check("with the flag set", 100, () -> load(0, 100));
    check("flag kept", true, Thread::interrupted);
    Thread pest =
        new Thread(
            () -> {
              while (!done) {
                main.interrupt();
                java.util.concurrent.locks.LockSupport.parkNanos(20_000);
              }
            });
    pest.start();
    check("while interrupted", 500, () -> load(100, 600));
    done = true;
  }

  static int load(int from, int to) throws Exception {
    int right = 0;
    for (int i = from; i < to; i++) {
      if (loads(i) && Say.read(Say.LOADER.getResource("lib.txt")).equals("lib")) {
        right++;
      }
    }
    return right;
  }

  static boolean loads(int number) throws ReflectiveOperationException {
    String digits = Integer.toString(10_000 + number).substring(1);
    return Say.value("gen.C" + digits).equals(digits);
  }
}
