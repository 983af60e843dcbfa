package host;

import dev.nestjar.api.Plugin;
import dev.nestjar.api.PluginException;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.Authenticator;
import java.net.ProxySelector;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Opens each argument, a file or a URL, as a plug-in, and prints what it sees. */
public final class Host {
  private static final ClassLoader PARENT = Host.class.getClassLoader();

  private Host() {}

  public static void main(String[] args) throws Exception {
    List<Object> before = globals();
    List<WeakReference<ClassLoader>> loaders = use(args);
    System.out.println("open after close: " + openPluginFiles());
    for (int i = 0; i < 100 && loaders.stream().anyMatch(each -> each.get() != null); i++) {
      System.gc();
      Thread.sleep(50);
    }
    System.out.println("collected: " + loaders.stream().allMatch(each -> each.get() == null));
    System.out.println("globals unchanged: " + before.equals(globals()));
  }

  private static List<WeakReference<ClassLoader>> use(String[] sources) throws Exception {
    List<Plugin> plugins = new ArrayList<>();
    for (String source : sources) {
      try {
        plugins.add(
            source.contains("://")
                ? Plugin.open(URI.create(source), PARENT)
                : Plugin.open(Path.of(source), PARENT));
      } catch (IOException e) {
        System.out.println(e.getMessage());
      }
    }
    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    for (Plugin plugin : plugins) {
      describe(plugin);
      loaders.add(new WeakReference<>(plugin.classLoader()));
    }
    System.out.println("open before close: " + openPluginFiles());
    for (Plugin plugin : plugins) {
      plugin.close();
    }
    return loaders;
  }

  private static void describe(Plugin plugin) {
    try {
      System.out.println("by name: " + plugin.instance("remote.Greeter", Supplier.class).get());
      for (Supplier<?> service : plugin.services(Supplier.class)) {
        System.out.println("as a service: " + service.get());
      }
      for (String name : List.of("host.Host", "nestjar.loader.JarLauncher")) {
        if (load(name, plugin.classLoader()) != load(name, PARENT)) {
          System.out.println("not the parent's: " + name);
        }
      }
      if (System.getProperty("instance") != null) {
        plugin.instance(System.getProperty("instance"), Supplier.class);
      }
    } catch (PluginException e) {
      System.out.println(e.getMessage());
    }
  }

  private static Class<?> load(String name, ClassLoader loader) {
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException | LinkageError e) {
      return null;
    }
  }

  private static long openPluginFiles() throws IOException {
    long count = 0;
    for (File descriptor : new File("/proc/self/fd").listFiles()) {
      count += descriptor.getCanonicalPath().matches(".*/(plugins|downloads-v1)/.*") ? 1 : 0;
    }
    return count;
  }

  private static List<Object> globals() {
    TreeMap<Object, Object> properties = new TreeMap<>(System.getProperties());
    // The JDK sets it when it first needs the time zone.
    properties.remove("user.timezone");
    return Arrays.asList(
        properties,
        ClassLoader.getSystemClassLoader(),
        Thread.currentThread().getContextClassLoader(),
        Authenticator.getDefault(),
        ProxySelector.getDefault(),
        knowsNestedUrls());
  }

  private static boolean knowsNestedUrls() {
    try {
      return URI.create("nested:/a.jar/!lib/b.jar").toURL() != null;
    } catch (IOException e) {
      return false;
    }
  }

  /** The host's own provider, which is no service of a plug-in's. */
  public static final class OwnService implements Supplier<String> {
    @Override
    public String get() {
      return "the host's";
    }
  }
}
