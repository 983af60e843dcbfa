package probe;

import java.net.InetAddress;

/** Looks a name up in the test's hosts file, to prove that the test would notice a lookup. */
public class NameLookups {
  static void run() {
    Say.check(
        "address", "127.0.0.1", () -> InetAddress.getByName("probe.invalid").getHostAddress());
  }
}
