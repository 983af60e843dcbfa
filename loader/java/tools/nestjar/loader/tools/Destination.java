package nestjar.loader.tools;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The folder that extraction fills, and never leaves. */
final class Destination {
  private final Path folder;
  private final Path archive;

  Destination(Path folder, Path archive) {
    this.folder = folder;
    this.archive = archive;
  }

  void requireEmpty() throws IOException {
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
        if (children.iterator().hasNext()) {
          throw new IOException(folder + " is not empty; use --force to extract into it anyway");
        }
      }
    }
  }

  /** Writes nothing unless every item has a safe place. */
  void write(List<Item> items) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IOException(folder + " is not a folder; choose another with --destination");
    }
    for (Item item : items) {
      check(item);
    }
    createFolder(folder);
    for (Item item : items) {
      Path target = folder.resolve(item.path());
      if (item.isFolder()) {
        createFolder(target);
      } else {
        writeFile(target, item);
      }
    }
    dateFolders(items);
  }

  /** Gives a folder the time of its first item, since its time is part of an image's layer too. */
  private void dateFolders(List<Item> items) throws IOException {
    Set<Path> dated = new HashSet<>();
    for (Item item : items) {
      Path path = Path.of(item.path());
      Path above = item.isFolder() ? path : path.getParent();
      for (; item.time() != null && above != null && dated.add(above); above = above.getParent()) {
        Files.setLastModifiedTime(folder.resolve(above), item.time());
      }
    }
  }

  private void check(Item item) throws IOException {
    // Backslashes count on every system, so that an archive is refused everywhere or nowhere.
    Path relative = Path.of(item.path().replace('\\', '/'));
    for (Path name : relative) {
      if (relative.getRoot() != null || name.toString().equals("..")) {
        throw new IOException(item.path() + " would be written outside " + folder);
      }
    }
    Path target = folder;
    for (Path name : Path.of(item.path())) {
      target = target.resolve(name);
      if (Files.isSymbolicLink(target)) {
        throw new IOException(target + " is a symbolic link, which may lead outside " + folder);
      }
    }
    if (Files.exists(target, NOFOLLOW_LINKS) && Files.isSameFile(target, archive)) {
      throw new IOException(target + " is the archive itself; choose another --destination");
    }
  }

  private static void createFolder(Path folder) throws IOException {
    // Java 17's createDirectories refuses a link to a folder, which the destination may be.
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  /**
   * By rename, so that a failure keeps the old file, and its other hard links keep their content.
   */
  private static void writeFile(Path target, Item item) throws IOException {
    createFolder(target.getParent());
    Path partial = target.resolveSibling(".nestjar-" + System.nanoTime());
    try {
      try (OutputStream out =
          new BufferedOutputStream(Files.newOutputStream(partial, CREATE_NEW), 1 << 16)) {
        item.content().writeTo(out);
      }
      Files.setLastModifiedTime(partial, item.time());
      Files.move(partial, target, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
