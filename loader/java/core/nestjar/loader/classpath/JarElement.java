package nestjar.loader.classpath;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.CodeSigner;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import nestjar.loader.cache.UnpackedLibraries;
import nestjar.loader.index.PackageAttributes;
import nestjar.loader.jar.Aside;
import nestjar.loader.jar.Jar;
import nestjar.loader.url.JarRoot;
import nestjar.loader.zip.Entry;
import nestjar.loader.zip.EntryData;

/** A jar on a class path, wherever its bytes are. */
public final class JarElement extends OpenElement {
  public final JarRoot root;
  public final Jar jar;

  /** A name that is not served, or null. */
  private final String hidden;

  /** The application as a jar of its own, once a URL has needed that. */
  private volatile JarRoot ownJar;

  public JarElement(String name, int row, JarRoot root, String hidden) {
    super(name, row);
    this.root = root;
    this.jar = root.jar;
    this.hidden = hidden;
  }

  /** A part of an archive as a jar of its own, in the cache folder. */
  static Jar unpacked(Jar part) throws IOException {
    Jar jar = Jar.open(UnpackedLibraries.unpackFolder(part, "classes.jar"));
    jar.standFor(part);
    return jar;
  }

  @Override
  public URL location() {
    return root.location();
  }

  @Override
  public File file() {
    return jar.nestedName == null ? jar.file : null;
  }

  @Override
  PackageAttributes indexedAttributes() {
    return jar.indexedAttributes();
  }

  @Override
  public Resource find(String name) throws IOException {
    Entry entry = name.equals(hidden) ? null : jar.findVariant(name);
    return entry == null ? null : new Resource(this, name, entry);
  }

  @Override
  public URL url(Resource resource) throws IOException {
    // As in the JDK, only a multi-release jar's URLs have the entry's own name.
    String name = jar.isMultiRelease() ? jar.nameOf(resource.entry()) : resource.name();
    if (jar.isApplication() && archiveWouldMislead(resource) && hasOwnJar()) {
      return ownJar.url(name);
    }
    // A file in the side folder gets the URL of where it is, which any reader of jars can open.
    // But scanners find a jar by cutting the name off the URL of its root or manifest.
    boolean isAside = jar.isApplication() && resource.entry().name.startsWith(Aside.FOLDER);
    boolean namesPlace = isAside && !name.isEmpty() && !name.equals(JarFile.MANIFEST_NAME);
    return root.url(namesPlace ? Aside.FOLDER.concat(name) : name);
  }

  /**
   * Code that lists a folder cuts the jar out of its URL, and opens that by itself. In the archive
   * it would find our files under a reserved name, and with a zip stream nothing after a script.
   * Files go with their folders, since Flyway matches the two URLs. Classes and the manifest stay
   * with the code source, which they are matched with.
   */
  private boolean archiveWouldMislead(Resource resource) throws IOException {
    String name = jar.nameOf(resource.entry());
    boolean goesWithCodeSource =
        resource.name().isEmpty() || name.endsWith(".class") || name.equals(JarFile.MANIFEST_NAME);
    return Aside.isInSharedFolder(name) || root.isScripted && !goesWithCodeSource;
  }

  private boolean hasOwnJar() {
    try {
      if (ownJar == null) {
        ownJar = new JarRoot(unpacked(jar), false);
      }
      return true;
    } catch (IOException nowhereToWrite) {
      // The archive's URL still serves whoever opens it.
      return false;
    }
  }

  @Override
  public EntryData borrow(Resource resource) throws IOException {
    return EntryData.borrow(jar.zip(), resource.entry());
  }

  @Override
  public InputStream open(Resource resource) throws IOException {
    return jar.open(resource.entry());
  }

  @Override
  public boolean isSigned() throws IOException {
    return jar.isSigned();
  }

  @Override
  public CodeSigner[] signers(Resource resource) throws IOException {
    return jar.signers(resource.entry());
  }

  @Override
  Manifest manifest() throws IOException {
    return jar.manifest();
  }

  @Override
  public void close() throws IOException {
    jar.close();
  }
}
