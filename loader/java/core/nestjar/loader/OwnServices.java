package nestjar.loader;

import java.io.File;
import java.io.IOException;
import java.util.jar.Manifest;
import nestjar.loader.jar.Jar;
import nestjar.loader.url.JarRoot;
import nestjar.loader.url.Protocols;

/**
 * The loader's service registrations, which the JDK looks for in the system class loader. They have
 * a folder of their own, which is on no class path.
 */
final class OwnServices {
  static final String FILE_SYSTEMS = "META-INF/services/java.nio.file.spi.FileSystemProvider";
  static final String HANDLERS = "META-INF/services/java.net.spi.URLStreamHandlerProvider";

  /** Where a war's providers have their names. */
  static final String WAR_PACKAGE = "nestjar.war.";

  private static final String FOLDER = "nestjar/loader/services/";

  private static Element folder;

  private OwnServices() {}

  /** A list of providers or a provider's class file; null if the JDK has no need of it. */
  static Resource find(Application application, String name) throws IOException {
    return name.equals(HANDLERS) && !Protocols.wereDisplaced()
        ? null
        : folder(application).find(name);
  }

  private static synchronized Element folder(Application application) throws IOException {
    if (folder == null) {
      File own = Launch.locationOf(OwnServices.class);
      if (own.isDirectory()) {
        folder = FolderElement.of(null, new File(own, FOLDER), new Manifest(), null);
      } else {
        Jar jar = own.equals(application.file) ? application.jar : Jar.open(own);
        folder = new JarElement(null, -1, new JarRoot(jar.folder(FOLDER), false), null);
      }
    }
    return folder;
  }
}
