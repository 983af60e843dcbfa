package probe;

/** Runs the named probes one after another, so that many observations share one JVM. */
public final class Probes {
  private Probes() {}

  public static void main(String[] names) throws ReflectiveOperationException {
    for (String name : names) {
      Class.forName("probe." + name).getDeclaredMethod("run").invoke(null);
    }
  }
}
