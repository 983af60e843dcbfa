package nestjar.loader;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.List;

/** Calls the parts of the loader that an archive holds only when it needs them. */
final class OptionalParts {
  private OptionalParts() {}

  /** Returns the tool's exit status. */
  static int runJarMode(String mode, Application application, String[] args) throws IOException {
    Class<?>[] types = {String.class, Application.class, String[].class};
    String absent = "-Djarmode does not work on this archive, which was packaged with --no-tools";
    return (Integer) call("tools.JarModes", "run", absent, types, mode, application, args);
  }

  static File[] download(List<String> pinnedUrls) throws IOException {
    Class<?>[] types = {List.class};
    String absent = "this archive has no downloader to fetch " + pinnedUrls.get(0);
    List<?> files = (List<?>) call("fetch.Downloads", "fetchAll", absent, types, pinnedUrls);
    return files.toArray(new File[0]);
  }

  private static Object call(
      String part, String method, String absent, Class<?>[] types, Object... arguments)
      throws IOException {
    try {
      Class<?> found = Class.forName(OptionalParts.class.getPackageName() + "." + part);
      return found.getMethod(method, types).invoke(null, arguments);
    } catch (ClassNotFoundException e) {
      throw new LaunchException(absent);
    } catch (ReflectiveOperationException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      if (cause instanceof IOException failure) {
        throw failure;
      }
      throw cause instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(cause);
    }
  }
}
