package core;

import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

public class Work {
  public static String run() throws Exception {
    Files.writeString(
        Path.of("Rule.java"), "class Rule { org.apache.commons.lang3.Range<Integer> range; }");
    return "status " + ToolProvider.getSystemJavaCompiler().run(null, null, null, "Rule.java");
  }
}
