package nestjar.loader.zip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static nestjar.loader.zip.Bytes.i32;
import static nestjar.loader.zip.Bytes.i64;
import static nestjar.loader.zip.Bytes.u16;
import static nestjar.loader.zip.Bytes.u32;

import java.io.File;
import java.io.IOException;
import java.util.zip.CRC32;
import java.util.zip.ZipException;

/** A zip that is read in place: where its directory is, and the records in it. */
public final class Zip {
  static final int END_SIGNATURE = 0x06054b50;
  static final int END = 22;
  static final int LOCATOR_SIGNATURE = 0x07064b50;
  static final int LOCATOR = 20;
  static final int END64_SIGNATURE = 0x06064b50;
  static final int END64 = 56;

  private static final int MAX_COMMENT = 0xFFFF;
  private static final int MAX_DIRECTORY = 1 << 30;

  /** Enough for nearly every record, so that one read fetches it. */
  private static final int USUAL_RECORD = 256;

  private static final int SMALL_DIRECTORY = 16 << 10;

  public final FileRange bytes;

  /** The length of a prefix, such as a script, that the zip's offsets do not count. */
  final long base;

  private final long directoryStart;
  private final int directoryLength;
  private final int directoryCrc;
  private volatile Directory directory;

  /** Of single records. Threads may miscount, which only delays the reading of the directory. */
  private long bytesRead;

  /** A zip whose directory the index has located. Nothing is read until it is needed. */
  public Zip(
      FileRange bytes, long base, long directoryStart, int directoryLength, int directoryCrc) {
    this.bytes = bytes;
    this.base = base;
    this.directoryStart = directoryStart;
    this.directoryLength = directoryLength;
    this.directoryCrc = directoryCrc;
  }

