package nestjar.loader.nio;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;

/** Lets {@code Path.of(resourceUri)} work without a file system being created first. */
final class ZipMounts {
  private static final String ZIP_PROVIDER = "jdk.nio.zipfs.ZipFileSystemProvider";

  private ZipMounts() {}

  /**
   * Mounts the jar if the zip provider is resolving it for its {@code getPath}. It resolves it for
   * {@code newFileSystem} too, which would then fail as it does not on a plain class path; only the
   * stack tells the two apart.
   */
  static void mountIfAsked(Path jar) {
    boolean asked =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .limit(12)
                        .dropWhile(frame -> !frame.getClassName().equals(ZIP_PROVIDER))
                        .takeWhile(frame -> frame.getClassName().equals(ZIP_PROVIDER))
                        .anyMatch(frame -> frame.getMethodName().equals("getPath")));
    if (!asked) {
      return;
    }
    try {
      FileSystems.newFileSystem(URI.create("jar:" + jar.toUri() + "!/"), Map.of());
    } catch (FileSystemAlreadyExistsException mounted) {
      // It stays mounted until the application closes it.
    } catch (IOException e) {
      throw (FileSystemNotFoundException)
          new FileSystemNotFoundException(e.getMessage()).initCause(e);
    }
  }
}
