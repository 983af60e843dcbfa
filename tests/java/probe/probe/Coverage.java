package probe;

import java.nio.charset.StandardCharsets;

/** Asks the JaCoCo agent what it has seen. */
public class Coverage {
  static void run() throws Exception {
    Say.check("library", "zzzz", () -> Say.value("dep.Value"));
    Object agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
    Object data =
        Class.forName("org.jacoco.agent.rt.IAgent")
            .getMethod("getExecutionData", boolean.class)
            .invoke(agent, false);
    String text = new String((byte[]) data, StandardCharsets.ISO_8859_1);
    Say.check("library covered", true, () -> text.contains("dep/Value"));
    Say.check("application covered", true, () -> text.contains("probe/Say"));
  }
}
