package nestjar.loader.nio;

import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nestjar.loader.jar.Jar;

/** A nested jar's attributes: a regular file with the archive's time. */
record JarAttributes(long size, FileTime lastModifiedTime) implements BasicFileAttributes {
  static JarAttributes of(Jar jar) throws IOException {
    return new JarAttributes(jar.whole().size, FileTime.fromMillis(jar.lastModified()));
  }

  /** The attributes in a list such as {@code basic:size,lastModifiedTime} or {@code *}. */
  Map<String, Object> select(String list) {
    if (list.contains(":") && !list.startsWith("basic:")) {
      throw new UnsupportedOperationException("only the basic view is available: " + list);
    }
    Map<String, Object> values = new HashMap<>();
    values.put("size", size);
    values.put("lastModifiedTime", lastModifiedTime);
    values.put("lastAccessTime", lastAccessTime());
    values.put("creationTime", creationTime());
    values.put("isRegularFile", isRegularFile());
    values.put("isDirectory", isDirectory());
    values.put("isSymbolicLink", isSymbolicLink());
    values.put("isOther", isOther());
    values.put("fileKey", fileKey());
    List<String> names = List.of(list.substring(list.indexOf(':') + 1).split(","));
    if (!names.contains("*")) {
      if (!values.keySet().containsAll(names)) {
        throw new IllegalArgumentException("unknown attribute in " + list);
      }
      values.keySet().retainAll(names);
    }
    return values;
  }

  @Override
  public FileTime lastAccessTime() {
    return lastModifiedTime;
  }

  @Override
  public FileTime creationTime() {
    return lastModifiedTime;
  }

  @Override
  public boolean isRegularFile() {
    return true;
  }

  @Override
  public boolean isDirectory() {
    return false;
  }

  @Override
  public boolean isSymbolicLink() {
    return false;
  }

  @Override
  public boolean isOther() {
    return false;
  }

  @Override
  public Object fileKey() {
    return null;
  }
}
