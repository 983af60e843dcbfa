package nestjar.loader.url;

import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import nestjar.loader.jar.Jar;
import nestjar.loader.zip.BytesStream;

/** A connection to a nested jar as one file: a {@code nested:} URL. */
public final class NestedJarConnection extends URLConnection {
  private final NestedLocation location;
  private Jar jar;

  NestedJarConnection(URL url, NestedLocation location, Jar jar) {
    super(url);
    this.location = location;
    this.jar = jar;
  }

  /**
   * Makes a connection.
   *
   * @param known the jar that the URL was made from or resolved against, or null
   */
  public static URLConnection open(URL url, Jar known) throws MalformedURLException {
    String authority = url.getHost().isEmpty() ? "" : "//" + url.getHost();
    NestedLocation location = NestedLocation.parse("nested:" + authority + url.getFile());
    if (location == null) {
      throw new MalformedURLException("no /! before the name of a nested jar in " + url);
    }
    boolean same =
        known != null
            && location.archive().equals(known.file)
            && location.name().equals(known.nestedName);
    return new NestedJarConnection(url, location, same ? known : null);
  }

  @Override
  public void connect() throws IOException {
    if (jar == null) {
      jar = OpenJars.find(location).jar;
    }
    connected = true;
  }

  @Override
  public InputStream getInputStream() throws IOException {
    connect();
    return stream(jar);
  }

  @Override
  public long getContentLengthLong() {
    try {
      connect();
      return jar.whole().size;
    } catch (IOException e) {
      return -1;
    }
  }

  @Override
  public long getLastModified() {
    return getContentLengthLong() < 0 ? 0 : lastModified(jar);
  }

  @Override
  public String getContentType() {
    return "x-java/jar";
  }

  @Override
  public String getHeaderField(String name) {
    return headerField(this, name);
  }

  static InputStream stream(Jar jar) throws IOException {
    return BytesStream.open(jar.whole());
  }

  /** In whole seconds, as the JDK reports it by way of a header. */
  static long lastModified(Jar jar) {
    return jar.lastModified() / 1000 * 1000;
  }

  /** The headers that a {@code file:} connection has. */
  static String headerField(URLConnection connection, String name) {
    return switch (String.valueOf(name).toLowerCase(Locale.ROOT)) {
      case "content-length" -> Long.toString(connection.getContentLengthLong());
      case "content-type" -> connection.getContentType();
      case "last-modified" ->
          DateTimeFormatter.RFC_1123_DATE_TIME.format(
              Instant.ofEpochMilli(connection.getLastModified()).atOffset(ZoneOffset.UTC));
      default -> null;
    };
  }
}
