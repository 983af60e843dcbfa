package java.lang;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.Enumeration;
import jdk.internal.loader.URLClassPath;
import jdk.internal.misc.Unsafe;

/**
 * The class path of the JVM's application loader, with the application's resources in place of the
 * archive's. The methods with a flag are those of Java 17 to 23.
 */
final class NestjarResources extends URLClassPath {
  private ClassLoader takeover;

  /** It continues with the original's state, so all that is not overridden works as before. */
  static Object replacing(URLClassPath original, ClassLoader takeover) {
    Unsafe unsafe = Unsafe.getUnsafe();
    NestjarResources copy = (NestjarResources) unsafe.allocateInstance(NestjarResources.class);
    for (Field field : URLClassPath.class.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
        long offset = unsafe.objectFieldOffset(field);
        unsafe.putReferenceVolatile(copy, offset, unsafe.getReference(original, offset));
      }
    }
    copy.takeover = takeover;
    return copy;
  }

  @Override
  public URL findResource(String name) {
    Enumeration<URL> urls = ours(name);
    return urls != null ? first(urls) : super.findResource(name);
  }

  @Override
  public URL findResource(String name, boolean check) {
    Enumeration<URL> urls = ours(name);
    return urls != null ? first(urls) : super.findResource(name, check);
  }

  @Override
  public Enumeration<URL> findResources(String name) {
    Enumeration<URL> urls = ours(name);
    return urls != null ? urls : super.findResources(name);
  }

  @Override
  public Enumeration<URL> findResources(String name, boolean check) {
    Enumeration<URL> urls = ours(name);
    return urls != null ? urls : super.findResources(name, check);
  }

  private Enumeration<URL> ours(String name) {
    try {
      return takeover.findResources(name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static URL first(Enumeration<URL> urls) {
    return urls.hasMoreElements() ? urls.nextElement() : null;
  }
}
