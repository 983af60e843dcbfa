package pacing;

/** Its copies are the classes of a start. */
final class C0000 {
  static final Object WORK = new Object();

  private C0000() {}
}
