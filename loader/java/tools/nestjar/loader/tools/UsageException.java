package nestjar.loader.tools;

/** A command line that is wrong whatever the archive holds. */
final class UsageException extends Exception {
  private static final long serialVersionUID = 1;

  UsageException(String message) {
    super(message);
  }
}
