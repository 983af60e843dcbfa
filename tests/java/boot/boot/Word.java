package boot;

/** Tests patch the word, to tell copies of this class apart. */
final class Word {
  private Word() {}

  static String get() {
    return "packaged";
  }
}