  /** Opens a file and reads its directory. Close {@link #bytes} to release it. */
  public static Zip open(File file) throws IOException {
    FileRange bytes = FileRange.open(file);
    try {
      return open(bytes);
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** Finds and reads the directory. */
  public static Zip open(FileRange bytes) throws IOException {
    Zip zip = search(bytes, END);
    if (zip == null) {
      zip = search(bytes, END + MAX_COMMENT);
    }
    if (zip == null) {
      throw new ZipException(bytes.name + " is not a zip file, or is truncated");
    }
    return zip;
  }

  private static Zip search(FileRange bytes, int tailLength) throws IOException {
    long tailStart = Math.max(0, bytes.size - tailLength);
    byte[] tail = bytes.read(tailStart, (int) (bytes.size - tailStart));
    for (int at = tail.length - END; at >= 0; at--) {
      if (i32(tail, at) == END_SIGNATURE && at + END + u16(tail, at + 20) <= tail.length) {
        boolean endsFile = at + END + u16(tail, at + 20) == tail.length;
        Zip zip = endingAt(bytes, tailStart + at, u32(tail, at + 12), u32(tail, at + 16), endsFile);
        if (zip != null) {
          return zip;
        }
      }
    }
    return null;
  }

  /** Null if this end record only looks like one: a comment can hold its signature. */
  private static Zip endingAt(FileRange bytes, long end, long length, long offset, boolean endsFile)
      throws IOException {
    long end64 = findEnd64(bytes, end);
    if (end64 >= 0) {
      byte[] record = bytes.read(end64, END64);
      end = end64;
      length = i64(record, 40);
      offset = i64(record, 48);
    }
    long start = end - length;
    if ((length | offset) < 0 || start < offset) {
      return null;
    }
    // Padding may follow a zip, if it has a directory to confirm the find.
    if ((!endsFile && length == 0) || (start > offset && followsHeader(bytes, start - offset))) {
      return null;
    }
    if (length > MAX_DIRECTORY) {
      throw new ZipException(bytes.name + " has a directory of over 1 GiB, the limit");
    }
    if (length > 0 && i32(bytes.read(start, 4), 0) != Entry.SIGNATURE) {
      return null;
    }
    Zip zip = new Zip(bytes, start - offset, start, (int) length, 0);
    byte[] records = bytes.read(start, (int) length);
    Directory stored =
        length < StoredTable.WORTHWHILE_BYTES ? null : StoredTable.directoryOf(zip, records);
    zip.directory = stored != null ? stored : new Directory(bytes, records);
    return zip;
  }

  /**
   * A truncated archive ends in one of its nested jars, which would pass for a zip with a long
   * prefix. That jar's own local header, just before it, gives it away.
   */
  private static boolean followsHeader(FileRange bytes, long position) throws IOException {
    int reach = (int) Math.min(position, EntryData.LOCAL_HEADER + 2 * 0xFFFF);
    byte[] before = bytes.read(position - reach, reach);
    for (int at = reach - EntryData.LOCAL_HEADER; at >= 0; at--) {
      if (i32(before, at) == EntryData.LOCAL_SIGNATURE
          && at + EntryData.LOCAL_HEADER + u16(before, at + 26) + u16(before, at + 28) == reach) {
        return true;
      }
    }
    return false;
  }

  private static long findEnd64(FileRange bytes, long end) throws IOException {
    long adjacent = end - LOCATOR - END64;
    if (adjacent < 0) {
      return -1;
    }
    byte[] before = bytes.read(adjacent, END64 + LOCATOR);
    if (i32(before, END64) != LOCATOR_SIGNATURE) {
      return -1;
    }
    // A prefix makes the stated position wrong, so it serves only for a record of unusual length.
    if (i32(before, 0) == END64_SIGNATURE) {
      return adjacent;
    }
    long stated = i64(before, END64 + 8);
    boolean inRange = stated >= 0 && stated < adjacent;
    return inRange && i32(bytes.read(stated, 4), 0) == END64_SIGNATURE ? stated : -1;
  }

  public Directory directory() throws IOException {
    Directory found = directory;
    if (found == null) {
      byte[] records = bytes.read(directoryStart, directoryLength);
      if (crc(records, 0, records.length) != directoryCrc) {
        throw bytes.damaged("its directory does not match the index");
      }
      directory = found = new Directory(bytes, records);
    }
    return found;
  }

  /** Whether the directory is the one that the index was made from, and so are the entries. */
  public boolean matchesIndex() throws IOException {
    CRC32 crc = new CRC32();
    byte[] chunk = new byte[Math.min(directoryLength, 8192)];
    for (int done = 0; done < directoryLength; done += chunk.length) {
      int length = Math.min(chunk.length, directoryLength - done);
      bytes.read(directoryStart + done, chunk, 0, length);
      crc.update(chunk, 0, length);
    }
    return (int) crc.getValue() == directoryCrc;
  }

  /** Reads the one record that starts {@code offset} bytes into the directory. */
  public Entry entryAt(int offset) throws IOException {
    // Once single records have cost as much as the whole directory, memory is the cheaper place.
    if (directory != null
        || (bytesRead += USUAL_RECORD) > Math.max(directoryLength, SMALL_DIRECTORY)) {
      return directory().recordAt(offset);
    }
    int available = directoryLength - offset;
    if (offset >= 0 && available >= Entry.HEADER) {
      byte[] record = bytes.read(directoryStart + offset, Math.min(USUAL_RECORD, available));
      int length = Entry.length(record, 0);
      if (i32(record, 0) == Entry.SIGNATURE && length <= available) {
        if (length > record.length) {
          record = bytes.read(directoryStart + offset, length);
        }
        return new Entry(bytes, offset, record, 0);
      }
    }
    throw bytes.damaged("its directory does not match the index");
  }

  void checkUnchanged(Entry entry) throws IOException {
    if (!entry.hasHeader(bytes.read(directoryStart + entry.offset, Entry.HEADER))) {
      throw bytes.damaged(entry.name + " has changed");
    }
  }

  /** Where the entry's local header starts. */
  public long position(Entry entry) {
    return base + entry.localHeader;
  }

  /** The text after the end record, or null. */
  public String comment() throws IOException {
    long end = directoryStart + directoryLength;
    byte[] tail = bytes.read(end, (int) Math.min(bytes.size - end, 2 * MAX_COMMENT));
    int at = i32(tail, 0) == END64_SIGNATURE ? END64 + LOCATOR : 0;
    int length = i32(tail, at) == END_SIGNATURE ? u16(tail, at + 20) : 0;
    return length == 0 ? null : new String(tail, at + END, length, UTF_8);
  }

  public static int crc(byte[] bytes, int offset, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }
}
