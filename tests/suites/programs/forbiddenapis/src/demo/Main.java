package demo;

import de.thetaphi.forbiddenapis.cli.CliMain;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
  public static void main(String[] arguments) throws Exception {
    Path file = Files.createDirectories(Path.of("classes/demo")).resolve("Main.class");
    try (var bytes = Main.class.getResourceAsStream("Main.class")) {
      Files.copy(bytes, file);
    }
    System.setErr(System.out);
    CliMain.main("--allowmissingclasses", "-d", "classes", "-b", "JDK-UNSAFE-17".toLowerCase());
  }
}
