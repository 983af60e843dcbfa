package nestjar.loader.classload;

import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import nestjar.loader.archive.Application;
import nestjar.loader.classpath.ClassPath;
import nestjar.loader.jar.Aside;
import nestjar.loader.jar.Jar;

/**
 * What an agent or JMX did with the JVM's loader before there was another.
 *
 * <p>A class that it defined must not be defined again, and the classes that go with that one must
 * come from the same loader. So the JVM's loader keeps all of an agent's jar, and each package of
 * the application that it has begun.
 */
final class BeforeMain {
  private final BuiltInLoaders jvm;
  private final List<Jar> agentJars = new ArrayList<>();
  private final Set<String> begunFiles = new HashSet<>();

  BeforeMain(BuiltInLoaders jvm) throws IOException {
    this.jvm = jvm;
    for (URL manifest : jvm.all(JarFile.MANIFEST_NAME)) {
      File file = BuiltInLoaders.jarOf(JarFile.MANIFEST_NAME, manifest);
      // An agent may delete its jar once the JVM has it open.
      if (file != null && file.isFile()) {
        agentJars.add(Jar.open(file));
      }
    }
  }

  /** Whether the JVM's loader is the one to define this class. */
  boolean keeps(String file) throws IOException {
    for (Jar jar : agentJars) {
      if (jar.findVariant(file) != null) {
        return true;
      }
    }
    return begunFiles.contains(file);
  }

  /** Looks at what the JVM's loader was asked for. It needs {@code java.lang} to be open. */
  void review(Application application, ClassPath classPath) throws IOException {
    try {
      Method findLoadedClass = ClassLoader.class.getDeclaredMethod("findLoadedClass", String.class);
      findLoadedClass.setAccessible(true);
      for (String name : requestedNames()) {
        String file = NestjarClassLoader.fileOf(name);
        if (classPath.find(file) == null || jvm.bootClass(name) != null || keeps(file)) {
          continue;
        }
        if (findLoadedClass.invoke(jvm.loader, name) == null) {
          reportIfConfigured(name);
        } else if (application.descriptor.hasApplicationAtRoot()) {
          keepPackage(file.substring(0, file.lastIndexOf('/') + 1), application);
        }
      }
    } catch (ReflectiveOperationException e) {
      Takeover.warn("tell which classes were loaded before main");
    }
  }

  /** The JVM's loader has a lock for each name that it was ever asked for. */
  private List<String> requestedNames() throws ReflectiveOperationException {
    Map<?, ?> locks =
        (Map<?, ?>)
            MethodHandles.privateLookupIn(ClassLoader.class, MethodHandles.lookup())
                .findVarHandle(ClassLoader.class, "parallelLockMap", ConcurrentHashMap.class)
                .get(jvm.loader);
    List<String> names = new ArrayList<>();
    for (Object name : locks == null ? Set.of() : locks.keySet()) {
      names.add((String) name);
    }
    return names;
  }

  private void keepPackage(String folder, Application application) throws IOException {
    for (String file : application.filesBelow(folder)) {
      if (file.indexOf('/', folder.length()) < 0 && !Aside.isReserved(file)) {
        begunFiles.add(file);
      }
    }
  }

  /** Agents look for many classes that they can do without, but not for one that a user named. */
  private static void reportIfConfigured(String missed) {
    for (String property : System.getProperties().stringPropertyNames()) {
      if (missed.equals(System.getProperty(property))) {
        System.err.println(
            "nestjar: warning: -D"
                + property
                + " had no effect, because an agent or JMX needed "
                + missed
                + " before the archive was open; add"
                + " -Djava.system.class.loader=nestjar.loader.SystemClassLoader");
      }
    }
  }
}
