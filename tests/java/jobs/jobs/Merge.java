package jobs;

import java.util.HashMap;
import java.util.Map;

/** Calls {@code HashMap.merge} as often as its argument says. */
public final class Merge {
  private Merge() {}

  public static void main(String[] args) {
    long steps = args.length > 0 ? Long.parseLong(args[0]) : 1;
    Map<Integer, Long> totals = new HashMap<>();
    for (long step = 0; step < steps; step++) {
      totals.merge((int) (step * 31 & 4095), step, Long::sum);
    }
    System.out.println("result " + totals.hashCode());
  }
}
