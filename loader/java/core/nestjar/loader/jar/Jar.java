package nestjar.loader.jar;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.security.CodeSigner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import nestjar.loader.index.Index;
import nestjar.loader.index.PackageAttributes;
import nestjar.loader.index.Versions;
import nestjar.loader.zip.Bytes;
import nestjar.loader.zip.Directory;
import nestjar.loader.zip.Entry;
import nestjar.loader.zip.EntryData;
import nestjar.loader.zip.FileRange;
import nestjar.loader.zip.FolderZip;
import nestjar.loader.zip.GuardedBytes;
import nestjar.loader.zip.Inflated;
import nestjar.loader.zip.Zip;

/**
 * A jar on disk, a jar nested in another, or a part of another that stands for a jar: a folder, or
 * the application's share of the root.
 *
 * <p>What is worked out on demand is published without a lock, where doing the work twice is
 * harmless: any of it can load classes, and a lock held meanwhile could deadlock.
 */
public final class Jar implements Closeable {
  /** The jar on disk that this is, or is inside. */
  public final File file;

  /** The entry or folder of that jar that this is, or null. */
  public final String nestedName;

  /** What this jar's names start with in {@link #zip}: the folder, or nothing. */
  public final String prefix;

  private final Jar outer;
  private final Entry stored;
  private final long lastModified;

  private FileRange bytes;
  private Index index;
  private int row;
  private Consumer<String> observer;

  private volatile Zip zip;
  private volatile Manifest manifest;
  private volatile int[] releases;
  private volatile int size = -1;
  private volatile Boolean signed;
  private volatile Signatures signatures;
  private volatile Bytes folderZip;

  private Jar(File file, Jar outer, Entry stored, String nestedName) {
    this.file = file;
    this.outer = outer;
    this.stored = stored;
    this.nestedName = nestedName;
    prefix = stored == null && nestedName != null ? nestedName : "";
    lastModified = outer == null ? file.lastModified() : outer.lastModified;
  }

  /** Opens a file, which stays the same jar whatever then happens to its path. */
  public static Jar open(File file) throws IOException {
    Jar jar = openLater(file);
    jar.bytes();
    return jar;
  }

  /** A jar that takes a file descriptor only once something is read from it. */
  public static Jar openLater(File file) {
    return new Jar(file, null, null, null);
  }

  /** The jar that is one of this jar's entries. */
  public Jar nested(Entry entry) {
    return new Jar(file, this, entry, entry.name);
  }

  /** One of this jar's folders, named with its trailing slash. It shares this jar's manifest. */
  public Jar folder(String name) {
    return new Jar(file, this, null, name);
  }

  /** The application's share of this archive's root: see {@link Aside}. */
  public Jar application() {
    return new Jar(file, this, null, null);
  }

  /** Goes by the manifest and observer of the part that this is a copy of. Call it first. */
  public void standFor(Jar part) throws IOException {
    manifest = part.manifest();
    observer = part.observer;
  }

  /** Answers from the index from now on. Call it before the jar is shared. */
  public void useIndex(Index index, int row) {
    this.index = index;
    this.row = row;
  }

  /** Reports the names that are used as resources. Call it before the jar is shared. */
  public void observe(Consumer<String> observer) {
    this.observer = observer;
  }

  public boolean isObserved() {
    return observer != null;
  }

  public void noteUse(Entry entry) {
    if (observer != null) {
      String name = nameOf(entry);
      observer.accept(name);
      observer.accept(Versions.baseName(name));
    }
  }

  /**
   * Whether its entries are those of the jar around it, as a folder's and the application's are.
   */
  public boolean isPart() {
    return outer != null && stored == null;
  }

  public boolean isApplication() {
    return outer != null && nestedName == null;
  }

  /** The time of the file on disk, when it was opened. */
  public long lastModified() {
    return lastModified;
  }

  public Zip zip() throws IOException {
    Zip found = zip;
    if (found == null) {
      if (isPart()) {
        found = outer.zip();
      } else {
        found = index != null ? index.zip(row, bytes()) : Zip.open(bytes());
      }
      zip = found;
    }
    return found;
  }

  /** The bytes of a jar that is not a part. A compressed one is inflated here, once. */
  public synchronized FileRange bytes() throws IOException {
    if (bytes == null && outer == null) {
      bytes = FileRange.open(file);
    } else if (bytes == null) {
      Zip around = outer.zip();
      bytes = stored.isStored() ? EntryData.raw(around, stored) : Inflated.of(around, stored);
    }
    return bytes;
  }

  /** The jar as one zip file: its own bytes, or made up for a part. */
  public Bytes whole() throws IOException {
    if (!isPart()) {
      return stored != null && stored.isStored() ? GuardedBytes.of(outer.zip(), stored) : bytes();
    }
    if (folderZip == null) {
      List<Entry> entries = new ArrayList<>();
      List<String> names = new ArrayList<>();
      for (Entry entry : entries()) {
        // JarInputStream finds a manifest only at the front.
        int place = nameOf(entry).equals(JarFile.MANIFEST_NAME) ? 0 : entries.size();
        entries.add(place, entry);
        names.add(place, nameOf(entry));
      }
      folderZip = FolderZip.of(zip(), prefix, entries, names);
    }
    return folderZip;
  }

  /** Whether its file starts with a script or a program, and not with the zip. */
  public boolean followsScript() throws IOException {
    byte[] start = zip().bytes.read(0, 2);
    return start[0] != 'P' || start[1] != 'K';
  }

