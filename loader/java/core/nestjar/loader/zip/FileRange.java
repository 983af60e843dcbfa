package nestjar.loader.zip;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.zip.ZipException;

/** A stretch of an open file. It keeps its content when the file is renamed over or deleted. */
public final class FileRange extends Bytes implements Closeable {
  /** The JDK reads through a native buffer as long as the read, whose pages would all be new. */
  private static final int LONGEST_READ = 64 << 10;

  // Not a channel, which an interrupt closes, nor a mapping, which kills the JVM when the file is
  // truncated.
  private final RandomAccessFile file;
  private final long start;

  FileRange(String name, RandomAccessFile file, long start, long size) {
    super(name, size);
    this.file = file;
    this.start = start;
  }

  public static FileRange open(File path) throws IOException {
    RandomAccessFile file = new RandomAccessFile(path, "r");
    return new FileRange(path.getPath(), file, 0, file.length());
  }

  FileRange slice(String name, long position, long size) {
    return new FileRange(name, file, start + position, size);
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    if (position < 0 || position > size - length) {
      throw damaged("it points outside itself");
    }
    // Not a ReentrantLock: virtual threads that load classes can deadlock on one.
    synchronized (file) {
      file.seek(start + position);
      for (int done = 0; done < length; ) {
        int count = file.read(into, offset + done, Math.min(length - done, LONGEST_READ));
        if (count < 0) {
          throw damaged("it ends early");
        }
        done += count;
      }
    }
  }

  /** The error for content that is not what it should be. */
  public ZipException damaged(String why) {
    return new ZipException(name + " is damaged, or was overwritten while in use: " + why);
  }

  /** Closes the file, and so every other range of it. */
  @Override
  public void close() throws IOException {
    synchronized (file) {
      file.close();
    }
  }
}
