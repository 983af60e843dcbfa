package demo;

import edu.umd.cs.findbugs.FindBugs2;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
  public static void main(String[] arguments) throws Exception {
    Path file = Files.createDirectories(Path.of("classes/demo")).resolve("Main.class");
    try (var bytes = Main.class.getResourceAsStream("Main.class")) {
      Files.copy(bytes, file);
    }
    FindBugs2.main(
        new String[] {"-low", "-effort:min", "-visitors", "FindRefComparison", "classes"});
  }

  public static boolean isYes(String answer) {
    return answer.trim() == "yes";
  }
}
