package nestjar.loader.url;

import java.io.IOException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import nestjar.loader.jar.Jar;

/**
 * Handles the {@code file:} URL of a self-executing archive. It streams the application's jar,
 * since a zip stream takes a file that starts with a script for an empty one.
 */
final class ScriptedJarHandler extends URLStreamHandler {
  private final Jar application;

  private ScriptedJarHandler(Jar application) {
    this.application = application;
  }

  // Typed as the superclass, so that verifying a caller does not load this class.
  static URLStreamHandler of(Jar application) {
    return new ScriptedJarHandler(application);
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    // A URL that is resolved against the archive's inherits this handler.
    return UrlText.toFile(url.getFile()).equals(application.file)
        ? new NestedJarConnection(url, null, application)
        : new URL(url.toExternalForm()).openConnection();
  }
}