  /** The entry of that name, else the folder of that name, else null. */
  public Entry find(String name) throws IOException {
    if (index != null) {
      return index.find(row, zip(), name, 0);
    }
    Directory directory = zip().directory();
    return isApplication() ? Aside.find(directory, name) : directory.find(prefix.concat(name));
  }

  /** Like {@link #find}, but takes this JVM's variant in a multi-release jar. */
  public Entry findVariant(String name) throws IOException {
    if (index != null) {
      int release = index.has(row, Index.MULTI_RELEASE) ? Versions.RUNNING : 0;
      return index.find(row, zip(), name, release);
    }
    if (releases == null) {
      releases = isMultiRelease() ? Releases.in(this) : new int[0];
    }
    for (int release : releases) {
      if (!name.isEmpty() && !name.startsWith("META-INF/")) {
        Entry variant = find(Versions.FOLDER + release + "/" + name);
        if (variant != null) {
          return variant;
        }
      }
    }
    return find(name);
  }

  public boolean isMultiRelease() throws IOException {
    if (index != null) {
      return index.has(row, Index.MULTI_RELEASE);
    }
    return Boolean.parseBoolean(
        manifest().getMainAttributes().getValue(Attributes.Name.MULTI_RELEASE));
  }

  /** An entry's name within this jar. */
  public String nameOf(Entry entry) {
    if (!isPart()) {
      return entry.name;
    }
    boolean isAside = isApplication() && entry.name.startsWith(Aside.FOLDER);
    return entry.name.substring(isAside ? Aside.FOLDER.length() : prefix.length());
  }

  public List<Entry> entries() throws IOException {
    Directory directory = zip().directory();
    List<Entry> entries = new ArrayList<>();
    for (int number = 0; number < directory.size(); number++) {
      Entry entry = ownEntry(directory, number);
      if (entry != null) {
        entries.add(entry);
      }
    }
    return entries;
  }

  /** The entry with this number in {@link #zip}'s directory; null if it is not this jar's. */
  Entry ownEntry(Directory directory, int number) throws IOException {
    Entry entry = directory.get(number);
    boolean isOwn =
        isApplication()
            ? Aside.isServed(directory, entry)
            : !isPart() || entry.name.length() > prefix.length() && entry.name.startsWith(prefix);
    return isOwn ? entry : null;
  }

  /** How many {@link #entries} it has. */
  public int size() throws IOException {
    if (size < 0) {
      size = isPart() ? entries().size() : zip().directory().size();
    }
    return size;
  }

  public byte[] read(Entry entry) throws IOException {
    return EntryData.read(zip(), entry);
  }

  /** Opens an entry as a resource. */
  public InputStream open(Entry entry) throws IOException {
    noteUse(entry);
    signers(entry);
    return EntryData.open(zip(), entry);
  }

  /**
   * Who signed an entry, or null.
   *
   * @throws SecurityException if the entry has changed since
   */
  public CodeSigner[] signers(Entry entry) throws IOException {
    if (isPart()) {
      return outer.signers(entry);
    }
    if (!isSigned()) {
      return null;
    }
    if (signatures == null) {
      Signatures made = new Signatures(zip(), manifestEntry());
      synchronized (this) {
        signatures = signatures == null ? made : signatures;
      }
    }
    return signatures.verify(entry);
  }

  public boolean isSigned() throws IOException {
    if (isPart()) {
      return outer.isSigned();
    }
    if (signed == null) {
      signed = index != null ? index.has(row, Index.SIGNED) : hasSignatureFiles();
    }
    return signed;
  }

  private boolean hasSignatureFiles() throws IOException {
    for (Entry entry : zip().directory().metaInf()) {
      if (entry.name.regionMatches(true, entry.name.length() - 3, ".SF", 0, 3) && entry.size > 0) {
        return true;
      }
    }
    return false;
  }

  /** The manifest that the loader goes by, empty if there is none. It is shared: only read it. */
  public Manifest manifest() throws IOException {
    if (manifest == null) {
      manifest = isPart() ? outer.manifest() : parse(manifestEntry());
    }
    return manifest;
  }

  Manifest parse(Entry entry) throws IOException {
    return parseManifest(entry == null ? null : read(entry), zip().bytes.name);
  }

  /** An empty manifest for null; {@code owner} is named in an error. */
  public static Manifest parseManifest(byte[] text, Object owner) throws IOException {
    try {
      return text == null ? new Manifest() : new Manifest(new ByteArrayInputStream(text));
    } catch (IOException e) {
      throw new IOException(owner + " has a bad manifest: " + e.getMessage(), e);
    }
  }

  Entry manifestEntry() throws IOException {
    Entry manifest = find(JarFile.MANIFEST_NAME);
    if (manifest == null && !isPart()) {
      for (Entry entry : zip().directory().metaInf()) {
        manifest = entry.name.equalsIgnoreCase(JarFile.MANIFEST_NAME) ? entry : manifest;
      }
    }
    return manifest;
  }

  /** The index's copy of the package attributes, or null if the manifest must be read. */
  public PackageAttributes indexedAttributes() {
    return index == null || index.has(row, Index.NEEDS_MANIFEST) ? null : index.attributes(row);
  }

  /** Releases the file, if this jar has one of its own. */
  @Override
  public synchronized void close() throws IOException {
    if (bytes != null && (outer == null || !stored.isStored())) {
      bytes.close();
    }
  }
}
