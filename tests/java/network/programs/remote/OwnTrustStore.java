package remote;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;

/** Chooses a trust store in main, as many applications do, and prints what a URL serves. */
public final class OwnTrustStore {
  private OwnTrustStore() {}

  public static void main(String[] args) throws IOException {
    System.setProperty("javax.net.ssl.trustStore", args[0]);
    System.setProperty("javax.net.ssl.trustStorePassword", args[1]);
    try (InputStream in = URI.create(args[2]).toURL().openStream()) {
      in.transferTo(System.out);
    }
  }
}
