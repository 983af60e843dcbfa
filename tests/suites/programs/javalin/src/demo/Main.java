package demo;

import io.javalin.Javalin;
import java.net.URI;

public class Main {
  public static void main(String[] arguments) throws Exception {
    var server = Javalin.create(config -> config.staticFiles.add("/public"));
    server.get("/ping", context -> context.result("pong")).start("127.0.0.1", 0);
    try {
      System.out.println(get(server.port(), "/ping") + " " + get(server.port(), "/home.txt"));
    } finally {
      server.stop();
    }
  }

  private static String get(int port, String path) throws Exception {
    try (var body = URI.create("http://127.0.0.1:" + port + path).toURL().openStream()) {
      return new String(body.readAllBytes()).strip();
    }
  }
}
