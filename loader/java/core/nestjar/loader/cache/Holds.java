package nestjar.loader.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.util.HashMap;
import java.util.Map;
import nestjar.loader.zip.Zip;

/**
 * Keeps what this JVM uses from being cleaned away, however the JVM ends.
 *
 * <p>Each entry of the cache stands for one byte of the empty file {@code holds}. Its users lock
 * that byte together, and whoever removes it claims the byte alone.
 */
final class Holds {
  static final String FILE = "holds";

  /** The byte that stands for adding to or removing from the unpacked libraries. */
  private static final long UNPACKING = 0;

  private static final long POLL_MILLIS = 5;

  /** They stay open: closing any descriptor of a file drops all of the process's locks on it. */
  private static final Map<File, Holds> OPEN = new HashMap<>();

  private final FileChannel channel;
  private final boolean isWritable;

  /** The JDK knows that a byte is locked only while its lock can be reached. */
  private final Map<String, FileLock> held = new HashMap<>();

  private Holds(File root) throws IOException {
    File file = new File(root, FILE);
    isWritable = file.exists() ? file.canWrite() : root.canWrite();
    channel = new RandomAccessFile(file, isWritable ? "rw" : "r").getChannel();
  }

  /** Null if the folder is read-only and nothing has ever been held in it. */
  static synchronized Holds of(File root) {
    try {
      if (!OPEN.containsKey(root) || !new File(root, FILE).exists()) {
        OPEN.put(root, new Holds(root));
      }
      return OPEN.get(root);
    } catch (IOException readOnly) {
      return null;
    }
  }

  /**
   * Holds an entry, which need not exist yet, until the JVM ends. Where there are no locks a launch
   * goes without, since nothing can claim the entry either.
   *
   * @param entry its path below the root
   */
  static synchronized void hold(File root, String entry) throws InterruptedIOException {
    Holds holds = of(root);
    if (holds != null && !holds.held.containsKey(entry)) {
      holds.held.put(entry, holds.await(byteOf(entry), true));
    }
  }

  /** The sole use of an entry, or null if it is held, even by this JVM. */
  FileLock claim(String entry) throws IOException {
    return claim(byteOf(entry));
  }

  /** The turn to change the unpacked libraries, or null if another has it. */
  FileLock claimUnpacking() throws IOException {
    return claim(UNPACKING);
  }

  /** Waits for that turn. Null if the cache is read-only or has no locks. */
  FileLock waitToUnpack() throws InterruptedIOException {
    return isWritable ? await(UNPACKING, false) : null;
  }

  private FileLock claim(long position) throws IOException {
    try {
      return isWritable ? channel.tryLock(position, 1, false) : null;
    } catch (OverlappingFileLockException heldByThisJvm) {
      return null;
    }
  }

  /** It polls, because an interrupt during a blocking lock would close the channel. */
  private FileLock await(long position, boolean isShared) throws InterruptedIOException {
    try {
      FileLock lock;
      while ((lock = channel.tryLock(position, 1, isShared)) == null) {
        Thread.sleep(POLL_MILLIS);
      }
      return lock;
    } catch (IOException | OverlappingFileLockException noLocksOrHeldByThisJvm) {
      return null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("waiting for the cache was interrupted");
    }
  }

  /** The extension does not count. Two entries that get the same byte only hold each other. */
  private static long byteOf(String entry) {
    int dot = entry.indexOf('.');
    byte[] stem = (dot < 0 ? entry : entry.substring(0, dot)).getBytes(UTF_8);
    return UNPACKING + 1 + Integer.toUnsignedLong(Zip.crc(stem, 0, stem.length));
  }
}
