package nestjar.loader.url;

import java.net.URLStreamHandler;
import java.net.spi.URLStreamHandlerProvider;

/** Supplies the handlers once an application has overwritten the property that names them. */
public class HandlerProvider extends URLStreamHandlerProvider {
  /** For ServiceLoader. */
  public HandlerProvider() {}

  @Override
  public URLStreamHandler createURLStreamHandler(String protocol) {
    return switch (protocol) {
      case "jar" -> new nestjar.loader.url.jar.Handler();
      case "nested" -> new nestjar.loader.url.nested.Handler();
      default -> null;
    };
  }
}
