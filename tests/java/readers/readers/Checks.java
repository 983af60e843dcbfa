package readers;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** What the readers' tests share. */
final class Checks {
  private Checks() {}

  static void same(Object expected, Object found, Object subject) {
    if (!Objects.deepEquals(expected, found)) {
      throw new AssertionError(subject + ": expected " + expected + ", found " + found);
    }
  }

  /** A clear error names what it is about. */
  static void names(Exception error, File file) {
    if (!String.valueOf(error.getMessage()).contains(file.getName())) {
      throw new AssertionError("the error does not name " + file, error);
    }
  }

  static List<File> filesIn(File folder) {
    return Arrays.stream(folder.listFiles()).sorted().toList();
  }
}
