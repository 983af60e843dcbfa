package nestjar.loader.cache;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;

/** The user's cache. Code is loaded from it, so it is used only if nobody else can write to it. */
public final class CacheFolder {
  public static final String DOWNLOADS = "downloads-v1";
  static final String UNPACKED = "unpacked-v1";
  static final String RECEIPTS = "receipts-v1";

  static final boolean POSIX = File.separatorChar == '/';

  public static final String VARIABLE = "NESTJAR_CACHE_DIR";

  private static final char REPLACEMENT_CHARACTER = 0xFFFD;

  private static boolean isReported;

  private CacheFolder() {}

  /**
   * The cache's root, created if need be. The exception says why it cannot be used.
   *
   * @param bucket the folder in it that the caller will use
   */
  static File open(String bucket) throws IOException {
    File root =
        locate(System.getProperty("os.name"), System.getenv(), System.getProperty("user.home"));
    if (root == null) {
      throw new IOException("there is no home folder for the cache; set NESTJAR_CACHE_DIR");
    }
    root = root.getAbsoluteFile();
    if (!canSpell(root)) {
      throw cannotUse(root, "Java cannot spell its name in this locale");
    }
    createPrivate(root);
    for (File folder : new File[] {root, new File(root, bucket), new File(root, RECEIPTS)}) {
      String refusal = folder.isDirectory() ? reasonToRefuse(folder) : null;
      if (refusal != null) {
        throw cannotUse(folder, refusal + "; make it yours alone, or set NESTJAR_CACHE_DIR");
      }
    }
    return root;
  }

  /** The root of the user's cache or, if that cannot be used, of the spare one. */
  public static File openForDownloads() throws IOException {
    try {
      return open(DOWNLOADS);
    } catch (IOException noUsableCache) {
      File root = SpareCache.open();
      reportIfNamed("downloading", noUsableCache);
      return root;
    }
  }

  /** Says once why a launch goes without the cache, if it is one that the user asked for. */
  static synchronized void reportIfNamed(String action, IOException reason) {
    if (!isReported && !System.getenv().getOrDefault(VARIABLE, "").isEmpty()) {
      isReported = true;
      System.err.println(
          "nestjar: warning: " + action + " into a temporary folder: " + reason.getMessage());
    }
  }

  /** Creates a folder, and any above it, for their owner alone. */
  public static void createPrivate(File folder) throws IOException {
    try {
      if (!folder.isDirectory()) {
        Files.createDirectories(folder.toPath(), ownerOnly());
      }
    } catch (IOException e) {
      throw cannotUse(folder, "it cannot be created: " + e);
    }
  }

  /**
   * On Windows, the access list that a folder inherits from the user's profile keeps others out.
   */
  static FileAttribute<?>[] ownerOnly() {
    if (!POSIX) {
      return new FileAttribute<?>[0];
    }
    Set<PosixFilePermission> permissions = PosixFilePermissions.fromString("rwx------");
    return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions)};
  }

  /** Null if only this user, and root, can write to the folder. */
  static String reasonToRefuse(File folder) throws IOException {
    if (!POSIX) {
      return null;
    }
    PosixFileAttributes found = Files.readAttributes(folder.toPath(), PosixFileAttributes.class);
    String owner = found.owner().getName();
    String user = System.getProperty("user.name");
    // A container's user may have no name. But only the owner, or root, can write here.
    boolean isOurs = !"root".equals(user) && folder.canWrite();
    return reasonToRefuse(found.permissions(), isOurs ? user : owner, user);
  }

  static String reasonToRefuse(Set<PosixFilePermission> permissions, String owner, String user) {
    if (!owner.equals(user) && !owner.equals("root")) {
      return "it belongs to another user";
    }
    boolean isShared =
        permissions.contains(PosixFilePermission.GROUP_WRITE)
            || permissions.contains(PosixFilePermission.OTHERS_WRITE);
    return isShared ? "others can write to it" : null;
  }

  /** Null if there is nowhere. The launcher looks in the same places. */
  static File locate(String system, Map<String, String> variables, String accountHome) {
    String chosen = variables.getOrDefault(VARIABLE, "");
    if (!chosen.isEmpty()) {
      return new File(chosen);
    }
    if (system.startsWith("Windows")) {
      return below(variables.get("LOCALAPPDATA"), "nestjar");
    }
    File xdg = below(variables.get("XDG_CACHE_HOME"), "nestjar");
    String home = variables.getOrDefault("HOME", "");
    String path = system.startsWith("Mac") ? "Library/Caches/nestjar" : ".cache/nestjar";
    return xdg != null ? xdg : below(home.isEmpty() ? accountHome : home, path);
  }

  /** Java reads variables and writes file names in the locale's character set. */
  private static boolean canSpell(File folder) {
    try {
      return folder.toPath().toString().indexOf(REPLACEMENT_CHARACTER) < 0;
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private static File below(String base, String path) {
    return base != null && new File(base).isAbsolute() ? new File(base, path) : null;
  }

  private static IOException cannotUse(File folder, String reason) {
    return new IOException("cannot use the cache folder " + folder + ": " + reason);
  }
}
