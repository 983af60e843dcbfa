package example.calculator;

import java.util.Arrays;
import java.util.Scanner;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.analysis.UnivariateFunction;

/** Reads lines such as {@code median 3 1 2} or {@code apply sqrt 16}, and prints each answer. */
public class Shell {
  private static final String COMMANDS = "example.calculator.commands.";
  private static final String FUNCTIONS = "org.apache.commons.math3.analysis.function.";

  public static void main(String[] args) {
    try (Scanner input = new Scanner(System.in)) {
      while (input.hasNextLine()) {
        String[] words = StringUtils.split(input.nextLine());
        try {
          if (words.length > 0) {
            System.out.println(evaluate(words));
          }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
          System.out.println("error: " + e);
        }
      }
    }
  }

  private static Object evaluate(String[] words) throws ReflectiveOperationException {
    if (words[0].equals("apply") && words.length == 3) {
      UnivariateFunction function = (UnivariateFunction) create(FUNCTIONS, words[1]);
      return function.value(Double.parseDouble(words[2]));
    }
    Command command = (Command) create(COMMANDS, words[0]);
    return command.run(Arrays.stream(words).skip(1).mapToDouble(Double::parseDouble).toArray());
  }

  private static Object create(String prefix, String word) throws ReflectiveOperationException {
    return Class.forName(prefix + StringUtils.capitalize(word)).getConstructor().newInstance();
  }
}
