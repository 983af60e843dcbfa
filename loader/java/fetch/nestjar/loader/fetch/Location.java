package nestjar.loader.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What to download.
 *
 * @param address where to ask, without credentials or pin
 * @param credentials those that the URL held, or null
 * @param pin the content's SHA-256 in lower-case hexadecimal, or null
 */
record Location(URI address, Credentials credentials, String pin) {
  /** URI's own parsing of host and port refuses the underscores that container names have. */
  private static final Pattern SERVER = Pattern.compile("([\\w.-]+|\\[[\\w:.]+])(:\\d{1,5})?");

  static Location parse(String url) throws IOException {
    try {
      URI uri = new URI(escape(url.strip()));
      return new Location(address(uri), Credentials.of(uri), pin(uri));
    } catch (URISyntaxException e) {
      throw new IOException("cannot download " + redact(url) + ": " + e.getReason());
    }
  }

  /** Where a {@code Location} header leads. Any credentials or fragment in it are dropped. */
  static URI resolve(URI base, String header) throws URISyntaxException {
    String reference = escape(header.strip());
    // URI.resolve follows RFC 2396, which drops the last segment before a lone query.
    return address(
        base.resolve(
            new URI(reference.startsWith("?") ? base.getRawPath() + reference : reference)));
  }

  /** For text that may not parse, where a password can hold any character. */
  static String redact(String url) {
    String scheme = url.contains("://") ? url.substring(0, url.indexOf("://") + 3) : "";
    String rest = url.substring(scheme.length());
    String beforeQuery = rest.split("[?#]", 2)[0];
    int afterUser = rest.lastIndexOf('@') + 1;
    String place = beforeQuery.substring(Math.min(afterUser, beforeQuery.length()));
    return scheme + (afterUser > 0 ? "***@" : "") + place;
  }

  static String describe(URI address) {
    String query = address.getRawQuery() == null ? "" : "?***";
    return address.getScheme() + "://" + address.getRawAuthority() + address.getRawPath() + query;
  }

  static boolean isSecure(URI address) {
    return address.getScheme().equals("https");
  }

  static String host(URI address) {
    return address.getRawAuthority().replaceFirst(":\\d+$", "");
  }

  static int port(URI address) {
    String rest = address.getRawAuthority().substring(host(address).length());
    if (!rest.isEmpty()) {
      return Integer.parseInt(rest.substring(1));
    }
    return isSecure(address) ? 443 : 80;
  }

  @Override
  public String toString() {
    return describe(address);
  }

  private static URI address(URI uri) throws URISyntaxException {
    String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
    if (!scheme.equals("http") && !scheme.equals("https")) {
      throw new URISyntaxException("", "only http and https URLs are supported");
    }
    String authority = uri.getRawAuthority() == null ? "" : uri.getRawAuthority();
    String server = authority.substring(authority.lastIndexOf('@') + 1).toLowerCase(Locale.ROOT);
    String path = uri.isOpaque() || uri.getRawPath().isEmpty() ? "/" : uri.getRawPath();
    String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
    URI address = new URI(scheme + "://" + server + path + query);
    if (!SERVER.matcher(server).matches() || port(address) > 0xFFFF) {
      throw new URISyntaxException("", "the URL has no valid host and port");
    }
    return address;
  }

  private static String pin(URI uri) throws URISyntaxException {
    if (uri.getRawFragment() == null) {
      return null;
    }
    String fragment = uri.getRawFragment().toLowerCase(Locale.ROOT);
    if (!fragment.matches("sha256=[0-9a-f]{64}")) {
      throw new URISyntaxException("", "a pin is #sha256= and 64 hexadecimal digits");
    }
    return fragment.substring("sha256=".length());
  }

  /** Escapes what people and servers write in a URL but {@link URI} refuses, such as spaces. */
  private static String escape(String url) {
    StringBuilder escaped = new StringBuilder();
    for (byte b : url.getBytes(UTF_8)) {
      if (b <= ' ' || b == 0x7F || "\"<>\\^`{|}".indexOf(b) >= 0) {
        escaped.append("%%%02X".formatted(b));
      } else {
        escaped.append((char) b);
      }
    }
    return escaped.toString();
  }
}
