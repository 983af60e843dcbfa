package probe;

import static probe.Say.check;

import java.io.File;
import java.net.URL;

/** The JDK caches its own jar handler before the application asks for any resource. */
public class ParsedFirst {
  static void run() {
    check(
        "an ordinary jar URL",
        "outside",
        () -> Say.read(new URL("jar:" + new File("outside.jar").toURI() + "!/outside.txt")));
    check(
        "a code source, as text",
        true,
        () -> new URL(Say.location(dep.Value.class).toString()).openStream().read() == 'P');
  }
}
