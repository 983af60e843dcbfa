package example.war;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.servlet.support.SpringBootServletInitializer;

/** Starts from {@code main} under {@code java -jar}, and as an initializer in a server. */
@SpringBootApplication
public class MenuApplication extends SpringBootServletInitializer {
  public static void main(String[] args) {
    SpringApplication.run(MenuApplication.class, args);
  }
}
