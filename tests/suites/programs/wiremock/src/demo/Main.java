package demo;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import java.net.URI;

public class Main {
  public static void main(String[] arguments) throws Exception {
    var server =
        new WireMockServer(
            WireMockConfiguration.options()
                .bindAddress("127.0.0.1")
                .dynamicPort()
                .usingFilesUnderClasspath("stubs"));
    server.start();
    try {
      System.out.println("answer " + get(server.port(), "/ping"));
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
