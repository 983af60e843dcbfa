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
  private final List<Integer> landmarks = new ArrayList<>();
  private int count;

  // Chains of entry numbers, each plus one so that zero can end a chain.
  private final int[] heads;
  private final int[] links;

  Directory(FileRange zip, byte[] records) throws ZipException {
    this.zip = zip;
    this.records = records;
    int most = Math.min(records.length / Entry.HEADER, MAX_ENTRIES);
    offsets = new int[most];
    hashes = new int[most];
    links = new int[most];
    heads = new int[most | 1];
    // The JVM compiles a method after a few hundred calls, but a loop only after 60,000 turns.
    for (int at = 0; at < records.length; ) {
      at = add(at);
    }
  }

  /** Takes a table that {@link StoredTable} has read. */
  Directory(
      FileRange zip,
      byte[] records,
      int[] offsets,
      int[] hashes,
      int[] links,
      int[] heads,
      int[] landmarks) {
    this.zip = zip;
    this.records = records;
    this.offsets = offsets;
    this.hashes = hashes;
    this.links = links;
    this.heads = heads;
    count = offsets.length;
    for (int offset : landmarks) {
      this.landmarks.add(offset);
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
    return count;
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
    for (int i = 0; i < count; i++) {
      if (isBelow(offsets[i], prefix)) {
        found.add(get(i));
      }
    }
    return found;
  }

  private boolean isBelow(int offset, byte[] prefix) {
    int name = offset + Entry.HEADER;
    return u16(records, offset + Entry.NAME_LENGTH) > prefix.length
        && Arrays.equals(records, name, name + prefix.length, prefix, 0, prefix.length);
  }

  /**
   * The few entries that a launch must know of without asking by name: nested jars, and the files
   * directly in META-INF. They spare it a second pass over a large zip.
   */
  public List<Entry> landmarks() throws ZipException {
    List<Entry> found = new ArrayList<>();
    for (int offset : landmarks) {
      found.add(at(offset));
    }
    return found;
  }

  /** The files directly in META-INF, a name that the JDK matches in any letter case. */
  public List<Entry> metaInf() throws ZipException {
    List<Entry> found = new ArrayList<>();
    for (Entry entry : landmarks()) {
      if (isInMetaInf(entry.name)) {
        found.add(entry);
      }
    }
    return found;
  }

  public static boolean isJar(String name) {
    return name.regionMatches(true, name.length() - 4, ".jar", 0, 4);
  }

  private static boolean isInMetaInf(String name) {
    return name.length() > META_INF.length()
        && name.regionMatches(true, 0, META_INF, 0, META_INF.length())
        && name.indexOf('/', META_INF.length()) < 0;
  }

  /** The record that the index says is at this offset. */
  Entry recordAt(int offset) throws ZipException {
    if (offset < 0
        || offset > records.length - Entry.HEADER
        || i32(records, offset) != Entry.SIGNATURE
        || Entry.length(records, offset) > records.length - offset) {
      throw zip.damaged("its directory does not match the index");
    }
    return at(offset);
  }

  private Entry at(int offset) throws ZipException {
    return new Entry(zip, offset, records, offset);
  }

  private int chain(int hash) {
    return (hash & Integer.MAX_VALUE) % heads.length;
  }

  /**
   * Enters the record at {@code at} in the table, and returns where the next one starts. Much of a
   * large directory is read before the JVM has compiled this, so it calls and allocates little.
   */
  private int add(int at) throws ZipException {
    byte[] bytes = records;
    int name = at + Entry.HEADER;
    if (name > bytes.length
        || bytes[at] != 'P'
        || bytes[at + 1] != 'K'
        || bytes[at + 2] != 1
        || bytes[at + 3] != 2) {
      throw zip.damaged("its directory has a bad record");
    }
    int nameLength = (bytes[at + 28] & 0xFF) | (bytes[at + 29] & 0xFF) << 8;
    int end = name + nameLength;
    boolean hasTail = (bytes[at + 30] | bytes[at + 31] | bytes[at + 32] | bytes[at + 33]) != 0;
    int next = hasTail ? at + Entry.length(bytes, at) : end;
    if (next > bytes.length || nameLength > MAX_NAME_BYTES || count == MAX_ENTRIES) {
      throw refusal(nameLength);
    }
    if ((bytes[end - 1] | 0x20) == 'r'
        || nameLength > 4 && bytes[name + 4] == '-' && (bytes[name] | 0x20) == 'm') {
      addIfLandmark(at, nameLength);
    }
    int hash = hash(bytes, name, nameLength > 0 && bytes[end - 1] == '/' ? end - 1 : end);
    int chain = (hash & Integer.MAX_VALUE) % heads.length;
    offsets[count] = at;
    hashes[count] = hash;
    links[count] = heads[chain];
    heads[chain] = ++count;
    return next;
  }

  /** {@link String#hashCode} of the text in a range. */
  private static int hash(byte[] bytes, int start, int end) {
    int hash = 0;
    int bits = 0;
    for (int at = start; at < end; at++) {
      int next = bytes[at];
      bits |= next;
      hash = 31 * hash + next;
    }
    return bits >= 0 ? hash : new String(bytes, start, end - start, UTF_8).hashCode();
  }

  private void addIfLandmark(int at, int nameLength) {
    String name = new String(records, at + Entry.HEADER, nameLength, UTF_8);
    if (isJar(name) || isInMetaInf(name)) {
      landmarks.add(at);
    }
  }

  private ZipException refusal(int nameLength) {
    if (count == MAX_ENTRIES) {
      return new ZipException(zip.name + " has over " + MAX_ENTRIES + " entries, the limit");
    }
    return nameLength > MAX_NAME_BYTES
        ? new ZipException(zip.name + " has a name of over " + MAX_NAME_BYTES + " bytes, the limit")
        : zip.damaged("its directory ends early");
  }
}
