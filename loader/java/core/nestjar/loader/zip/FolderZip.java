package nestjar.loader.zip;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Some entries of a zip, presented as a zip of its own for code that streams or mounts a class path
 * root. Headers are made up; the data is read in place.
 */
public final class FolderZip extends Bytes {
  private final Zip zip;
  private final List<Entry> entries;
  private final List<String> names;

  /** Where each entry's local header starts, then where the directory does. */
  private final long[] starts;

  /** The directory and the end records. */
  private final byte[] tail;

  private FolderZip(
      Zip zip, String folder, List<Entry> entries, List<String> names, long[] starts, byte[] tail) {
    super(zip.bytes.name + "!/" + folder, starts[entries.size()] + tail.length);
    this.zip = zip;
    this.names = names;
    this.entries = entries;
    this.starts = starts;
    this.tail = tail;
  }

  /** The entries, in this order and under these names. The folder is named in errors. */
  public static Bytes of(Zip zip, String folder, List<Entry> entries, List<String> names) {
    long[] starts = new long[entries.size() + 1];
    ByteArrayOutputStream tail = new ByteArrayOutputStream();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      String name = names.get(i);
      tail.writeBytes(ZipHeaders.central(name, entry, starts[i]));
      starts[i + 1] = starts[i] + ZipHeaders.local(name, entry).length + entry.compressedSize;
    }
    tail.writeBytes(ZipHeaders.end(entries.size(), starts[entries.size()], tail.size()));
    return new FolderZip(zip, folder, entries, names, starts, tail.toByteArray());
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      done += readPart(position + done, into, offset + done, length - done);
    }
  }

  /** Reads up to the end of the header, data or tail that {@code position} is in. */
  private int readPart(long position, byte[] into, int offset, int length) throws IOException {
    int found = Arrays.binarySearch(starts, position);
    int number = found >= 0 ? found : -found - 2;
    long within = position - starts[number];
    if (number == entries.size()) {
      System.arraycopy(tail, (int) within, into, offset, length);
      return length;
    }
    Entry entry = entries.get(number);
    byte[] header = ZipHeaders.local(names.get(number), entry);
    if (within < header.length) {
      int count = Math.min(length, header.length - (int) within);
      System.arraycopy(header, (int) within, into, offset, count);
      return count;
    }
    int count = (int) Math.min(length, starts[number + 1] - position);
    GuardedBytes.of(zip, entry).read(within - header.length, into, offset, count);
    return count;
  }
}
