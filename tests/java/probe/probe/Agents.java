package probe;

import static probe.Say.check;

import com.sun.tools.attach.VirtualMachine;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;

/** OutWeaver, the agent in a separate jar, redirects a library's calls to its own OutHook. */
public class Agents {
  public static class LibTarget {
    public static String plain() {
      return LibIdle.plain();
    }

    public static String typed() {
      return LibIdle.typed(new LibTarget());
    }

    public String name() {
      return "a library type";
    }
  }

  public static class LibIdle {
    public static String plain() {
      return "not woven";
    }

    public static String typed(LibTarget target) {
      return "not woven";
    }
  }

  public static class OutHook {
    public static String plain() {
      return "hooked";
    }

    public static String typed(LibTarget target) {
      return "hooked with " + target.name();
    }
  }

  /** In a library and in the agent's jar. */
  public static class LibShared {
    public static String state = "untouched";
  }

  public static class OutWeaver implements ClassFileTransformer {
    public static void premain(String options, Instrumentation instrumentation) {
      LibShared.state = "set by the agent";
      instrumentation.addTransformer(new OutWeaver());
    }

    public static void agentmain(String options, Instrumentation instrumentation) {
      premain(options, instrumentation);
    }

    @Override
    public byte[] transform(
        ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
      if (!"probe/Agents$LibTarget".equals(name)) {
        return null;
      }
      String text = new String(bytes, StandardCharsets.ISO_8859_1);
      return text.replace("LibIdle", "OutHook").getBytes(StandardCharsets.ISO_8859_1);
    }
  }

  static void run() {
    check("plain hook", "hooked", () -> LibTarget.plain());
    check("typed hook", "hooked with a library type", () -> LibTarget.typed());
    check("shared class", "set by the agent", () -> LibShared.state);
    check("agent's resource", "[agent]", () -> Say.readAll("agent.txt"));
    check("resource in both", "[lib, agent]", () -> Say.readAll("lib.txt"));
    check(
        "agent's class by the system loader",
        "OutHook",
        () -> ClassLoader.getSystemClassLoader().loadClass("probe.Agents$OutHook").getSimpleName());
  }

  /** Attaches the agent that a property names to this JVM. */
  static class Attach {
    static void run() throws Exception {
      VirtualMachine self = VirtualMachine.attach(Long.toString(ProcessHandle.current().pid()));
      self.loadAgent(System.getProperty("agent"), "attached");
      self.detach();
    }
  }
}
