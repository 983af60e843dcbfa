package nestjar.loader.properties;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;

/** Makes the class loader that {@code loader.classLoader} names. */
public final class WrappingLoader {
  private WrappingLoader() {}

  /** What its constructor throws is the application's own failure, and is passed on as it is. */
  public static ClassLoader create(Setting setting, ClassLoader parent) throws Throwable {
    if (setting.value.isEmpty()) {
      return parent;
    }
    try {
      Class<?> type = Class.forName(setting.value, false, parent);
      if (!ClassLoader.class.isAssignableFrom(type)) {
        throw setting.wrong("it is not a class loader");
      }
      Class<?>[][] signatures = {{ClassLoader.class}, {URL[].class, ClassLoader.class}, {}};
      Object[][] arguments = {{parent}, {new URL[0], parent}, {}};
      for (int i = 0; i < signatures.length; i++) {
        Constructor<?> constructor = find(type, signatures[i]);
        if (constructor != null && constructor.trySetAccessible()) {
          return (ClassLoader) constructor.newInstance(arguments[i]);
        }
      }
      throw setting.wrong("it needs a constructor of (ClassLoader), (URL[], ClassLoader) or ()");
    } catch (ClassNotFoundException e) {
      throw setting.wrong("there is no such class");
    } catch (InstantiationException e) {
      throw setting.wrong("it is abstract");
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static Constructor<?> find(Class<?> type, Class<?>[] parameters) {
    try {
      return type.getDeclaredConstructor(parameters);
    } catch (NoSuchMethodException e) {
      return null;
    }
  }
}
