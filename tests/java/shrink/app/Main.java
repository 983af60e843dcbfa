package app;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import lib.Library;

/** Its first argument chooses a path through the libraries. */
public class Main {
  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "usual" -> Library.usual();
      case "rare" -> Library.rare();
      case "charset" -> System.out.println(Charset.forName(args[1]));
      case "load" -> System.out.println(Class.forName(args[1]).getConstructor().newInstance());
      case "link" -> link(Path.of(args[1]));
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  /** Links the listed classes without initialising them, and prints those that fail. */
  private static void link(Path list) throws Exception {
    for (String name : Files.readAllLines(list)) {
      try {
        Class<?> type = Class.forName(name, false, Main.class.getClassLoader());
        // Looking a method up links its class, and loads no other for its signature.
        MethodHandles.privateLookupIn(type, MethodHandles.lookup())
            .findStatic(type, "absent", MethodType.methodType(void.class));
      } catch (NoSuchMethodException linked) {
        continue;
      } catch (IllegalAccessException | LinkageError e) {
        System.out.println(name + ": " + (e.getCause() == null ? e : e.getCause()));
      }
    }
  }
}
