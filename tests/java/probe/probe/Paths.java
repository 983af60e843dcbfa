package probe;

import static probe.Say.LOADER;
import static probe.Say.check;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Resources as NIO paths. */
public class Paths {
  static void run() {
    for (String tree : Urls.TREES) {
      URL file = LOADER.getResource(tree + "/c.txt");
      check(
          tree + " mounted by hand",
          "c",
          () -> {
            try (FileSystem jar = FileSystems.newFileSystem(file.toURI(), Map.of())) {
              return Files.readString(jar.getPath(tree, "c.txt"));
            }
          });
      check(tree + " read", "c", () -> Files.readString(of(file)));
      check(tree + " size", 1000L, () -> Files.size(of(file).resolveSibling("sub/a.txt")));
      check(tree + " time", true, () -> Files.getLastModifiedTime(of(file)).toMillis() > 0);
      check(tree + " missing", false, () -> Files.exists(of(file).resolveSibling("missing")));
      check(tree + " back to a URL", "c", () -> Say.read(of(file).toUri().toURL()));
      check(tree + " back to a path", true, () -> Path.of(of(file).toUri()).equals(of(file)));
      for (String folder : List.of(tree, tree + "/")) {
        check(
            "walk " + folder,
            "[c.txt, sub/a.txt, sub/b.txt]",
            () -> walk(LOADER.getResource(folder)));
      }
    }
  }

  /** As portable code does it: a jar has to be mounted first. */
  static Path of(URL url) throws IOException, URISyntaxException {
    URI uri = url.toURI();
    try {
      return Path.of(uri);
    } catch (FileSystemNotFoundException e) {
      FileSystems.newFileSystem(uri, Map.of());
      return Path.of(uri);
    }
  }

  static List<String> walk(URL folder) throws IOException, URISyntaxException {
    Path root = of(folder);
    try (Stream<Path> paths = Files.walk(root)) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> root.relativize(path).toString())
          .sorted()
          .toList();
    }
  }
}
