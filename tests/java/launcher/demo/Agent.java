package demo;

/** An agent that shows which JVMs it has been in. */
public final class Agent {
  private Agent() {}

  public static void premain(String folder) {
    new java.io.File(folder, Long.toString(ProcessHandle.current().pid())).mkdirs();
  }

  public static void agentmain(String options) {
    System.out.println("agent");
  }
}
