package nestjar.loader.zip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static nestjar.loader.zip.Bytes.i32;
import static nestjar.loader.zip.Bytes.u16;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipException;

/** A zip's directory in memory, with a hash table over its names. */
public final class Directory {
  private static final int MAX_ENTRIES = 5_000_000;
  private static final int MAX_NAME_BYTES = 4096;
  private static final String META_INF = "META-INF/";

  private final FileRange zip;
  private final byte[] records;
  private final int[] offsets;
  private final int[] hashes;

  // Chains of entry numbers, each plus one so that zero can end a chain.
  private final int[] heads;
  private final int[] links;

  Directory(FileRange zip, byte[] records) throws ZipException {
    this.zip = zip;
    this.records = records;
    offsets = walk();
    hashes = new int[offsets.length];
    links = new int[offsets.length];
    heads = new int[offsets.length | 1];
    for (int i = 0; i < offsets.length; i++) {
      hashes[i] = hashAt(offsets[i]);
      int chain = chain(hashes[i]);
      links[i] = heads[chain];
      heads[chain] = i + 1;
    }
  }

  /** The hash of a name, here and in the index. A folder has the same one without its slash. */
  public static int hash(String name) {
    return (name.endsWith("/") ? name.substring(0, name.length() - 1) : name).hashCode();
  }

  /** Whether {@code found} is the folder {@code name}, which was asked for without its slash. */
  public static boolean isFolderNamed(String found, String name) {
    return found.length() == name.length() + 1 && found.endsWith("/") && found.startsWith(name);
  }

  public int size() {
    return offsets.length;
  }

  public Entry get(int number) throws ZipException {
    return at(offsets[number]);
  }

  /** As in the JDK: the last entry of that name, else a folder of that name, else null. */
  public Entry find(String name) throws ZipException {
    int hash = hash(name);
    Entry folder = null;
    for (int i = heads[chain(hash)] - 1; i >= 0; i = links[i] - 1) {
      if (hashes[i] == hash) {
        Entry entry = get(i);
        if (entry.name.equals(name)) {
          return entry;
        }
        if (folder == null && isFolderNamed(entry.name, name)) {
          folder = entry;
        }
      }
    }
    return folder;
  }

  /** The entries below a folder, at any depth, in zip order. The empty name is the root. */
  public List<Entry> below(String folder) throws ZipException {
    byte[] prefix = folder.getBytes(UTF_8);
    List<Entry> found = new ArrayList<>();
    for (int offset : offsets) {
      int name = offset + Entry.HEADER;
      if (u16(records, offset + Entry.NAME_LENGTH) > prefix.length
          && Arrays.equals(records, name, name + prefix.length, prefix, 0, prefix.length)) {
        found.add(at(offset));
      }
    }
    return found;
  }

  /** The files directly in META-INF, a name that the JDK matches in any letter case. */
  public List<Entry> metaInf() throws ZipException {
    List<Entry> found = new ArrayList<>();
    for (int offset : offsets) {
      int name = offset + Entry.HEADER;
      if (u16(records, offset + Entry.NAME_LENGTH) > META_INF.length()
          && records[name + META_INF.indexOf('-')] == '-') {
        Entry entry = at(offset);
        if (entry.name.regionMatches(true, 0, META_INF, 0, META_INF.length())
            && entry.name.indexOf('/', META_INF.length()) < 0) {
          found.add(entry);
        }
      }
    }
    return found;
  }

  private Entry at(int offset) throws ZipException {
    return new Entry(zip, offset, records, offset);
  }

  private int chain(int hash) {
    return (hash & Integer.MAX_VALUE) % heads.length;
  }

  private int[] walk() throws ZipException {
    int[] found = new int[Math.min(records.length / Entry.HEADER, MAX_ENTRIES)];
    int count = 0;
    for (int at = 0; at < records.length; ) {
      if (at > records.length - Entry.HEADER || i32(records, at) != Entry.SIGNATURE) {
        throw zip.damaged("its directory has a bad record");
      }
      if (count == MAX_ENTRIES) {
        throw new ZipException(zip.name + " has over " + MAX_ENTRIES + " entries, the limit");
      }
      if (u16(records, at + Entry.NAME_LENGTH) > MAX_NAME_BYTES) {
        throw new ZipException(
            zip.name + " has a name of over " + MAX_NAME_BYTES + " bytes, the limit");
      }
      found[count++] = at;
      at += Entry.length(records, at);
      if (at > records.length) {
        throw zip.damaged("its directory ends early");
      }
    }
    return Arrays.copyOf(found, count);
  }

  // Through String, whose code is already compiled while ours is still interpreted.
  private int hashAt(int offset) {
    int length = u16(records, offset + Entry.NAME_LENGTH);
    return hash(new String(records, offset + Entry.HEADER, length, UTF_8));
  }
}
