package nestjar.loader.pace;

/** When to hold. Its twin is crates/pace/src/agent/policy.rs, which gives the reasons. */
final class Policy {
  static final int LOOK_MILLIS = 10;
  static final int LOOKS = 6000;

  private static final int CLASSES_PER_LOOK = 5;
  private static final int SAVED_ONE_IN = 80;

  private long classes;
  private long credit;

  /** Whether to hold until the next look, now that so many classes have been initialised. */
  boolean holds(long initialised) {
    long most = CLASSES_PER_LOOK + initialised / SAVED_ONE_IN;
    long left = Math.min(credit + initialised - classes, most) - CLASSES_PER_LOOK;
    classes = initialised;
    credit = Math.max(left, 0);
    return left >= 0;
  }
}
