package probe;

import static probe.Say.LOADER;
import static probe.Say.check;
import static probe.Say.line;

import java.io.File;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** What an application sees around itself. Each jar's "whose.txt" stands for its path. */
public class Surroundings {
  static void run() throws Exception {
    order();
    codeSources();
    parents();
    listings();
    packaging();
  }

  private static void order() {
    check("jars", "[app, lib, z, a]", () -> owners("whose.txt"));
    check("jars with a class", "[z, a]", () -> owners("dep/Value.class"));
    check("jars with a package", "[lib, z, a]", () -> owners("dep/"));
    check("jars with a manifest", "[app, lib, z]", () -> owners(JarFile.MANIFEST_NAME));
    check("jars with services", "[app, lib]", () -> owners("META-INF/services/"));
    check("jars with a lib folder", "[app]", () -> owners("lib/"));
  }

  private static void codeSources() {
    check("application's code source", "app", () -> owner(Surroundings.class));
    check("library's code source", "lib", () -> owner(dep.Driver.class));
    check("shadowing class's code source", "z", () -> owner(dep.Value.class));
    check(
        "library's file name",
        "z.jar",
        () -> Say.location(dep.Value.class).toString().replaceAll("!/$", "").replaceAll(".*/", ""));
    check(
        "one domain for a jar",
        true,
        () -> Say.class.getProtectionDomain() == Surroundings.class.getProtectionDomain());
    for (Class<?> type : List.of(Say.class, dep.Value.class)) {
      String name = type.getSimpleName();
      check(name + "'s domain", true, () -> type.getProtectionDomain().getClassLoader() == LOADER);
      check(
          name + "'s file is in its code source",
          true,
          () ->
              type.getResource(name + ".class").toString().contains(Say.location(type).toString()));
    }
  }

  private static void parents() {
    check("parents", "[platform]", () -> parents(LOADER));
    check(
        "system loader's parents", "[platform]", () -> parents(ClassLoader.getSystemClassLoader()));
    check("parent's resource", null, () -> LOADER.getParent().getResource("whose.txt"));
    check(
        "parent's class",
        "throws ClassNotFoundException",
        () -> LOADER.getParent().loadClass("probe.Say"));
  }

  private static void listings() {
    listing("app", "apptree/", "[c.txt, sub/, sub/a.txt, sub/b.txt]");
    listing("app", "lib/", "[own.txt]");
    for (String tree : Urls.TREES) {
      check(
          "a file's URL is below its folder's",
          true,
          () ->
              LOADER
                  .getResource(tree + "/c.txt")
                  .toString()
                  .equals(LOADER.getResource(tree) + "/c.txt"));
    }
    listing("lib", "libtree/", "[c.txt, sub/, sub/a.txt, sub/b.txt]");
    listing("lib", "dep/legacy/", "[Handler.class]");
    check(
        "into its own lib folder",
        "own",
        () -> Say.read(new URL(LOADER.getResource("app.txt"), "lib/own.txt")));
    check(
        "out of its own lib folder",
        "app",
        () -> Say.read(new URL(LOADER.getResource("lib/own.txt"), "../app.txt")));
    for (String file : List.of("app.txt", "lib.txt")) {
      URL url = LOADER.getResource(file);
      line("entries beside " + file, () -> topLevel(entries(url, "")));
      line("paths beside " + file, () -> topLevel(paths(Paths.of(url).getParent())));
    }
  }

  private static void listing(String jar, String folder, String right) {
    URL url = LOADER.getResource(folder);
    check(jar + "'s entries in " + folder, right, () -> entries(url, folder));
    check(jar + "'s paths in " + folder, right, () -> paths(Paths.of(url)));
  }

  private static void packaging() throws Exception {
    var attributes = new TreeMap<String, Object>();
    new Manifest(LOADER.getResourceAsStream(JarFile.MANIFEST_NAME))
        .getMainAttributes()
        .forEach((name, value) -> attributes.put(name.toString(), value));
    attributes.forEach((name, value) -> line("manifest's " + name, () -> value));
    FileSystemProvider.installedProviders().stream()
        .map(FileSystemProvider::getScheme)
        .sorted()
        .forEach(scheme -> line("file system " + scheme, () -> "installed"));
    line("loader's name", LOADER::getName);
    line("roots", () -> Collections.list(LOADER.getResources("")).size());
    line(
        "class path elements",
        () -> System.getProperty("java.class.path").split(File.pathSeparator).length);
    line(
        "java.lang is open",
        () -> Object.class.getModule().isOpen("java.lang", Say.class.getModule()));
  }

  private static List<String> owners(String resource) throws Exception {
    List<String> owners = new ArrayList<>();
    for (URL url : Collections.list(LOADER.getResources(resource))) {
      owners.add(Say.read(new URL(url, "/whose.txt")));
    }
    return owners;
  }

  private static String owner(Class<?> type) throws Exception {
    try (URLClassLoader jar = new URLClassLoader(new URL[] {Say.location(type)}, null)) {
      return Say.read(jar.getResourceAsStream("whose.txt"));
    }
  }

  private static List<String> parents(ClassLoader loader) {
    return Stream.iterate(loader.getParent(), parent -> parent != null, ClassLoader::getParent)
        .map(ClassLoader::getName)
        .toList();
  }

  /** As Spring lists a folder. */
  private static List<String> entries(URL url, String folder) throws Exception {
    try (JarFile jar = ((JarURLConnection) Urls.uncached(url)).getJarFile()) {
      return jar.stream()
          .map(JarEntry::getName)
          .filter(name -> name.startsWith(folder) && !name.equals(folder))
          .map(name -> name.substring(folder.length()))
          .sorted()
          .toList();
    }
  }

  private static List<String> paths(Path folder) throws Exception {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths
          .skip(1)
          .map(path -> folder.relativize(path) + (Files.isDirectory(path) ? "/" : ""))
          .sorted()
          .toList();
    }
  }

  private static List<String> topLevel(List<String> names) {
    return names.stream().filter(name -> name.matches("[^/]*/?")).toList();
  }
}
