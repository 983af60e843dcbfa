package dev.nestjar.plugin;

/** A failure whose message is written for the build's user. */
public final class PackagingException extends Exception {
  private static final long serialVersionUID = 1;

  public PackagingException(String message) {
    super(message);
  }

  public PackagingException(String message, Throwable cause) {
    super(message, cause);
  }
}
