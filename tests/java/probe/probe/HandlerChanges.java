package probe;

import static probe.Say.LOADER;
import static probe.Say.check;

import java.net.URL;

/** Applications and servers change the JVM's URL handlers after they start. */
public class HandlerChanges {
  static void run() {
    check(
        "after replacing the handler packages",
        "lib",
        () -> {
          System.setProperty("java.protocol.handler.pkgs", "dep");
          return reparsed();
        });
    check(
        "the factory slot is free",
        "handled",
        () -> {
          URL.setURLStreamHandlerFactory(
              protocol -> protocol.equals("mine") ? new Providers.LibUrlHandler() : null);
          return Say.read(new URL("mine:x"));
        });
    check("after installing a factory", "lib", HandlerChanges::reparsed);
  }

  private static String reparsed() throws Exception {
    return Say.read(new URL(LOADER.getResource("lib.txt").toString()));
  }
}
