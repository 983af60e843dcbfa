package remote;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;

/** Prints its library's version, and every word.txt on the class path. */
public final class App {
  private App() {}

  public static void main(String[] args) throws IOException {
    System.out.println(Library.version() + " " + String.join(",", args));
    for (URL url : Collections.list(App.class.getClassLoader().getResources("word.txt"))) {
      try (InputStream in = url.openStream()) {
        in.transferTo(System.out);
      }
    }
  }
}
