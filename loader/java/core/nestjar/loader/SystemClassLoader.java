package nestjar.loader;

import java.io.IOException;

/**
 * For {@code -Djava.system.class.loader}. The JVM then uses the application's loader from its very
 * start: for agents, for JMX and for native threads.
 */
public final class SystemClassLoader extends ApplicationClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** The JVM calls this. */
  public SystemClassLoader(ClassLoader parent) throws IOException {
    super(Launch.get(), parent);
    Launch.get().adopt(this);
  }
}
