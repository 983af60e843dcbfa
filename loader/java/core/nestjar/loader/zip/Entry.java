package nestjar.loader.zip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static nestjar.loader.zip.Bytes.i32;
import static nestjar.loader.zip.Bytes.i64;
import static nestjar.loader.zip.Bytes.u16;
import static nestjar.loader.zip.Bytes.u32;

import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;

/** One record of a zip's directory (APPNOTE 4.3.12). */
public final class Entry {
  static final int SIGNATURE = 0x02014b50;
  static final int HEADER = 46;
  static final int NAME_LENGTH = 28;
  static final long IN_ZIP64 = 0xFFFFFFFFL;
  static final int ZIP64_FIELD = 1;

  public final String name;
  public final int method;
  public final int crc;
  public final long size;
  public final long compressedSize;
  final long localHeader;

  /** Where the record starts in the directory. */
  final int offset;

  private final byte[] record;
  private final int at;

  /** Parses a record that lies whole in {@code record}, from {@code at}. */
  Entry(FileRange zip, int offset, byte[] record, int at) throws ZipException {
    this.offset = offset;
    this.record = record;
    this.at = at;
    name = new String(record, at + HEADER, nameLength(), UTF_8);
    method = u16(record, at + 10);
    crc = i32(record, at + 16);
    long[] values = {u32(record, at + 24), u32(record, at + 20), u32(record, at + 42)};
    if (values[0] == IN_ZIP64 || values[1] == IN_ZIP64 || values[2] == IN_ZIP64) {
      widen(values);
    }
    size = values[0];
    compressedSize = values[1];
    localHeader = values[2];
    if ((size | compressedSize | localHeader) < 0 || compressedSize > zip.size) {
      throw zip.damaged(name + " has an impossible size or position");
    }
    if ((record[at + 8] & 1) != 0) {
      throw new ZipException(zip.name + ": " + name + " is encrypted");
    }
  }

  /** The length of the record whose header is at {@code at}. */
  static int length(byte[] record, int at) {
    return HEADER + u16(record, at + NAME_LENGTH) + u16(record, at + 30) + u16(record, at + 32);
  }

  /** Replaces saturated values with those of the zip64 field, in the same order (4.5.3). */
  private void widen(long[] values) {
    byte[] extra = extra();
    for (int field = 0; field + 4 <= extra.length; field += 4 + u16(extra, field + 2)) {
      if (u16(extra, field) == ZIP64_FIELD) {
        int end = Math.min(extra.length, field + 4 + u16(extra, field + 2));
        for (int i = 0, next = field + 4; i < values.length && next + 8 <= end; i++) {
          if (values[i] == IN_ZIP64) {
            values[i] = i64(extra, next);
            next += 8;
          }
        }
        return;
      }
    }
  }

  public boolean isDirectory() {
    return name.endsWith("/");
  }

  public boolean isStored() {
    return method == ZipEntry.STORED;
  }

  /** The MS-DOS date in the high half and time in the low half. */
  public int dosTime() {
    return i32(record, at + 12);
  }

  public byte[] extra() {
    int start = at + HEADER + nameLength();
    return Arrays.copyOfRange(record, start, start + u16(record, at + 30));
  }

  public String comment() {
    int length = u16(record, at + 32);
    return new String(record, at + length(record, at) - length, length, UTF_8);
  }

  int nameLength() {
    return u16(record, at + NAME_LENGTH);
  }

  boolean hasHeader(byte[] header) {
    return Arrays.equals(record, at, at + HEADER, header, 0, HEADER);
  }
}
