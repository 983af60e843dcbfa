package probe;

import static probe.Say.LOADER;
import static probe.Say.check;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.logging.Logger;
import java.util.spi.ToolProvider;

/** The JVM's own loader, which anyone can reach through a tool's module. */
public class JvmLoader {
  static final ClassLoader JVM = ModuleLayer.boot().findLoader("jdk.compiler");

  static void run() {
    check("parent", true, () -> LOADER.getParent() == ClassLoader.getPlatformClassLoader());
    check("its parent", true, () -> JVM.getParent() == ClassLoader.getPlatformClassLoader());
    ClassLoader isolated = new URLClassLoader(new URL[0], LOADER.getParent());
    check("isolated class", "throws ClassNotFoundException", () -> isolated.loadClass("probe.Say"));
    check("isolated resource", null, () -> isolated.getResource("app.txt"));

    check("compiler", true, () -> javax.tools.ToolProvider.getSystemJavaCompiler() != null);
    check("tool's class", true, () -> LOADER.getResource("com/sun/tools/javac/Main.class") != null);
    for (ClassLoader loader : List.of(LOADER, JVM, new ClassLoader() {})) {
      check(
          "providers of javac",
          1L,
          () ->
              ServiceLoader.load(ToolProvider.class, loader).stream()
                  .filter(tool -> tool.get().name().equals("javac"))
                  .count());
    }

    check("application's class", true, () -> JVM.loadClass("probe.Say") == Say.class);
    check("library's class", true, () -> JVM.loadClass("dep.Value") == dep.Value.class);
    check("missing class", "throws ClassNotFoundException", () -> JVM.loadClass("dep.Missing"));
    check("library's resource", "lib", () -> Say.read(JVM.getResourceAsStream("lib.txt")));
    check("packaging", null, () -> JVM.getResource("META-INF/nestjar/descriptor"));
    check(
        "resources",
        "[application, z, a]",
        () -> {
          List<String> copies = new ArrayList<>();
          for (URL url : Collections.list(JVM.getResources("shared.txt"))) {
            copies.add(Say.read(url));
          }
          return copies;
        });
  }

  /** Both loaders are asked for the same classes at once, half of which do not exist. */
  static class Race {
    static void run() throws Exception {
      CyclicBarrier together = new CyclicBarrier(2);
      FutureTask<List<Class<?>>> theirs = new FutureTask<>(() -> loadAll(JVM, together));
      new Thread(theirs).start();
      List<Class<?>> ours = loadAll(LOADER, together);
      check("found", 200, ours::size);
      check("the same", true, () -> ours.equals(theirs.get()));
    }

    private static List<Class<?>> loadAll(ClassLoader loader, CyclicBarrier together)
        throws Exception {
      List<Class<?>> found = new ArrayList<>();
      for (int i = 0; i < 400; i++) {
        together.await();
        try {
          found.add(loader.loadClass("gen.C%04d".formatted(i)));
        } catch (ClassNotFoundException expected) {
          continue;
        }
      }
      return found;
    }
  }

  /** An agent's class that uses what a library keeps to its package. */
  static class Guest {
    static void run() throws Exception {
      new dep.Driver();
      check("guest", "kept to the package", () -> Say.value("dep.Guests$OutGuest"));
    }
  }

  /** An agent that logs before main, and so has the JDK look for the log manager. */
  public static class OutLogger {
    public static void premain(String options) {
      Logger.getLogger("agent").fine("starting");
    }
  }
}
