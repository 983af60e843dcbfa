package dev.nestjar.gradle;

import dev.nestjar.plugin.BuildCommand;
import dev.nestjar.plugin.PackagingException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.gradle.api.GradleException;
import org.gradle.api.tasks.bundling.Jar;

/** Turns the plain archive that a task has just written into a Nestjar archive. */
final class Repackaging {
  private static final Pattern LIBRARY = Pattern.compile("(?i).*\\.(jar|zip)");
  private static final Pattern BOOT = Pattern.compile("spring-boot-(\\d.*)\\.jar");

  private Repackaging() {}

  static <T extends Jar & NestArchive> void run(T task, Iterable<File> provided) {
    File archive = task.getArchiveFile().get().getAsFile();
    File plain = new File(task.getTemporaryDir(), archive.getName());
    try {
      // Left in place, it would pass for the result if packaging failed.
      Files.move(archive.toPath(), plain.toPath(), StandardCopyOption.REPLACE_EXISTING);
      command(task, plain, archive, provided)
          .run(
              task.getPackager().get().getAsFile(),
              task.getWorkingDirectory().get().getAsFile(),
              task.getTemporaryDir(),
              task.getLogger()::info,
              task.getLogger()::warn);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (PackagingException e) {
      throw new GradleException(e.getMessage());
    }
  }

  private static BuildCommand command(
      NestArchive task, File plain, File archive, Iterable<File> provided) {
    List<File> libraries = librariesAmong(task.getClasspath());
    String bootVersion =
        bootVersion(Stream.concat(libraries.stream(), librariesAmong(provided).stream()));
    BuildCommand command =
        new BuildCommand(plain, archive)
            .layout(task.getLayout().getOrNull(), task instanceof NestWar, bootVersion)
            .choice("--mode", task.getMode().getOrNull())
            .option("--main-class", task.getMainClass().getOrNull())
            .repeated("--jvm-arg", task.getJvmArgs().get())
            .choice("--urls", task.getUrls().getOrNull())
            .flag("--executable", task.getExecutable().get())
            .flag("--no-system-loader", !task.getSystemLoader().get())
            .flag("--no-tools", !task.getIncludeTools().get())
            .option("--trace", task.getTrace().getAsFile().getOrNull())
            .option("--timestamp", task.getOutputTimestamp().getOrNull())
            .repeated("--lib", libraries)
            .repeated("--provided", librariesAmong(provided))
            .repeated("--project-lib", task.getProjectLibraries().filter(libraries::contains))
            .repeated("--unpack", task.getUnpackPatterns().get())
            .repeated("--remote-lib", task.getRemoteLibs().get());
    Layered layered = task.getLayered();
    return command
        .layers(
            layered.getEnabled().get(), layered.getPatterns().get(), layered.getLayerOrder().get())
        .verbatim(task.getArguments().get());
  }

  /** A Gradle class path also holds folders, and files such as POMs. */
  private static List<File> librariesAmong(Iterable<File> files) {
    return StreamSupport.stream(files.spliterator(), false)
        .filter(file -> file.isFile() && LIBRARY.matcher(file.getName()).matches())
        .toList();
  }

  private static String bootVersion(Stream<File> libraries) {
    return libraries
        .map(library -> BOOT.matcher(library.getName()))
        .filter(Matcher::matches)
        .map(matcher -> matcher.group(1))
        .findFirst()
        .orElse(null);
  }
}
