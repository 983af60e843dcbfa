package probe;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** 1,000 tasks race in pairs to load classes, on virtual threads where the JDK has them. */
public class ManyThreads {
  static void run() throws Exception {
    ExecutorService pool =
        Runtime.version().feature() >= 21
            ? (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null)
            : Executors.newFixedThreadPool(32);
    CountDownLatch go = new CountDownLatch(1);
    List<Future<Boolean>> tasks = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      int number = i / 2;
      tasks.add(
          pool.submit(
              () -> {
                go.await();
                return Say.read(Say.LOADER.getResource("lib.txt")).equals("lib")
                    && Interrupts.loads(number)
                    && Say.read(Say.LOADER.getResourceAsStream("lib.txt")).equals("lib");
              }));
    }
    go.countDown();
    pool.shutdown();
    pool.awaitTermination(2, TimeUnit.MINUTES);
    Say.check(
        "finished",
        1000,
        () -> {
          int count = 0;
          for (Future<Boolean> task : tasks) {
            count += task.isDone() && task.get() ? 1 : 0;
          }
          return count;
        });
    Runtime.getRuntime().halt(0);
  }
}
