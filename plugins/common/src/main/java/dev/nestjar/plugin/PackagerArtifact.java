package dev.nestjar.plugin;

import java.io.File;
import java.util.Locale;

/** The {@code packager} binary in a Maven repository. Classifiers are os-maven-plugin's. */
public record PackagerArtifact(String version, String classifier) {
  public static final String GROUP = "dev.nestjar";
  public static final String NAME = "nestjar-packager";
  public static final String EXTENSION = "exe";

  public static PackagerArtifact forThisMachine(String version) {
    return new PackagerArtifact(version, operatingSystem() + "-" + architecture());
  }

  /** Repositories keep no file modes. If this fails, running the file reports it. */
  public static File makeExecutable(File resolved) {
    if (!resolved.canExecute()) {
      resolved.setExecutable(true, false);
    }
    return resolved;
  }

  /** What to tell a user who does not have it. {@code flag} sets a property in their build tool. */
  public String adviceWhenMissing(String flag, Throwable cause) {
    return """
    The build's repositories have no packager for %s (%s).
        cause: %s
    hint: run `make install` in a checkout of Nestjar %s on this machine, \
    or point to a packager with %snestjar.packager=PATH\
    """
        .formatted(classifier, notation(), cause.getMessage(), version, flag);
  }

  /** Its coordinates as Gradle spells them. */
  public String notation() {
    return String.join(":", GROUP, NAME, version, classifier) + "@" + EXTENSION;
  }

  private static String operatingSystem() {
    String name = normalized("os.name");
    if (name.startsWith("mac")) {
      return "osx";
    }
    return name.startsWith("windows") ? "windows" : name;
  }

  private static String architecture() {
    String name = normalized("os.arch");
    return switch (name) {
      case "amd64", "x8664" -> "x86_64";
      case "x86", "i386" -> "x86_32";
      case "aarch64" -> "aarch_64";
      case "arm" -> "arm_32";
      case "ppc64" -> "ppc_64";
      case "ppc64le" -> "ppcle_64";
      case "s390x" -> "s390_64";
      case "loongarch64" -> "loongarch_64";
      default -> name;
    };
  }

  private static String normalized(String property) {
    return System.getProperty(property).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }
}
