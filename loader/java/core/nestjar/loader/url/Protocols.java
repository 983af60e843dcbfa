package nestjar.loader.url;

import java.net.MalformedURLException;
import java.net.URL;

/** Makes {@code jar:nested:} and {@code nested:} URLs work when they are parsed from text. */
public final class Protocols {
  private static final String PACKAGES = "java.protocol.handler.pkgs";

  private static volatile boolean installed;

  /** Any URL with the JDK's own jar handler: one resolved against it gets that handler too. */
  private static volatile URL jdkJarUrl;

  private Protocols() {}

  public static boolean areInstalled() {
    return installed;
  }

  /** Whether the application has overwritten the property by which the JDK finds the handlers. */
  public static boolean wereDisplaced() {
    return installed
        && !System.getProperty(PACKAGES, "").contains(Protocols.class.getPackageName());
  }

  /** Installs the handlers, once, and leaves the factory slot free, since Tomcat needs it. */
  public static void install() throws MalformedURLException {
    if (installed) {
      return;
    }
    if (!UrlText.codeSourceOf(Protocols.class).isFile()) {
      jdkJarUrl = new URL("jar:file:/!/");
    }
    installed = true;
    reinstate();
  }

  /** Names the handlers in the property, if it does not. Old SSL and SOAP code overwrites it. */
  public static void reinstate() {
    if (!wereDisplaced()) {
      return;
    }
    String ours = Protocols.class.getPackageName();
    String others = System.getProperty(PACKAGES, "");
    System.setProperty(PACKAGES, others.isEmpty() ? ours : others + "|" + ours);
    try {
      // Setting no factory makes the JDK forget the handlers that it has looked up.
      URL.setURLStreamHandlerFactory(null);
    } catch (Error factoryIsSet) {
      // Setting that one emptied the same table.
    }
  }

  /** Parses a {@code jar:} URL with the handler that it would have without us. */
  public static URL ordinary(String text) throws MalformedURLException {
    if (!installed) {
      return new URL(text);
    }
    if (jdkJarUrl == null) {
      // The JVM opened its jar before we were installed. Asking only now spares every launch the
      // JDK's search for handler providers.
      jdkJarUrl = Protocols.class.getResource("Protocols.class");
    }
    return new URL(jdkJarUrl, text);
  }
}
