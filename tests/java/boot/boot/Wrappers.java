package boot;

import java.net.URL;
import java.net.URLClassLoader;

/** Class loaders with each constructor that {@code loader.classLoader} accepts. */
public final class Wrappers {
  private Wrappers() {}

  public static final class OfParent extends ClassLoader {
    public OfParent(ClassLoader parent) {
      super(parent);
    }

    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
      System.out.println("asked for " + name);
      return super.loadClass(name);
    }

    @Override
    public String toString() {
      return "of parent";
    }
  }

  public static final class OfUrls extends URLClassLoader {
    public OfUrls(URL[] urls, ClassLoader parent) {
      super(urls, parent);
    }

    @Override
    public String toString() {
      return "of " + getURLs().length + " URLs";
    }
  }

  public static final class OfNothing extends ClassLoader {
    public OfNothing() {
      super(OfNothing.class.getClassLoader());
    }

    @Override
    public String toString() {
      return "of nothing";
    }
  }
}
