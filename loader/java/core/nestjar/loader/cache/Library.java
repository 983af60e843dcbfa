package nestjar.loader.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import nestjar.loader.jar.Jar;
import nestjar.loader.zip.BytesStream;
import nestjar.loader.zip.Entry;
import nestjar.loader.zip.EntryData;

/** A nested jar, or a folder as a jar, and where in the cache it is unpacked. */
final class Library {
  private static final int LONGEST_FILE_NAME = 200;

  final String name;
  final int crc;
  final long size;
  private final Jar source;

  /** Null if it is all of {@link #source}. */
  private final Entry entry;

  Library(String name, int crc, long size, Jar source, Entry entry) {
    this.name = name;
    this.crc = crc;
    this.size = size;
    this.source = source;
    this.entry = entry;
  }

  /** A folder has no CRC-32 of its own, so that of its listing stands in. */
  static Library ofFolder(Jar folder, String fileName) throws IOException {
    CRC32 listing = new CRC32();
    for (Entry file : folder.entries()) {
      listing.update((file.name + '\t' + file.crc + '\t' + file.dosTime()).getBytes(UTF_8));
    }
    return new Library(fileName, (int) listing.getValue(), folder.whole().size, folder, null);
  }

  InputStream open() throws IOException {
    return entry != null ? EntryData.open(source.zip(), entry) : BytesStream.open(source.whole());
  }

  /** Whether a file in its place that has other bytes is another library, rather than damage. */
  boolean isNamesake(File file, int fileCrc) {
    return entry != null ? fileCrc == crc : Receipt.wasStamped(file);
  }

  /** Below the cache's root, and without the number that tells it from other jars. */
  String folder() {
    return CacheFolder.UNPACKED + "/" + Integer.toHexString(crc) + "-" + size;
  }

  /** A path below the cache's root. */
  String numbered(int number) {
    String fileName = portable(name.substring(name.lastIndexOf('/') + 1));
    return folder() + (number == 0 ? "" : "-" + number) + "/" + fileName;
  }

  /** A file name that any locale can spell, and that cannot lead out of its folder. */
  private static String portable(String name) {
    char[] chars = name.substring(Math.max(0, name.length() - LONGEST_FILE_NAME)).toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      boolean isPlain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
      if (!isPlain && (i == 0 || (c != '.' && c != '-' && c != '+'))) {
        chars[i] = '_';
      }
    }
    return new String(chars);
  }
}
