package example.calculator.commands;

import example.calculator.Command;
import org.apache.commons.math3.fraction.Fraction;

/** Gives a numerator and a denominator in their lowest terms. */
public class Reduce implements Command {
  @Override
  public Object run(double[] numbers) {
    return new Fraction((int) numbers[0], (int) numbers[1]);
  }
}
