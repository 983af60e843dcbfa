package org.springframework.boot.loader.launch;

/** Lets scripts keep the name that Spring Boot 3.2 and later gives this launcher. */
public final class WarLauncher {
  private WarLauncher() {}

  public static void main(String[] args) throws Throwable {
    nestjar.loader.WarLauncher.main(args);
  }
}
