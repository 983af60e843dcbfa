package app;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Collections;

/** Answers each argument: {@code -Dkey} with that property, a name with each such resource. */
public final class Main {
  private Main() {}

  public static void main(String[] questions) throws IOException {
    for (String question : questions) {
      if (question.startsWith("-D")) {
        System.out.println(System.getProperty(question.substring(2)));
        continue;
      }
      for (URL url : Collections.list(Main.class.getClassLoader().getResources(question))) {
        try (InputStream in = url.openStream()) {
          System.out.println(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
      }
    }
  }
}
