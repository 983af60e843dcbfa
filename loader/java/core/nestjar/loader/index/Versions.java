package nestjar.loader.index;

import java.util.jar.JarFile;

/** The names of a multi-release jar's variants. */
public final class Versions {
  public static final String FOLDER = "META-INF/versions/";

  /** The JDK also looks in versions/8, although the specification starts at 9. */
  public static final int OLDEST = 8;

  /** The newest variant that this JVM takes, or 0 if it takes none. */
  public static final int RUNNING = running();

  private Versions() {}

  private static int running() {
    int release = JarFile.runtimeVersion().feature();
    boolean disabled = "false".equals(System.getProperty("jdk.util.jar.enableMultiRelease"));
    return disabled || release <= OLDEST ? 0 : release;
  }

  /** The name that an entry is a variant of, or its own. */
  public static String baseName(String entry) {
    int slash = entry.startsWith(FOLDER) ? entry.indexOf('/', FOLDER.length()) : -1;
    return slash < 0 || slash == entry.length() - 1 ? entry : entry.substring(slash + 1);
  }
}
