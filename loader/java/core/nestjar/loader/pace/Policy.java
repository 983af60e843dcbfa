package nestjar.loader.pace;

/** When to hold. Its twin is crates/pace/src/agent/policy.rs, which gives the reasons. */
final class Policy {
  static final int LOOK_MILLIS = 10;
  static final int LOOKS = 6000;

  private static final int BUSY_CLASSES = 4;
  private static final int CLASSES_PER_LOOK = 400;

  private long classes;
  private long patience;

  /** Whether to hold until the next look, now that so many classes have been initialised. */
  boolean holds(long initialised) {
    patience =
        initialised - classes >= BUSY_CLASSES ? 1 + initialised / CLASSES_PER_LOOK : patience - 1;
    classes = initialised;
    return patience > 0;
  }
}
