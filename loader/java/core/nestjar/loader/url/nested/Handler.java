package nestjar.loader.url.nested;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import nestjar.loader.jar.Jar;
import nestjar.loader.url.WholeJar;

/** Handles {@code nested:} URLs, which name a nested jar as one file. */
public final class Handler extends URLStreamHandler {
  private final Jar jar;

  /** The JDK finds this class by its name and calls this. */
  public Handler() {
    this(null);
  }

  private Handler(Jar jar) {
    this.jar = jar;
  }

  // Typed as the superclass, so that verifying a caller does not load this class.
  public static URLStreamHandler of(Jar jar) {
    return new Handler(jar);
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    return WholeJar.open(url, jar);
  }

  /** Keeps {@code equals} and {@code hashCode} from looking a share's host up. */
  @Override
  protected InetAddress getHostAddress(URL url) {
    return null;
  }
}
