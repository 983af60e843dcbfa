package probe;

import static probe.Say.LOADER;
import static probe.Say.check;

import java.net.JarURLConnection;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** The JarFile that a connection hands out. */
public class JarFiles {
  static void run() throws Exception {
    for (String tree : Urls.TREES) {
      URL url = LOADER.getResource(tree + "/c.txt");
      try (JarFile jar = ((JarURLConnection) Urls.uncached(url)).getJarFile()) {
        contents(tree, jar);
      }
      check(tree + " after closing an uncached jar", "c", () -> Say.read(url));
      check(
          tree + " after closing a cached jar",
          "c c c",
          () -> {
            ((JarURLConnection) url.openConnection()).getJarFile().close();
            JarFile again = ((JarURLConnection) url.openConnection()).getJarFile();
            return Say.read(url)
                + " "
                + Say.read(LOADER.getResourceAsStream(tree + "/c.txt"))
                + " "
                + Say.read(again.getInputStream(again.getEntry(tree + "/c.txt")));
          });
    }
    check("a class after all that closing", "loaded", () -> Say.value("probe.JarFiles$LibLate"));
  }

  public static class LibLate implements java.util.function.Supplier<String> {
    @Override
    public String get() {
      return "loaded";
    }
  }

  private static void contents(String tree, JarFile jar) {
    String listing = "[/, /c.txt, /sub/, /sub/a.txt, /sub/b.txt]";
    check(tree + " entries", listing, () -> under(tree, Collections.list(jar.entries()).stream()));
    check(tree + " stream", listing, () -> under(tree, jar.stream()));
    check(tree + " versioned stream", listing, () -> under(tree, jar.versionedStream()));
    check(tree + " size", true, () -> jar.size() == jar.stream().count());
    check(
        tree + " holds nothing else",
        "[]",
        () ->
            jar.stream()
                .map(JarEntry::getName)
                .filter(
                    name ->
                        name.isEmpty()
                            || name.contains("nestjar")
                            || name.endsWith(".jar")
                            || name.equals("z.txt"))
                .toList());
    check(tree + " missing entry", null, () -> jar.getEntry("z.txt"));
    check(
        tree + " folder by its bare name",
        tree + "/sub/",
        () -> jar.getEntry(tree + "/sub").getName());
    check(
        tree + " by a made-up entry",
        "c",
        () -> Say.read(jar.getInputStream(new ZipEntry(tree + "/c.txt"))));
    check(tree + " by a missing entry", null, () -> jar.getInputStream(new ZipEntry("missing")));
    check(tree + " comment", null, jar::getComment);
    check(
        tree + " manifest",
        tree.substring(0, 3),
        () -> jar.getManifest().getMainAttributes().getValue("Implementation-Title"));
    check(
        tree + " entry",
        "1000 9a38da03 true null null",
        () -> {
          JarEntry entry = jar.getJarEntry(tree + "/sub/a.txt");
          return entry.getSize()
              + " "
              + Long.toHexString(entry.getCrc())
              + " "
              + (entry.getTime() > 0)
              + " "
              + entry.getAttributes()
              + " "
              + entry.getCodeSigners();
        });
  }

  private static List<String> under(String tree, Stream<JarEntry> entries) {
    return entries
        .map(JarEntry::getName)
        .filter(name -> name.startsWith(tree))
        .map(name -> name.substring(tree.length()))
        .sorted()
        .toList();
  }
}
