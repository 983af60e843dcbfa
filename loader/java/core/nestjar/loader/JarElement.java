package nestjar.loader;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.CodeSigner;
import java.util.jar.Manifest;
import nestjar.loader.jar.Jar;
import nestjar.loader.url.JarRoot;
import nestjar.loader.zip.Content;
import nestjar.loader.zip.Entry;

/** A jar on a class path, wherever its bytes are. */
final class JarElement extends Element {
  final JarRoot root;
  final Jar jar;

  /** A name that is not served, or null. */
  private final String hidden;

  JarElement(String name, int row, JarRoot root, String hidden) {
    super(name, row, root.jar.indexedAttributes());
    this.root = root;
    this.jar = root.jar;
    this.hidden = hidden;
  }

  @Override
  public URL location() {
    return root.location();
  }

  @Override
  Resource find(String name) throws IOException {
    Entry entry = name.equals(hidden) ? null : jar.findVariant(name);
    return entry == null ? null : new Resource(this, name, entry);
  }

  @Override
  URL url(Resource resource) throws IOException {
    // As in the JDK, only a multi-release jar's URLs have the entry's own name.
    return root.url(jar.isMultiRelease() ? jar.nameOf(resource.entry()) : resource.name());
  }

  @Override
  Content borrow(Resource resource) throws IOException {
    return Content.borrow(jar.zip(), resource.entry());
  }

  @Override
  InputStream open(Resource resource) throws IOException {
    return jar.open(resource.entry());
  }

  @Override
  CodeSigner[] signers(Resource resource) throws IOException {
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
