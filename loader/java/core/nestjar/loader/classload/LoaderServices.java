package nestjar.loader.classload;

import java.io.File;
import java.io.IOException;
import java.util.jar.Manifest;
import nestjar.loader.archive.Application;
import nestjar.loader.archive.Descriptor;
import nestjar.loader.classpath.FolderElement;
import nestjar.loader.classpath.JarElement;
import nestjar.loader.classpath.OpenElement;
import nestjar.loader.classpath.Resource;
import nestjar.loader.jar.Aside;
import nestjar.loader.jar.Jar;
import nestjar.loader.url.JarRoot;
import nestjar.loader.url.Protocols;
import nestjar.loader.url.UrlText;

/**
 * The loader's service registrations, which the JDK looks for in the system class loader. They have
 * a folder of their own, which is on no class path.
 */
final class LoaderServices {
  static final String FILE_SYSTEMS = Aside.FILE_SYSTEMS;
  static final String HANDLERS = "META-INF/services/java.net.spi.URLStreamHandlerProvider";

  /** Where a war's providers have their names. */
  static final String WAR_PACKAGE = "nestjar.war.";

  private static final String FOLDER = "nestjar/loader/services/";

  private static OpenElement folder;

  private LoaderServices() {}

  /** A list of providers or a provider's class file; null if the JDK has no need of it. */
  static Resource find(Application application, String name) throws IOException {
    boolean hasNoNestedUrls = application.unpacksAll() && !Protocols.areInstalled();
    return hasNoNestedUrls || name.equals(HANDLERS) && !Protocols.wereDisplaced()
        ? null
        : folder(application).find(name);
  }

  private static synchronized OpenElement folder(Application application) throws IOException {
    if (folder == null) {
      File own = UrlText.codeSourceOf(LoaderServices.class);
      if (own.isDirectory()) {
        folder =
            FolderElement.of(null, new File(own, FOLDER), new Manifest(), Descriptor.Kind.FILE);
      } else {
        Jar jar = own.equals(application.file) ? application.jar : Jar.open(own);
        folder = new JarElement(null, -1, new JarRoot(jar.folder(FOLDER), false), null);
      }
    }
    return folder;
  }
}
