package nestjar.loader.cache;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;

/**
 * What running processes use of a cache without holding it, as a child JVM does with the class path
 * that its parent gave it. Only a system with {@code /proc} says.
 */
final class PathsInUse {
  private final String root;
  private final String realRoot;

  /** The arguments, variables and open files of processes, where they name the cache. */
  private final StringBuilder texts = new StringBuilder();

  PathsInUse(File cache) throws IOException {
    root = cache.getPath() + "/";
    realRoot = cache.getCanonicalPath() + "/";
    for (File process : childrenOf(new File("/proc"))) {
      note(new File(process, "cmdline"));
      note(new File(process, "environ"));
      for (File descriptor : childrenOf(new File(process, "fd"))) {
        note(descriptor);
      }
    }
  }

  /** Takes an entry's path below the root. */
  boolean include(String entry) {
    return texts.indexOf(root + entry) >= 0 || texts.indexOf(realRoot + entry) >= 0;
  }

  private void note(File file) {
    try {
      String text = textOf(file);
      if (text.contains(root) || text.contains(realRoot)) {
        texts.append(text).append('\0');
      }
    } catch (IOException endedOrAnotherUsers) {
      return;
    }
  }

  /** A link's target, or a file's content. */
  private static String textOf(File file) throws IOException {
    if (Files.isSymbolicLink(file.toPath())) {
      return Files.readSymbolicLink(file.toPath()).toString();
    }
    try (InputStream content = new FileInputStream(file)) {
      return new String(content.readAllBytes(), System.getProperty("sun.jnu.encoding"));
    }
  }

  private static File[] childrenOf(File folder) {
    File[] children = folder.listFiles();
    return children == null ? new File[0] : children;
  }
}
