package probe;

import static probe.Say.LOADER;
import static probe.Say.check;

import java.io.File;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;

/** 100,000 URL opens, half of them with caching off, under a low limit on open files. */
public class Leaks {
  private static final int MEGABYTE = 1 << 20;

  static void run() throws Exception {
    open(100, true);
    open(100, false);
    int descriptors = descriptors();
    long heap = heap();
    check("cached reads", 50_000, () -> open(50_000, true));
    check("uncached reads", 50_000, () -> open(50_000, false));
    check("new descriptors", 0, () -> Math.max(0, descriptors() - descriptors));
    check("megabytes kept", 0, () -> Math.max(0, heap() - heap) / MEGABYTE);
  }

  private static int open(int count, boolean useCaches) throws Exception {
    int right = 0;
    for (int i = 0; i < count; i++) {
      URL url = LOADER.getResource(i % 10 == 0 ? "app.txt" : "z.txt");
      URLConnection connection = (i % 3 == 0 ? new URL(url.toString()) : url).openConnection();
      connection.setUseCaches(useCaches);
      if (i % 100 == 1) {
        ((JarURLConnection) connection).getJarFile().getManifest();
      }
      right += Say.read(connection.getInputStream()).equals(i % 10 == 0 ? "app" : "z") ? 1 : 0;
    }
    return right;
  }

  private static int descriptors() {
    return new File("/dev/fd").list().length;
  }

  private static long heap() throws InterruptedException {
    // Cleaners free their objects between collections.
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 8; i++) {
      System.gc();
      least =
          Math.min(least, Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
      Thread.sleep(50);
    }
    return least;
  }
}
