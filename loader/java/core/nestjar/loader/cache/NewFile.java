package nestjar.loader.cache;

import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;

/** A file of the cache that is written beside its target, and appears whole or not at all. */
final class NewFile implements Closeable {
  static final String PREFIX = ".nestjar-";

  final FileOutputStream out;
  private final File target;
  private final File unfinished;

  NewFile(File target) throws IOException {
    this.target = target;
    File folder = target.getParentFile();
    CacheFolder.createPrivate(folder);
    File file;
    do {
      // The JDK's temporary names would fix its security settings before the application can.
      file = new File(folder, PREFIX + System.nanoTime() + ".tmp");
      deleteOnExit(file);
    } while (!file.createNewFile());
    unfinished = file;
    out = new FileOutputStream(file);
  }

  /** That comes after the application's shutdown hooks, and on Ctrl-C too. */
  private static void deleteOnExit(File file) throws IOException {
    try {
      file.deleteOnExit();
    } catch (IllegalStateException e) {
      throw new InterruptedIOException("the JVM is shutting down");
    }
  }

  void publish() throws IOException {
    out.close();
    Files.move(unfinished.toPath(), target.toPath(), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    try (out) {
      unfinished.delete();
    }
  }
}
