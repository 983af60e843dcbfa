package probe;

import static probe.Say.LOADER;
import static probe.Say.check;

import java.io.File;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;

/** Resource URLs. The application and a library each hold one small tree of files. */
public class Urls {
  static final List<String> TREES = List.of("apptree", "libtree");

  static void run() {
    for (String tree : TREES) {
      URL url = LOADER.getResource(tree + "/sub/a.txt");
      resolution(tree, url);
      identity(tree, url);
      connection(tree, url);
      folders(tree);
    }
    codeSource("apptree", Urls.class);
    codeSource("libtree", dep.Driver.class);
    check(
        "an ordinary jar URL",
        "outside",
        () -> Say.read(new URL("jar:" + new File("outside.jar").toURI() + "!/outside.txt")));
  }

  private static void resolution(String tree, URL url) {
    check(tree + " sibling", "b", () -> Say.read(new URL(url, "b.txt")));
    check(tree + " dot", "b", () -> Say.read(new URL(url, "./b.txt")));
    check(tree + " parent", "c", () -> Say.read(new URL(url, "../c.txt")));
    check(tree + " down and up", "b", () -> Say.read(new URL(url, "../sub/./b.txt")));
    check(tree + " root", tree, () -> Say.read(new URL(url, "/d.txt")));
    check(tree + " up to the root", tree, () -> Say.read(new URL(url, "../../d.txt")));
    Say.line(tree + " past the root", () -> Say.read(new URL(url, "../../../d.txt")));
    check(
        tree + " fragment",
        "aaaaaaaaaa x",
        () -> Say.read(new URL(url, "#x")).substring(0, 10) + " " + new URL(url, "#x").getRef());
    check(tree + " sibling with a fragment", "b", () -> Say.read(new URL(url, "b.txt#x")));
    Say.line(tree + " empty", () -> new URL(url, "").toString().replaceAll(".*!/", ""));
    check(
        tree + " absolute",
        "lib",
        () -> Say.read(new URL(url, LOADER.getResource("lib.txt").toString())));
    check(
        tree + " encoded slash", "b", () -> Say.read(new URL(url, "/" + tree + "%2Fsub%2Fb.txt")));
    check(
        tree + " missing", "throws FileNotFoundException", () -> Say.read(new URL(url, "missing")));
    check(
        tree + " another jar's file",
        "throws FileNotFoundException",
        () -> Say.read(new URL(url, "/z.txt")));
  }

  private static void identity(String tree, URL url) {
    check(tree + " protocol", "jar", url::getProtocol);
    check(tree + " ending", true, () -> url.toString().endsWith("!/" + tree + "/sub/a.txt"));
    check(
        tree + " parts",
        "'' -1 null null",
        () ->
            "'" + url.getHost() + "' " + url.getPort() + " " + url.getQuery() + " " + url.getRef());
    check(
        tree + " as a key",
        "[found, found, found, null]",
        () -> {
          Map<URL, String> map = new HashMap<>(Map.of(url, "found"));
          List<String> found = new ArrayList<>();
          for (URL key :
              List.of(
                  new URL(url.toString()),
                  url.toURI().toURL(),
                  new URL(url, "a.txt"),
                  new URL(url, "b.txt"))) {
            found.add(map.get(key));
          }
          return found;
        });
    check(tree + " same file", true, () -> url.sameFile(new URL(url, "#x")));
    check(
        tree + " rebuilt from parts",
        1000,
        () -> Say.read(new URL(url.getProtocol(), url.getHost(), url.getFile())).length());
    check(
        tree + " rebuilt as a URI",
        1000,
        () -> Say.read(URI.create(url.toExternalForm()).toURL()).length());
  }

  private static void connection(String tree, URL url) {
    check(
        tree + " length",
        "1000 1000",
        () ->
            url.openConnection().getContentLength()
                + " "
                + url.openConnection().getContentLengthLong());
    check(tree + " has a time", true, () -> url.openConnection().getLastModified() > 0);
    check(tree + " type", "text/plain", () -> url.openConnection().getContentType());
    check(
        tree + " length when missing",
        -1,
        () -> new URL(url, "missing").openConnection().getContentLength());
    check(
        tree + " connect when missing",
        "throws FileNotFoundException",
        () -> {
          new URL(url, "missing").openConnection().connect();
          return "connected";
        });
    check(
        tree + " entry",
        tree + "/sub/a.txt " + tree + "/sub/a.txt 1000",
        () -> {
          JarURLConnection connection = (JarURLConnection) url.openConnection();
          JarEntry entry = connection.getJarEntry();
          return connection.getEntryName() + " " + entry.getName() + " " + entry.getSize();
        });
    check(
        tree + " manifest",
        tree.substring(0, 3),
        () ->
            ((JarURLConnection) url.openConnection())
                .getMainAttributes()
                .getValue("Implementation-Title"));
    check(
        tree + " through the jar's URL",
        "c",
        () -> {
          URL jar = ((JarURLConnection) url.openConnection()).getJarFileURL();
          String root = jar.getProtocol().equals("jar") ? jar + "!/" : "jar:" + jar + "!/";
          return Say.read(new URL(root + tree + "/c.txt"));
        });
    check(tree + " uncached", 1000, () -> Say.read(uncached(url).getInputStream()).length());
    check(tree + " permission", "read", () -> url.openConnection().getPermission().getActions());
  }

  private static void folders(String tree) {
    check(
        tree + " folder without a slash",
        "/" + tree + "/sub",
        () -> afterRoot(LOADER.getResource(tree + "/sub")));
    check(
        tree + " folder with a slash",
        "/" + tree + "/sub/",
        () -> afterRoot(LOADER.getResource(tree + "/sub/")));
    check(
        tree + " inside a folder",
        "b",
        () -> Say.read(new URL(LOADER.getResource(tree + "/sub/"), "b.txt")));
    for (String name : List.of(tree, tree + "/")) {
      check(
          "folder " + name,
          "[] true",
          () ->
              Say.readAll(name)
                  + " "
                  + ((JarURLConnection) LOADER.getResource(name).openConnection())
                      .getJarEntry()
                      .isDirectory());
    }
  }

  private static void codeSource(String tree, Class<?> type) {
    URL location = Say.location(type);
    check(tree + " code source as a URI", true, () -> location.toURI().toURL().equals(location));
    check(
        tree + " in a loader of its own",
        "c " + type.getName(),
        () -> {
          try (URLClassLoader loader =
              new URLClassLoader(
                  new URL[] {new URL(location.toString())}, ClassLoader.getPlatformClassLoader())) {
            return Say.read(loader.getResource(tree + "/c.txt"))
                + " "
                + loader.loadClass(type.getName()).getName();
          }
        });
    check(
        tree + " after that loader closed",
        "c",
        () -> Say.read(LOADER.getResource(tree + "/c.txt")));
    check(
        tree + " code source streamed",
        "c",
        () -> {
          try (JarInputStream jar = new JarInputStream(location.openStream())) {
            for (JarEntry entry; (entry = jar.getNextJarEntry()) != null; ) {
              if (entry.getName().equals(tree + "/c.txt")) {
                return new String(jar.readAllBytes());
              }
            }
            return "absent";
          }
        });
  }

  static URLConnection uncached(URL url) throws Exception {
    URLConnection connection = url.openConnection();
    connection.setUseCaches(false);
    return connection;
  }

  private static String afterRoot(URL url) {
    return url.toString().substring(url.toString().lastIndexOf("!/") + 1);
  }
}
