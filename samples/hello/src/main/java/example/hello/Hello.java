package example.hello;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Greets, or hands over to a subcommand. */
@Command(
    name = "hello",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    version = "hello 1.0",
    description = "Says hello.",
    subcommands = Convert.class)
public final class Hello implements Runnable {
  @Option(names = "--name", defaultValue = "world", description = "Whom to greet.")
  private String name;

  private Hello() {}

  public static void main(String[] args) {
    CommandLine command = new CommandLine(new Hello()).setCaseInsensitiveEnumValuesAllowed(true);
    command.setExecutionExceptionHandler(
        (error, failed, parsed) -> {
          failed.getErr().println("hello: " + error);
          return 1;
        });
    System.exit(command.execute(args));
  }

  @Override
  public void run() {
    System.out.println("Hello, " + name + "!");
  }
}
