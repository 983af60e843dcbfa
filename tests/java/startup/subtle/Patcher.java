package subtle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.InputStream;
import java.lang.invoke.MethodHandles;

/** Defines its own version of a class, whose name no string of its own has. */
public final class Patcher {
  private Patcher() {}

  static final class Service {
    static String state() {
      return "shipped";
    }
  }

  public static void main(String[] args) throws Exception {
    try (InputStream in = Patcher.class.getResourceAsStream("Patcher$" + args[0] + ".class")) {
      String patched = new String(in.readAllBytes(), ISO_8859_1).replace("shipped", "patched");
      MethodHandles.lookup().defineClass(patched.getBytes(ISO_8859_1));
    }
    System.out.println(Service.state());
  }
}
