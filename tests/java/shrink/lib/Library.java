package lib;

import java.io.InputStream;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.ParameterizedType;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/** Each class below is found in one way alone, which its name gives. */
public class Library {
  public static void usual() throws Exception {
    ServiceLoader.load(UsualService.class).findFirst().ifPresent(it -> say(it.getClass()));
    System.out.println(new String(read("usual.txt"), "UTF-8"));
    System.out.println(read(reversed("ssalc.ecruoseRsA")).length > 0);
  }

  public static void rare() throws Exception {
    Rare.run();
  }

  static byte[] read(String name) throws Exception {
    try (InputStream in = Library.class.getResourceAsStream(name)) {
      return in.readAllBytes();
    }
  }

  static void say(Class<?> type) {
    System.out.println(type.getName());
  }

  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }
}

@Marker(InAnnotation.class)
class Rare {
  static List<InSignature> field;

  static void run() throws Exception {
    Library.say(Class.forName("lib.InString"));
    Library.say(Class.forName(Rare.class.getName() + "_$logger"));
    Library.say(Rare.class.getAnnotation(Marker.class).value());
    var generic = (ParameterizedType) Rare.class.getDeclaredField("field").getGenericType();
    System.out.println(generic.getActualTypeArguments()[0].getTypeName());
    ServiceLoader.load(RareService.class).forEach(it -> Library.say(it.getClass()));

    Properties settings = new Properties();
    settings.load(Rare.class.getResourceAsStream("rare.properties"));
    Library.say(Class.forName(settings.getProperty("handler")));
  }
}

@Retention(RetentionPolicy.RUNTIME)
@interface Marker {
  Class<?> value();
}

class InAnnotation {}

class InSignature {}

class InString {}

class InProperties {}

class InSpringFactories {}

class Rare_$logger {}

class AsResource {}

interface UsualService {}

interface RareService {}

interface IdleService {}

class First {
  public static class Provider implements UsualService {}
}

class Second {
  public static class Provider implements UsualService {}
}

class Late {
  public static class Provider implements RareService {}
}

class Idle {
  public static class Provider implements IdleService {}
}

/** Verifying it loads {@code Base}, {@code Derived} and {@code Caught}, but not the others. */
class Verified {
  static Base widen(boolean yes) {
    try {
      new OnlyCalled().run();
      Supplier<String> supplier = new OnlyImplements();
      supplier.get();
      return yes ? new Derived() : null;
    } catch (Caught e) {
      return null;
    }
  }
}

/** Listing its methods loads both types. */
class Listed {
  public void open(InPublicMethod value) {}

  private void close(InPrivateMethod value) {}
}

class InPublicMethod {}

class InPrivateMethod {}

class Base {}

class Derived extends Base {}

class Caught extends RuntimeException {
  private static final long serialVersionUID = 1;
}

class OnlyCalled {
  void run() {}
}

class OnlyImplements implements Supplier<String> {
  @Override
  public String get() {
    return "";
  }
}
