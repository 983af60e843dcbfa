package app;

import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Server {
  public static void main(String[] args) {}
}
