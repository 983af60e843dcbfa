package image;

import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.jar.JarFile;

/** Puts its jar on the boot class path as it starts, as many monitoring agents do. */
public final class BootAgent {
  private BootAgent() {}

  public static void premain(String arguments, Instrumentation jvm) throws Exception {
    Path jar = Path.of(BootAgent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    jvm.appendToBootstrapClassLoaderSearch(new JarFile(jar.toFile()));
  }
}
