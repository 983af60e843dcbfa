package example.calculator.commands;

import example.calculator.Command;
import org.apache.commons.math3.stat.StatUtils;

public class Median implements Command {
  @Override
  public Object run(double[] numbers) {
    return StatUtils.percentile(numbers, 50);
  }
}
