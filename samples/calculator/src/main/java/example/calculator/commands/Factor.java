package example.calculator.commands;

import example.calculator.Command;
import org.apache.commons.math3.primes.Primes;

public class Factor implements Command {
  @Override
  public Object run(double[] numbers) {
    return Primes.primeFactors((int) numbers[0]);
  }
}
