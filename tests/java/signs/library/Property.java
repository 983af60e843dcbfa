package library;

/** A table of properties, which puts a sign one call away from its user. */
public enum Property {
  CLASS_PATH("java.class.path"),
  TEMPORARY_FOLDER("java.io.tmpdir");

  private final String key;

  Property(String key) {
    this.key = key;
  }

  public String value() {
    return System.getProperty(key);
  }
}
