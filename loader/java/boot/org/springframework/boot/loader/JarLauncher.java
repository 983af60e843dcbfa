package org.springframework.boot.loader;

/** Lets scripts keep the name that Spring Boot up to 3.1 gives this launcher. */
public final class JarLauncher {
  private JarLauncher() {}

  public static void main(String[] args) throws Throwable {
    nestjar.loader.JarLauncher.main(args);
  }
}
