package org.springframework.boot.loader;

/** Lets scripts keep the name that Spring Boot up to 3.1 gives this launcher. */
public final class WarLauncher {
  private WarLauncher() {}

  public static void main(String[] args) throws Throwable {
    nestjar.loader.WarLauncher.main(args);
  }
}
