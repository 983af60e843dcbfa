package nestjar.loader.launch;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import nestjar.loader.archive.Application;
import nestjar.loader.classpath.ClassPath;
import nestjar.loader.classpath.OpenElement;
import nestjar.loader.jar.Aside;

/** Spells an unpacked application's class path for a compiler or a child JVM. */
final class PlainClassPath {
  private PlainClassPath() {}

  /** The path of each element that is on disk, in order. */
  static List<String> of(Application application, ClassPath classPath) throws IOException {
    List<String> paths = new ArrayList<>();
    for (OpenElement element : classPath.elements()) {
      File file = element.file();
      if (file == null) {
        continue;
      }
      paths.add(file.getPath());
      if (file.equals(application.file) && application.jar == null && hasFilesAside(application)) {
        paths.add(new File(file, Aside.FOLDER).getPath());
      }
    }
    return paths;
  }

  /** The manifest is always there, and the archive's own stands in for it. */
  private static boolean hasFilesAside(Application application) throws IOException {
    List<String> files = application.filesBelow(Aside.FOLDER);
    files.remove(Aside.FOLDER + JarFile.MANIFEST_NAME);
    return !files.isEmpty();
  }
}
