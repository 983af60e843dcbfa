package nestjar.loader.url;

import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLStreamHandler;
import java.util.jar.JarFile;
import nestjar.loader.jar.Jar;
import nestjar.loader.jar.JarView;

/**
 * A jar and how its URLs are spelled. The URLs made here carry their own handler, so they work with
 * nothing installed and keep reading this very jar.
 */
public final class JarRoot {
  static final String SEPARATOR = "!/";

  public final Jar jar;

  /** Whether it is the application, in an archive that starts with a script or a program. */
  public final boolean isScripted;

  private final boolean classic;
  private final URLStreamHandler handler;
  private volatile String root;
  private volatile JarView view;

  /** The JDK's hash of the root's URL, once {@link JarHandler} has needed it. */
  int rootHash;

  public JarRoot(Jar jar, boolean classic) throws IOException {
    this.jar = jar;
    this.classic = classic;
    handler = new JarHandler(this);
    isScripted = jar.isApplication() && jar.followsScript();
  }

  /** What stands between {@code jar:} and an entry's name. */
  public String root() {
    if (root == null) {
      String file = UrlText.fromFile(jar.file);
      if (jar.nestedName == null) {
        root = "file:" + file + SEPARATOR;
      } else if (classic) {
        root = "file:" + file + SEPARATOR + UrlText.encodeJar(nestedName()) + SEPARATOR;
      } else {
        root = "nested:" + file + "/!" + UrlText.encodeJar(nestedName()) + SEPARATOR;
      }
    }
    return root;
  }

  public URL url(String name) {
    return make("jar", root().concat(UrlText.encodeEntry(name)), handler);
  }

  /** The jar's place on a class path and in a code source. */
  public URL location() {
    return jar.nestedName == null ? jarFileUrl() : url("");
  }

  /** The URL of the jar as one file. */
  URL jarFileUrl() {
    String text = root().substring(0, root().length() - SEPARATOR.length());
    if (jar.nestedName == null) {
      return make(
          "file", text.substring("file:".length()), isScripted ? ScriptedJarHandler.of(jar) : null);
    }
    return classic
        ? make("jar", text, handler)
        : make("nested", text.substring("nested:".length()), NestedHandler.of(jar));
  }

  boolean isClassic() {
    return classic;
  }

  JarView view(boolean versioned) throws IOException {
    if (versioned) {
      return new JarView(jar, viewName(), true);
    }
    if (view == null) {
      view = new JarView(jar, viewName(), false);
    }
    return view;
  }

  /** What {@link JarFile#getName} says: frameworks cut it at the separator to find the archive. */
  private String viewName() {
    return jar.file.getPath() + (jar.nestedName == null ? "" : SEPARATOR + nestedName());
  }

  private String nestedName() {
    String name = jar.nestedName;
    return classic && jar.isPart() ? name.substring(0, name.length() - 1) : name;
  }

  private static URL make(String protocol, String file, URLStreamHandler handler) {
    try {
      return new URL(protocol, "", -1, file, handler);
    } catch (MalformedURLException e) {
      throw new AssertionError("an encoded path is a valid URL", e);
    }
  }
}
