package example.calculator;

/** A command of the shell. Its class is in the {@code commands} package, under its own name. */
public interface Command {
  Object run(double[] numbers);
}
