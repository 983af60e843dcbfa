package host;

import dev.nestjar.api.Plugin;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;

/** Takes a URL that never arrives, the download folder and a count. Interrupts that many opens. */
public final class InterruptedHost {
  private InterruptedHost() {}

  public static void main(String[] args) throws Exception {
    File downloads = new File(args[1]);
    for (int round = 0; round < Integer.parseInt(args[2]); round++) {
      Thread opener = new Thread(() -> open(URI.create(args[0]), downloads));
      opener.start();
      while (opener.isAlive() && countFiles(downloads) == 0) {
        Thread.sleep(1);
      }
      // Ctrl-C interrupts the downloader twice: by the signal, and by its caller's death.
      opener.interrupt();
      opener.interrupt();
      opener.join();
    }
  }

  private static void open(URI url, File downloads) {
    try {
      Plugin.open(url, InterruptedHost.class.getClassLoader()).close();
    } catch (InterruptedIOException e) {
      int left = countFiles(downloads);
      System.out.println("files: " + left + ", still interrupted: " + Thread.interrupted());
    } catch (IOException e) {
      System.out.println(e.getMessage());
    }
  }

  private static int countFiles(File folder) {
    String[] names = folder.list();
    return names == null ? 0 : names.length;
  }
}
