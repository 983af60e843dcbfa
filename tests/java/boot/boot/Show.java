package boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Prints a line for each argument: the answer to a question such as {@code read:NAME}, or itself.
 */
public final class Show {
  private Show() {}

  public static void main(String[] args) throws IOException {
    for (String argument : args) {
      String[] words = argument.split(":", 2);
      System.out.println(
          switch (words[0]) {
            case "read" -> readAll(words[1]);
            case "property" -> System.getProperty(words[1]);
            case "url" -> Show.class.getClassLoader().getResource(words[1]);
            case "jar" -> jarNames(Show.class.getClassLoader().getResource(words[1]));
            case "source" -> Show.class.getProtectionDomain().getCodeSource().getLocation();
            case "context" -> Thread.currentThread().getContextClassLoader();
            case "word" -> Word.get();
            default -> argument;
          });
    }
  }

  /** The text of every resource of this name, in class path order. */
  private static String readAll(String name) throws IOException {
    List<String> texts = new ArrayList<>();
    for (URL url : Collections.list(Show.class.getClassLoader().getResources(name))) {
      try (InputStream in = url.openStream()) {
        texts.add(new String(in.readAllBytes(), UTF_8));
      }
    }
    return String.join(" ", texts);
  }

  private static String jarNames(URL url) throws IOException {
    JarURLConnection connection = (JarURLConnection) url.openConnection();
    return connection.getJarFileURL() + " " + connection.getJarFile().getName();
  }
}
