package demo;

import java.net.URI;
import org.glassfish.grizzly.http.server.CLStaticHttpHandler;
import org.glassfish.grizzly.http.server.HttpServer;
import org.glassfish.grizzly.http.server.NetworkListener;

public class Main {
  public static void main(String[] arguments) throws Exception {
    var server = new HttpServer();
    var listener = new NetworkListener("web", "127.0.0.1", 0);
    server.addListener(listener);
    server
        .getServerConfiguration()
        .addHttpHandler(new CLStaticHttpHandler(Main.class.getClassLoader(), "ui/"), "/");
    server.start();
    try {
      System.out.println(get(listener.getPort(), "/logo.txt") + " " + get(listener.getPort(), "/"));
    } finally {
      server.shutdownNow();
    }
  }

  private static String get(int port, String path) throws Exception {
    try (var body = URI.create("http://127.0.0.1:" + port + path).toURL().openStream()) {
      return new String(body.readAllBytes()).strip();
    }
  }
}
