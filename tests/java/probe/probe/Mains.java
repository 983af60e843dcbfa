package probe;

/** Shapes of main. Most need Java 25. */
public class Mains {
  public static class Base {
    public static void main(String[] args) {
      System.out.println("inherited static");
    }
  }

  public static class Inherited extends Base {
    static {
      System.out.println("initialised");
    }
  }

  static class Hidden {
    public static void main(String[] args) {
      System.out.println("class not public");
    }
  }

  public interface Interface {
    static void main(String... args) {
      System.out.println("in an interface");
    }
  }

  public static class PackagePrivate {
    static void main(String[] args) {
      System.out.println("package-private");
    }
  }

  public static class NoArguments {
    static void main() {
      System.out.println("static, no arguments");
    }
  }

  public static class Instance {
    void main(String[] args) {
      System.out.println("instance");
    }
  }

  public static class InstanceNoArguments {
    protected void main() {
      System.out.println("instance, no arguments");
    }
  }

  public static class InheritedInstance extends InstanceNoArguments {}

  public interface WithDefault {
    default void main() {
      System.out.println("default method");
    }
  }

  public static class InheritedDefault implements WithDefault {}

  public static class Both {
    static void main() {
      System.out.println("the one without arguments");
    }

    void main(String[] args) {
      System.out.println("the one with arguments");
    }
  }

  public static class PrivateFirst {
    private static void main(String[] args) {
      System.out.println("the private one");
    }

    static void main() {
      System.out.println("the visible one");
    }
  }

  public static class NotVoid {
    public static int main(String[] args) {
      System.out.println("not void");
      return 0;
    }
  }

  public abstract static class Abstract {
    void main() {
      System.out.println("abstract");
    }
  }

  public static class PrivateConstructor {
    private PrivateConstructor() {}

    void main() {
      System.out.println("private constructor");
    }
  }
}
