package nestjar.loader.zip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static nestjar.loader.zip.Bytes.i32;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.zip.ZipException;

/**
 * The hash table of a {@link Directory}, as the packager stores it in the last entry of a large
 * archive. See docs/reference/format.md.
 */
final class StoredTable {
  /** A shorter directory is walked in less time than this class takes to load and run. */
  static final int WORTHWHILE_BYTES = 256 << 10;

  private static final String NAME = "META-INF/nestjar/directory";
  private static final int MAGIC = 'N' | 'J' << 8 | 'D' << 16 | '1' << 24;
  private static final int HEADER = 16;
  private static final int CHECKSUM = 4;

  private StoredTable() {}

  /** Null unless the zip has a sound table that was made from these very records. */
  static Directory directoryOf(Zip zip, byte[] records) throws IOException {
    byte[] table = read(zip, records);
    if (table == null
        || table.length < HEADER
        || i32(table, 0) != MAGIC
        || i32(table, 4) != Zip.crc(records, 0, records.length)) {
      return null;
    }
    int count = i32(table, 8);
    int landmarks = i32(table, 12);
    long length = HEADER + (3L * count + (count | 1) + landmarks) * Integer.BYTES + CHECKSUM;
    if ((count | landmarks) < 0 || length != table.length) {
      return null;
    }
    IntBuffer numbers =
        ByteBuffer.wrap(table).position(HEADER).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    return new Directory(
        zip.bytes,
        records,
        next(numbers, count),
        next(numbers, count),
        next(numbers, count),
        next(numbers, count | 1),
        next(numbers, landmarks));
  }

  private static byte[] read(Zip zip, byte[] records) throws IOException {
    int name = records.length - NAME.length();
    int record = name - Entry.HEADER;
    if (i32(records, record) != Entry.SIGNATURE
        || Entry.length(records, record) != records.length - record
        || !new String(records, name, NAME.length(), UTF_8).equals(NAME)) {
      return null;
    }
    try {
      return EntryData.read(zip, new Entry(zip.bytes, record, records, record));
    } catch (ZipException damaged) {
      return null;
    }
  }

  private static int[] next(IntBuffer numbers, int count) {
    int[] array = new int[count];
    numbers.get(array);
    return array;
  }
}
