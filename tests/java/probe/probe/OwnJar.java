package probe;

import static probe.Say.LOADER;
import static probe.Say.check;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** Code that finds the application's jar from a URL, and opens it by itself. */
public class OwnJar {
  static void run() {
    lists("apptree/", "apptree/c.txt", "apptree/sub/a.txt", "apptree/sub/b.txt");
    lists("lib/", "lib/abc/Value.class", "lib/own.txt", "lib/z.jar");
    lists("nestjar/", "nestjar/own.txt");
    lists(
        "META-INF/services/",
        "META-INF/services/java.sql.Driver",
        "META-INF/services/java.util.function.Supplier");
    check("into lib", "own", () -> follow("app.txt", "lib/own.txt"));
    check("out of lib", "app", () -> follow("lib/own.txt", "../app.txt"));
    check(
        "the code source as a stream",
        "[apptree/sub/a.txt, apptree/sub/b.txt]",
        () -> below("apptree/sub/", streamed(Say.location(OwnJar.class))));
    check(
        "beside the code source",
        true,
        () -> !streamed(new URL(Say.location(OwnJar.class), "../outside.jar")).toList().isEmpty());
  }

  /** With real files, nothing of the packaging shows. */
  static class Alone {
    static void run() {
      lists("lib/", "lib/abc/Value.class", "lib/own.txt", "lib/z.jar");
      check(
          "first on the class path",
          "null [nestjar/own.txt]",
          () -> {
            String first = System.getProperty("java.class.path").split(File.pathSeparator)[0];
            try (JarFile jar = new JarFile(first)) {
              return jar.getManifest().getMainAttributes().getValue("Add-Opens")
                  + " "
                  + below("nestjar/", jar.stream().map(ZipEntry::getName));
            }
          });
      check(
          "nested file system",
          false,
          () ->
              FileSystemProvider.installedProviders().stream()
                  .anyMatch(provider -> provider.getScheme().equals("nested")));
    }
  }

  private static void lists(String folder, String... files) {
    URL url = LOADER.getResource(folder.substring(0, folder.length() - 1));
    String jar = url.getFile().substring(0, url.getFile().indexOf("!/"));
    List<String> right = List.of(files);
    check(
        folder + " by connection",
        right,
        () -> {
          JarFile connected = ((JarURLConnection) url.openConnection()).getJarFile();
          return below(folder, connected.stream().map(ZipEntry::getName));
        });
    check(
        folder + " as a file",
        right,
        () -> {
          try (JarFile file = new JarFile(new File(URI.create(jar)))) {
            return below(folder, file.stream().map(ZipEntry::getName));
          }
        });
    check(folder + " as a stream", right, () -> below(folder, streamed(new URL(jar))));
    check(
        folder + " as a file system",
        right,
        () -> {
          try (FileSystem zip = FileSystems.newFileSystem(url.toURI(), Map.of());
              Stream<Path> paths = Files.walk(zip.getPath(folder))) {
            return below(folder, paths.filter(Files::isRegularFile).map(Path::toString));
          }
        });
  }

  private static Stream<String> streamed(URL jar) throws IOException {
    List<String> names = new ArrayList<>();
    try (InputStream bytes = jar.openStream();
        JarInputStream entries = new JarInputStream(bytes)) {
      for (ZipEntry entry; (entry = entries.getNextEntry()) != null; ) {
        names.add(entry.getName());
      }
    }
    return names.stream();
  }

  private static List<String> below(String folder, Stream<String> names) {
    return names.filter(name -> name.startsWith(folder) && !name.endsWith("/")).sorted().toList();
  }

  private static String follow(String resource, String link) throws IOException {
    return Say.read(new URL(new URL(LOADER.getResource(resource).toString()), link));
  }
}
