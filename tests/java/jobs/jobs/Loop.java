package jobs;

/** One hot loop, of as many steps as its argument says. */
public final class Loop {
  private Loop() {}

  public static void main(String[] args) {
    long steps = args.length > 0 ? Long.parseLong(args[0]) : 1;
    int[] counts = new int[1024];
    long state = 1;
    for (long step = 0; step < steps; step++) {
      state = state * 6364136223846793005L + 1442695040888963407L;
      counts[(int) (state >>> 54)] += Long.bitCount(state);
    }
    System.out.println("result " + java.util.Arrays.hashCode(counts));
  }
}
