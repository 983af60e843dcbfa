package nestjar.loader.jar;

import java.io.IOException;
import java.util.Locale;
import nestjar.loader.zip.Directory;
import nestjar.loader.zip.Entry;

/**
 * The rule by which an application shares an archive's root with Nestjar. A few names there are the
 * archive's own, such as the libraries and the manifest. The application's files of such names, and
 * those that the JVM's own loader must not see, lie in a side folder and are served under their
 * usual names. The packager's half of the rule is crates/archive/src/aside.rs.
 */
public final class Aside {
  public static final String FOLDER = "META-INF/nestjar/aside/";

  /** At the root, this file registers the loader's {@code nested} file system. */
  public static final String FILE_SYSTEMS =
      "META-INF/services/java.nio.file.spi.FileSystemProvider";

  private static final String META_INF = "META-INF/";

  private Aside() {}

  /** Whether an entry of this name at the root is the archive's own, and not the application's. */
  public static boolean isReserved(String name) {
    if (isPlain(name)) {
      return false;
    }
    if (!name.regionMatches(true, 0, META_INF, 0, META_INF.length())) {
      return isInReservedFolder(name);
    }
    if (name.indexOf('/', META_INF.length()) >= 0) {
      return isInReservedFolder(name) || name.equals(FILE_SYSTEMS);
    }
    String file = name.substring(META_INF.length()).toUpperCase(Locale.ROOT);
    return file.equals("MANIFEST.MF")
        || file.startsWith("SIG-")
        || file.endsWith(".SF")
        || file.endsWith(".RSA")
        || file.endsWith(".DSA")
        || file.endsWith(".EC");
  }

  /** Whether the archive has files of its own where the application has this file or folder. */
  public static boolean isInSharedFolder(String name) {
    return isInReservedFolder(name) || name.equals("META-INF/services/");
  }

  private static boolean isInReservedFolder(String name) {
    return name.startsWith("lib/")
        || name.startsWith("nestjar/")
        || name.startsWith("META-INF/nestjar/");
  }

  /** Whether its first letter shows that no rule here applies, as it does for most names. */
  private static boolean isPlain(String name) {
    char first = name.isEmpty() ? 0 : name.charAt(0);
    return first != 'l' && first != 'n' && first != 'M' && first != 'm';
  }

  /** The name under which the application sees an entry of the archive; null if it does not. */
  public static String servedName(String entry) {
    if (entry.startsWith(FOLDER)) {
      return entry.equals(FOLDER) ? null : entry.substring(FOLDER.length());
    }
    return isReserved(entry) ? null : entry;
  }

  /** The application's file or folder of this name, or null. */
  static Entry find(Directory archive, String name) throws IOException {
    Entry atRoot = archive.find(name);
    if (atRoot != null && isReserved(atRoot.name)) {
      atRoot = null;
    }
    // A folder is in both places, and the root's has the URL that scanners can cut the name from.
    if (atRoot != null && (atRoot.isDirectory() || !name.startsWith(META_INF))) {
      return atRoot;
    }
    Entry aside = archive.find(FOLDER.concat(name));
    return aside != null ? aside : atRoot;
  }

  /** Whether {@link #find} serves this entry. */
  static boolean isServed(Directory archive, Entry entry) throws IOException {
    if (isPlain(entry.name)) {
      return true;
    }
    String name = servedName(entry.name);
    // Elsewhere, a name has only one entry to choose from.
    return name != null
        && (!entry.name.startsWith(META_INF) || find(archive, name).name.equals(entry.name));
  }
}
