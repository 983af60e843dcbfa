package nestjar.loader.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import nestjar.loader.jar.Jar;

/**
 * Keeps a library's {@code Class-Path} from changing a class path that is already settled. The
 * other side is crates/plain/src/links.rs, which gives the reasons.
 */
final class Links {
  /** Stands for the library's folder, wherever that will be. */
  private static final String FOLDER = "/somewhere/in/the/libraries/";

  enum Remedy {
    NONE,
    OWN_FOLDER,
    NO_LINKS
  }

  private Links() {}

  /** For a library that the jars with the file names {@code later} follow. */
  static Remedy remedy(Jar library, List<String> later) throws IOException {
    Remedy remedy = Remedy.NONE;
    int next = 0;
    for (String item : items(library)) {
      String path = pathOrNull(item);
      if (path == null) {
        continue;
      }
      if (!path.startsWith(FOLDER) || path.equals(FOLDER) && !library.isSigned()) {
        return Remedy.NO_LINKS;
      }
      String name = path.substring(FOLDER.length());
      int position =
          IntStream.range(0, later.size())
              .filter(it -> later.get(it).equalsIgnoreCase(name))
              .findFirst()
              .orElse(-1);
      if (position == next) {
        next++;
      } else if (position > next || name.isEmpty()) {
        remedy = Remedy.OWN_FOLDER;
      }
    }
    return remedy;
  }

  static Item.Content without(Jar library) {
    return out -> {
      Manifest manifest = new Manifest(library.manifest());
      manifest.getMainAttributes().remove(Attributes.Name.CLASS_PATH);
      manifest.getMainAttributes().putIfAbsent(Attributes.Name.MANIFEST_VERSION, "1.0");
      Map<String, Item> files = Archive.itemsOf(library);
      JarWriter.write(manifest, files.values().iterator().next().time(), files.values(), out);
    };
  }

  private static String[] items(Jar library) {
    try {
      Manifest manifest = library.manifest();
      String items =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      return items == null || items.isBlank() ? new String[0] : items.strip().split("\\s+");
    } catch (IOException skippedByTheJvm) {
      return new String[0];
    }
  }

  @SuppressWarnings("deprecation") // The JVM resolves the item with this constructor.
  private static String pathOrNull(String item) {
    try {
      URL target = new URL(URI.create("file:" + FOLDER).toURL(), item);
      return target.getProtocol().equals("file")
          ? URLDecoder.decode(target.getFile().replace("+", "%2B"), UTF_8)
          : null;
    } catch (MalformedURLException | IllegalArgumentException leadsNowhere) {
      return null;
    }
  }
}
