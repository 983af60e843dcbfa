package nestjar.loader.zip;

import static nestjar.loader.zip.Bytes.i32;
import static nestjar.loader.zip.Bytes.u16;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;

/** Reads the content of entries, always checked against their size and CRC. */
public final class Content {
  static final int LOCAL_SIGNATURE = 0x04034b50;
  static final int LOCAL_HEADER = 30;

  private static final int MAX_WHOLE = 256 << 20;

  /** Deflate cannot do better, so a larger claim is refused before anything is allocated. */
  private static final int MAX_RATIO = 1032;

  /** Up to here a stream is read whole, so that it is checked before any of it is seen. */
  private static final int SMALL = 256 << 10;

  /** Room for the local header's extra field, so that one read fetches header and data. */
  private static final int USUAL_EXTRA = 40;

  private static final int MAX_IDLE_INFLATERS = 8;
  private static final ArrayDeque<Inflater> IDLE = new ArrayDeque<>();

  private Content() {}

  public static byte[] read(Zip zip, Entry entry) throws IOException {
    checkReadable(zip, entry);
    if (Math.max(entry.size, entry.compressedSize) > MAX_WHOLE) {
      throw new ZipException(
          zip.bytes.name + ": " + entry.name + " is over 256 MiB, the limit for reading it whole");
    }
    int length = (int) entry.compressedSize;
    long position = zip.position(entry);
    long wanted = LOCAL_HEADER + entry.nameLength() + USUAL_EXTRA + length;
    int available = (int) Math.max(LOCAL_HEADER, Math.min(wanted, zip.bytes.size - position));
    byte[] raw = zip.bytes.read(position, available);
    int start = localHeaderLength(zip, entry, raw);
    if (start + length > raw.length) {
      raw = zip.bytes.read(position + start, length);
      start = 0;
    }
    byte[] content =
        entry.isStored()
            ? Arrays.copyOfRange(raw, start, start + length)
            : inflate(zip, entry, raw, start);
    if (Zip.crc(content, 0, content.length) != entry.crc) {
      throw corrupt(zip, entry);
    }
    return content;
  }

  public static InputStream open(Zip zip, Entry entry) throws IOException {
    if (entry.size <= SMALL) {
      return new ByteArrayInputStream(read(zip, entry));
    }
    checkReadable(zip, entry);
    return ContentStream.open(zip, entry);
  }

  /** The entry's data as the zip holds it, compressed or not. */
  public static FileRange raw(Zip zip, Entry entry) throws IOException {
    long position = zip.position(entry);
    long start = position + localHeaderLength(zip, entry, zip.bytes.read(position, LOCAL_HEADER));
    if (entry.compressedSize > zip.bytes.size - start) {
      throw corrupt(zip, entry);
    }
    return zip.bytes.slice(zip.bytes.name + "!/" + entry.name, start, entry.compressedSize);
  }

  static ZipException corrupt(Zip zip, Entry entry) {
    return zip.bytes.damaged(entry.name + " does not match its size and checksum");
  }

  private static void checkReadable(Zip zip, Entry entry) throws ZipException {
    if (!entry.isStored() && entry.method != ZipEntry.DEFLATED) {
      throw new ZipException(
          zip.bytes.name + ": " + entry.name + " uses compression method " + entry.method);
    }
    if (entry.isStored()
        ? entry.size != entry.compressedSize
        : entry.size / MAX_RATIO > entry.compressedSize) {
      throw corrupt(zip, entry);
    }
  }

  private static int localHeaderLength(Zip zip, Entry entry, byte[] header) throws ZipException {
    if (i32(header, 0) != LOCAL_SIGNATURE) {
      throw zip.bytes.damaged(entry.name + " is not where the directory says");
    }
    return LOCAL_HEADER + u16(header, 26) + u16(header, 28);
  }

  private static byte[] inflate(Zip zip, Entry entry, byte[] raw, int start) throws ZipException {
    byte[] content = new byte[(int) entry.size];
    Inflater inflater = takeInflater();
    try {
      inflater.setInput(raw, start, (int) entry.compressedSize);
      for (int done = 0; done < content.length; ) {
        int count = inflater.inflate(content, done, content.length - done);
        if (count == 0) {
          throw corrupt(zip, entry);
        }
        done += count;
      }
      return content;
    } catch (DataFormatException e) {
      throw corrupt(zip, entry);
    } finally {
      release(inflater);
    }
  }

  static Inflater takeInflater() {
    Inflater inflater;
    synchronized (IDLE) {
      inflater = IDLE.poll();
    }
    return inflater != null ? inflater : new Inflater(true);
  }

  static void release(Inflater inflater) {
    inflater.reset();
    synchronized (IDLE) {
      if (IDLE.size() < MAX_IDLE_INFLATERS) {
        IDLE.push(inflater);
        return;
      }
    }
    inflater.end();
  }
}
