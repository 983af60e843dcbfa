package nestjar.loader;

import java.io.File;
import java.io.IOException;
import nestjar.loader.zip.Content;
import nestjar.loader.zip.Entry;
import nestjar.loader.zip.Zip;

/**
 * The start-up cache's uncompressed copies of classes. The JVM needs the bytes even of a class that
 * it has archived, to compare their checksum, and inflating them is most of what loading then
 * costs.
 */
final class ClassStore {
  private final Zip zip;
  private final MissedClasses missed;

  private ClassStore(File file) throws IOException {
    zip = Zip.open(file);
    missed = new MissedClasses(new File(file.getParentFile(), "missed"));
  }

  /** Null if there is no such file or it is damaged, since it only saves time. */
  static ClassStore open(File file) {
    try {
      return new ClassStore(file);
    } catch (IOException unusable) {
      return null;
    }
  }

  /** Null unless there is a whole copy with the size and checksum that the archive states. */
  Content borrow(Resource resource) {
    Entry original = resource.entry();
    try {
      Entry copy = zip.directory().find(resource.name());
      if (copy == null) {
        missed.add(resource.name());
        return null;
      }
      boolean same = original != null && copy.crc == original.crc && copy.size == original.size;
      return same ? Content.borrow(zip, copy) : null;
    } catch (IOException damaged) {
      return null;
    }
  }
}
