package probe;

import static probe.Say.check;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.net.spi.URLStreamHandlerProvider;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.charset.spi.CharsetProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.nio.file.spi.FileTypeDetector;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Currency;
import java.util.Iterator;
import java.util.Locale;
import java.util.spi.CurrencyNameProvider;

/** The JDK's own service lookups, each with a provider in a library. */
public class Providers {
  public static class LibCharsets extends CharsetProvider {
    @Override
    public Iterator<Charset> charsets() {
      return Collections.emptyIterator();
    }

    @Override
    public Charset charsetForName(String name) {
      return name.equals("x-probe") ? StandardCharsets.UTF_16LE : null;
    }
  }

  public static class LibCurrencies extends CurrencyNameProvider {
    @Override
    public Locale[] getAvailableLocales() {
      return new Locale[] {Locale.forLanguageTag("xx")};
    }

    @Override
    public String getSymbol(String code, Locale locale) {
      return "shells";
    }
  }

  public static class LibFileTypes extends FileTypeDetector {
    @Override
    public String probeContentType(Path path) {
      return "x/probe";
    }
  }

  public static class LibUrlHandlers extends URLStreamHandlerProvider {
    @Override
    public URLStreamHandler createURLStreamHandler(String protocol) {
      return protocol.equals("probe") ? new LibUrlHandler() : null;
    }
  }

  public static class LibUrlHandler extends URLStreamHandler {
    @Override
    protected URLConnection openConnection(URL location) {
      return new URLConnection(location) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() {
          return new ByteArrayInputStream("handled".getBytes());
        }
      };
    }
  }

  static void run() {
    check("charset", "UTF-16LE", () -> Charset.forName("x-probe"));
    check(
        "locale",
        "shells",
        () -> Currency.getInstance("EUR").getSymbol(Locale.forLanguageTag("xx")));
    check("file type", "x/probe", () -> Files.probeContentType(Path.of("any")));
    check(
        "file system listed",
        1L,
        () ->
            FileSystemProvider.installedProviders().stream()
                .filter(provider -> provider.getScheme().equals("probe"))
                .count());
    check("file system used", "from-provider", () -> Path.of(URI.create("probe:/x")));
    check("URL handler by service", "handled", () -> Say.read(new URL("probe:x")));
    check("URL handler by package", "handled", () -> Say.read(new URL("legacy:x")));
    check("JDBC driver", "reached the driver", Providers::connect);
    check("compiler", true, () -> javax.tools.ToolProvider.getSystemJavaCompiler() != null);
    check("tool", true, () -> java.util.spi.ToolProvider.findFirst("jar").isPresent());
    check(
        "random generator",
        true,
        () -> java.util.random.RandomGenerator.of("L64X128MixRandom") != null);
  }

  private static String connect() {
    try {
      return String.valueOf(DriverManager.getConnection("jdbc:probe:"));
    } catch (SQLException e) {
      return e.getMessage();
    }
  }
}
