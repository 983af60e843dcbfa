package mains;

/** Shapes of {@code main}. Only some of them start a program. */
public class Shapes {
  public static class Classic {
    public static void main(String[] args) {}
  }

  public static class PackagePrivate {
    static void main(String[] args) {}
  }

  public static class NoArguments {
    static void main() {}
  }

  public static class Instance {
    void main(String[] args) {}
  }

  public static class InstanceNoArguments {
    protected void main() {}
  }

  public interface Interface {
    static void main() {}
  }

  public static class Private {
    private static void main(String[] args) {}
  }

  public static class ReturnsValue {
    public static int main(String[] args) {
      return 0;
    }
  }

  public static class TakesNumber {
    public static void main(int number) {}
  }

  public abstract static class Abstract {
    void main() {}
  }

  public static class Singleton {
    private Singleton() {}

    public void main(String[] args) {}
  }

  public class Inner {
    void main() {}
  }
}
