package nestjar.loader.launch;

import java.io.IOException;
import nestjar.loader.archive.Application;
import nestjar.loader.archive.Descriptor;

/** Suggests unpacking when an exception from {@code main} looks like a need for real files. */
final class UnpackingHint {
  /** What the JDK says of a URL that names no file, and parts of a library's URL in place. */
  private static final String[] SIGNS = {
    "URI is not hierarchical",
    "URI scheme is not \"file\"",
    "nested:",
    "!lib/",
    "!/lib/",
    "-INF/lib/"
  };

  /** Causes can form a loop. */
  private static final int MOST_CAUSES = 100;

  private UnpackingHint() {}

  static void offer(Application application, Throwable thrown) throws IOException {
    if (readsLibrariesInPlace(application) && hasSign(thrown)) {
      System.err.println(
          "nestjar: hint: this program may need its libraries as real files;"
              + " package it with --unpack all");
    }
  }

  private static boolean readsLibrariesInPlace(Application application) throws IOException {
    return application.jar != null
        && !application.unpacksAll()
        && application.elements().stream().anyMatch(it -> it.kind() == Descriptor.Kind.JAR);
  }

  private static boolean hasSign(Throwable thrown) {
    for (int depth = 0; thrown != null && depth < MOST_CAUSES; depth++) {
      String message = String.valueOf(thrown.getMessage());
      for (String sign : SIGNS) {
        if (message.contains(sign)) {
          return true;
        }
      }
      thrown = thrown.getCause();
    }
    return false;
  }
}
