package nestjar.loader.cache;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;

/**
 * The cache in the system's temporary folder, for a user whose own cannot be used. It outlasts a
 * launch, as a child of the application may.
 */
final class SpareCache {
  /** A number follows it: the first that no other user has taken. */
  private static final String PREFIX = "nestjar-spare-";

  static final long HOUR_MILLIS = 60 * 60 * 1000;

  private SpareCache() {}

  /** Returns its root. */
  static File open() throws IOException {
    File parent = new File(System.getProperty("java.io.tmpdir")).getAbsoluteFile();
    try {
      for (int number = 0; ; number++) {
        File root = new File(parent, PREFIX + number);
        if (createOrRecognise(root)) {
          new File(root, Holds.FILE).setLastModified(fileTime());
          return root;
        }
      }
    } catch (IOException | InvalidPathException e) {
      throw new IOException(
          "neither the cache folder nor " + parent + " can be used; set NESTJAR_CACHE_DIR");
    }
  }

  static boolean contains(File file) {
    return file.getPath().contains(File.separator + PREFIX);
  }

  /** The start of this hour, so that a cleaner of old files passes over what a launch uses. */
  static long fileTime() {
    return System.currentTimeMillis() / HOUR_MILLIS * HOUR_MILLIS;
  }

  /** False if another user has the name. */
  private static boolean createOrRecognise(File root) throws IOException {
    try {
      Files.createDirectory(root.toPath(), CacheFolder.ownerOnly());
      return true;
    } catch (FileAlreadyExistsException e) {
      return !Files.isSymbolicLink(root.toPath())
          && root.isDirectory()
          && root.canWrite()
          && CacheFolder.reasonToRefuse(root) == null;
    }
  }
}
