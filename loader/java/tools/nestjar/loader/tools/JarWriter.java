package nestjar.loader.tools;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a jar from files of other jars. Every folder gets an entry. */
final class JarWriter {
  /** What describes one zip, and is wrong in another. JDK 17 trusts an index over Class-Path. */
  private static final Pattern ZIP_METADATA =
      Pattern.compile("(?i)META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]*\\.(SF|RSA|DSA|EC))");

  private JarWriter() {}

  static void write(Manifest manifest, FileTime time, Collection<Item> files, OutputStream out)
      throws IOException {
    List<Item> content = new ArrayList<>(files);
    content.removeIf(item -> ZIP_METADATA.matcher(item.path()).matches());
    content.add(0, new Item(JarFile.MANIFEST_NAME, "", time, manifest::write));
    Set<String> written = new HashSet<>();
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      for (Item item : content) {
        String path = item.path();
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
          if (written.add(path.substring(0, slash + 1))) {
            begin(zip, path.substring(0, slash + 1), item.time());
          }
        }
        if (written.add(path)) {
          begin(zip, path, item.time());
          item.content().writeTo(zip);
        }
      }
    }
  }

  private static void begin(ZipOutputStream zip, String name, FileTime time) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTime(time.toMillis());
    zip.putNextEntry(entry);
  }
}
