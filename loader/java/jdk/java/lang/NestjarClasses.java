package java.lang;

import jdk.internal.access.SharedSecrets;
import jdk.internal.loader.BuiltinClassLoader;
import jdk.internal.loader.URLClassPath;
import jdk.internal.misc.Unsafe;

/**
 * What the JVM's application loader asks for a class before it searches its own class path.
 *
 * <p>{@code Takeover} defines this class in {@code java.base}, where it can call the JDK's
 * internals directly: reflection and method handles would cost every launch milliseconds. For the
 * same reason, initialising it is what installs it.
 */
final class NestjarClasses extends BuiltinClassLoader {
  static {
    install(Thread.currentThread().getContextClassLoader());
  }

  private ClassLoader takeover;

  /** All that can fail on another JDK comes before the first change. */
  private static void install(ClassLoader takeover) {
    ClassLoader ours = takeover.getParent();
    BuiltinClassLoader jvm = (BuiltinClassLoader) ours.getParent();
    Unsafe unsafe = Unsafe.getUnsafe();
    long parent = unsafe.objectFieldOffset(ClassLoader.class, "parent");
    long askedFirst = unsafe.objectFieldOffset(BuiltinClassLoader.class, "parent");
    long classPath = unsafe.objectFieldOffset(BuiltinClassLoader.class, "ucp");
    // The superclass's constructor is out of reach, and nothing that it sets is used.
    NestjarClasses classes = (NestjarClasses) unsafe.allocateInstance(NestjarClasses.class);
    classes.takeover = takeover;
    Object resources =
        NestjarResources.replacing((URLClassPath) unsafe.getReference(jvm, classPath), takeover);

    // ServiceLoader finds modules' providers by way of parents, and jdk.compiler's are the JVM's.
    SharedSecrets.getJavaLangAccess().bindToLoader(ModuleLayer.boot(), ours);
    unsafe.putReferenceVolatile(ours, parent, jvm.getParent());
    unsafe.putReferenceVolatile(jvm, askedFirst, classes);
    unsafe.putReferenceVolatile(jvm, classPath, resources);
  }

  @Override
  protected Class<?> loadClassOrNull(String name, boolean resolve) {
    Class<?> found = takeover.findClass(null, name);
    // An agent may have put a class in the platform loader, whose place this has taken.
    return found != null ? found : getPlatformClassLoader().findLoadedClass(name);
  }
}
