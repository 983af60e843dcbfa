package probe;

import static probe.Say.LOADER;
import static probe.Say.check;

import java.net.URL;
import java.util.List;

/** Listing the application's folders, which flat can do only where it has them. */
public class Folders {
  static void run() {
    check("root", true, () -> Paths.walk(LOADER.getResource("")).contains("apptree/sub/a.txt"));
    check(
        "first of all roots",
        true,
        () -> LOADER.getResources("").nextElement().equals(LOADER.getResource("")));
    check("file under the root", "app", () -> Say.read(new URL(LOADER.getResource(""), "app.txt")));
    check(
        "root from a class",
        "app",
        () -> Say.read(new URL(Folders.class.getResource("/"), "app.txt")));
    check(
        "package of a class",
        true,
        () -> Paths.walk(Folders.class.getResource("")).contains("Folders.class"));
    for (String name : List.of("apptree/sub", "apptree/sub/")) {
      check(name, "[a.txt, b.txt]", () -> Paths.walk(LOADER.getResource(name)));
    }
  }
}
