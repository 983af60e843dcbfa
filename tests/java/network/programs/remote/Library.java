package remote;

public final class Library {
  private Library() {}

  public static String version() {
    return "version-1";
  }
}
