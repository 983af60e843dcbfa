package nestjar.loader;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.CodeSigner;
import java.security.ProtectionDomain;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import nestjar.loader.zip.Content;

/** One jar or folder of a class path. {@link Elements} makes them. */
public abstract class Element implements Closeable {
  /** In the order of the index, which is also that of {@code definePackage}'s parameters. */
  private static final Attributes.Name[] PACKAGE_ATTRIBUTES = {
    Attributes.Name.SPECIFICATION_TITLE,
    Attributes.Name.SPECIFICATION_VERSION,
    Attributes.Name.SPECIFICATION_VENDOR,
    Attributes.Name.IMPLEMENTATION_TITLE,
    Attributes.Name.IMPLEMENTATION_VERSION,
    Attributes.Name.IMPLEMENTATION_VENDOR,
    Attributes.Name.SEALED,
  };

  /** What the descriptor and a trace call it. */
  public final String name;

  /** Its row in the index, or -1 if it has to be searched. */
  final int row;

  /** Of its unsigned classes. An element belongs to one loader, which sets this. */
  volatile ProtectionDomain domain;

  private volatile String[] mainAttributes;

  Element(String name, int row, String[] mainAttributes) {
    this.name = name;
    this.row = row;
    this.mainAttributes = mainAttributes;
  }

  public abstract URL location();

  abstract Resource find(String name) throws IOException;

  abstract URL url(Resource resource) throws IOException;

  abstract Content borrow(Resource resource) throws IOException;

  abstract InputStream open(Resource resource) throws IOException;

  abstract CodeSigner[] signers(Resource resource) throws IOException;

  abstract Manifest manifest() throws IOException;

  /** A package's own section of the manifest over the main one. Absent values are null. */
  final String[] packageAttributes(String packageName) throws IOException {
    if (mainAttributes != null) {
      return mainAttributes;
    }
    Manifest manifest = manifest();
    Attributes section = manifest.getAttributes(packageName.replace('.', '/').concat("/"));
    String[] values = new String[PACKAGE_ATTRIBUTES.length];
    for (int i = 0; i < values.length; i++) {
      String own = section == null ? null : section.getValue(PACKAGE_ATTRIBUTES[i]);
      values[i] = own != null ? own : manifest.getMainAttributes().getValue(PACKAGE_ATTRIBUTES[i]);
    }
    if (manifest.getEntries().isEmpty()) {
      mainAttributes = values;
    }
    return values;
  }
}
