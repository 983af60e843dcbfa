package nestjar.loader.pace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints the rows of the pacing table as the loader's policy would have them. */
public final class Contract {
  private Contract() {}

  public static void main(String[] args) throws IOException {
    for (String row : Files.readAllLines(Path.of(args[0]))) {
      String question = row.split("\t")[0];
      System.out.println(row.startsWith("#") ? row : question + "\t" + answer(question));
    }
  }

  private static String answer(String question) {
    if (question.equals("looks")) {
      return Policy.LOOKS + " of " + Policy.LOOK_MILLIS + " ms";
    }
    Policy policy = new Policy();
    StringBuilder holds = new StringBuilder();
    for (String classes : question.split(" ")) {
      holds.append(policy.holds(Long.parseLong(classes)) ? 'H' : '.');
    }
    return holds.toString();
  }
}
