package jobs;

import java.util.spi.ToolProvider;

/** Runs javac with its arguments. */
public final class Compile {
  private Compile() {}

  public static void main(String[] args) {
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    System.exit(javac.run(System.out, System.err, args));
  }
}
