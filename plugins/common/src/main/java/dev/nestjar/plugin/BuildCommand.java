package dev.nestjar.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** One call of {@code packager build}. */
public final class BuildCommand {
  private final List<String> arguments = new ArrayList<>();

  public BuildCommand(File application, File output) {
    arguments.addAll(List.of(application.getAbsolutePath(), "-o", output.getAbsolutePath()));
  }

  /** Adds the option unless the value is null. The value may start with a hyphen. */
  public BuildCommand option(String name, Object value) {
    if (value != null) {
      arguments.add(name + "=" + value);
    }
    return this;
  }

  public BuildCommand repeated(String name, Iterable<?> values) {
    values.forEach(value -> option(name, value));
    return this;
  }

  /** Adds an option that takes one of a few words, which builds may spell in any letter case. */
  public BuildCommand choice(String name, String word) {
    return option(name, word == null ? null : word.toLowerCase(Locale.ROOT));
  }

  public BuildCommand flag(String name, boolean isSet) {
    if (isSet) {
      arguments.add(name);
    }
    return this;
  }

  public BuildCommand verbatim(List<String> more) {
    arguments.addAll(more);
    return this;
  }

  /**
   * Sets the layout: the chosen one, else {@code war} for a war and {@code boot} for a Spring Boot
   * application.
   *
   * @param bootVersion null unless the application uses Spring Boot
   */
  public BuildCommand layout(String chosen, boolean isWar, String bootVersion) {
    String usual = isWar ? "war" : bootVersion != null ? "boot" : "jar";
    choice("--layout", chosen != null ? chosen : usual);
    // Buildpacks and scanners look for it, and Boot's Maven goal leaves such an archive alone.
    return bootVersion == null ? this : option("--manifest", "Spring-Boot-Version=" + bootVersion);
  }

  /** Describes the layer index. Each pattern is {@code NAME=GLOB}. */
  public BuildCommand layers(boolean isEnabled, List<String> patterns, List<String> order) {
    if (!isEnabled) {
      return flag("--no-layers", true);
    }
    repeated("--layer", patterns);
    return option("--layer-order", order.isEmpty() ? null : String.join(",", order));
  }

  /**
   * Runs it in the project's folder and logs what it prints.
   *
   * @param scratch a folder for the argument file, since a long class path outgrows a command line
   * @throws PackagingException with the packager's own words, if it fails
   */
  public void run(
      File packager, File project, File scratch, Consumer<String> info, Consumer<String> warn)
      throws PackagingException {
    String output;
    int exitCode;
    try {
      Process process =
          new ProcessBuilder(packager.getPath(), "build", "@" + writeArguments(scratch))
              .directory(project)
              .redirectErrorStream(true)
              .start();
      try {
        output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        exitCode = process.waitFor();
      } finally {
        process.destroy();
      }
    } catch (IOException e) {
      throw new PackagingException("Cannot run the packager: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new PackagingException("Packaging was interrupted", e);
    }
    if (exitCode != 0) {
      throw new PackagingException(
          output.isEmpty() ? packager + " exited with code " + exitCode : output);
    }
    output.lines().forEach(line -> (line.startsWith("warning:") ? warn : info).accept(line));
  }

  private Path writeArguments(File scratch) throws IOException, PackagingException {
    List<String> lines = new ArrayList<>();
    for (String argument : arguments) {
      // In the file, what follows a line break would be another argument.
      if (argument.contains("\n") || argument.contains("\r")) {
        throw new PackagingException("A packager argument cannot hold a line break: " + argument);
      }
      // The file has no escapes, so a quote of one kind stands inside quotes of the other.
      lines.add("'" + argument.replace("'", "'\"'\"'") + "'");
    }
    Path folder = Files.createDirectories(scratch.toPath());
    return Files.write(folder.resolve("arguments"), lines, UTF_8);
  }
}
