package dev.nestjar.maven;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.nestjar.plugin.PackagingException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * The {@code .original} that repackaging in place leaves beside an archive, as Boot's goal does.
 */
final class Originals {
  private Originals() {}

  static File of(File archive) {
    return new File(archive.getPath() + ".original");
  }

  /** The application alone: the archive, or its original if this goal or Boot's has replaced it. */
  static File plainInput(File archive) throws PackagingException {
    if (!isRepackaged(archive)) {
      return archive;
    }
    if (!of(archive).isFile()) {
      throw new PackagingException(
          archive
              + " is repackaged already, and "
              + of(archive).getName()
              + " is gone\nhint: run `mvn clean package`");
    }
    return of(archive);
  }

  /** A packager that replaces its own input waits for the disk, which takes longer than packing. */
  static void setAside(File archive) throws PackagingException {
    try {
      Files.move(archive.toPath(), of(archive).toPath(), REPLACE_EXISTING);
    } catch (IOException e) {
      throw new PackagingException("Cannot rename " + archive + ": " + e, e);
    }
  }

  /** The original stays too, since the failure's message may name it. */
  static void putBack(File archive, PackagingException failure) {
    try {
      Files.copy(of(archive).toPath(), archive.toPath());
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }

  private static boolean isRepackaged(File archive) throws PackagingException {
    try (JarFile jar = new JarFile(archive, false)) {
      Manifest manifest = jar.getManifest();
      String mainClass =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
      return mainClass != null
          && (mainClass.contains("nestjar.loader.")
              || mainClass.startsWith("org.springframework.boot.loader."));
    } catch (IOException e) {
      throw new PackagingException("Cannot read " + archive + ": " + e.getMessage(), e);
    }
  }
}
