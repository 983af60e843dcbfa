package remote;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import javax.net.ssl.SSLServerSocketFactory;

/**
 * Offers a loopback port's HTTP server as HTTPS, with the key in {@code javax.net.ssl.keyStore}.
 */
public final class TlsFront {
  private TlsFront() {}

  public static void main(String[] args) throws IOException {
    InetAddress loopback = InetAddress.getByName("127.0.0.1");
    ServerSocket front = SSLServerSocketFactory.getDefault().createServerSocket(0, 50, loopback);
    System.out.println("listening on " + front.getLocalPort());
    while (true) {
      Socket client = front.accept();
      Socket server = new Socket(loopback, Integer.parseInt(args[0]));
      new Thread(() -> copy(client, server)).start();
      new Thread(() -> copy(server, client)).start();
    }
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException e) {
      // Clients hang up, and refuse the certificate, on purpose.
    }
  }
}
