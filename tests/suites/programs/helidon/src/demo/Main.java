package demo;

import io.helidon.config.Config;
import io.helidon.webserver.WebServer;
import io.helidon.webserver.staticcontent.StaticContentFeature;
import java.net.URI;

public class Main {
  public static void main(String[] arguments) throws Exception {
    var files =
        StaticContentFeature.builder()
            .addClasspath(it -> it.location("/public").context("/public"))
            .addClasspath(it -> it.location("/ui").context("/ui").welcome("index.html"))
            .build();
    var server = WebServer.builder().host("127.0.0.1").addFeature(files).build().start();
    try {
      System.out.print(Config.create().get("greeting").asString().get());
      for (String path : new String[] {"/public/home.txt", "/ui/logo.txt", "/ui/"}) {
        System.out.print(" " + get(server.port(), path));
      }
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
