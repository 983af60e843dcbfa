package nestjar.loader.jar;

import java.io.IOException;
import java.util.Arrays;
import nestjar.loader.index.Versions;
import nestjar.loader.zip.Directory;

/** Finds out which releases a multi-release jar with no index has variants for. */
final class Releases {
  private Releases() {}

  /** Those that this JVM takes, newest first. */
  static int[] in(Jar jar) throws IOException {
    Directory directory = jar.zip().directory();
    int[] releases = new int[Versions.RUNNING];
    int count = 0;
    for (int release = Versions.RUNNING; release >= Versions.OLDEST; release--) {
      if (!directory.below(jar.prefix + Versions.FOLDER + release + "/").isEmpty()) {
        releases[count++] = release;
      }
    }
    return Arrays.copyOf(releases, count);
  }
}
