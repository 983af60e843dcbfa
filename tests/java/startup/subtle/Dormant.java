package subtle;

import com.sun.tools.attach.VirtualMachine;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;

/** Code that changes classes, and that no recorded run reaches. */
final class Dormant {
  private Dormant() {}

  static final class Attaches {
    void run() throws Exception {
      VirtualMachine.attach(Long.toString(ProcessHandle.current().pid())).loadAgent("agent.jar");
    }
  }

  static final class Patches {
    void run() throws Exception {
      try (InputStream in = getClass().getResourceAsStream("Eager.class")) {
        MethodHandles.lookup().defineClass(in.readAllBytes());
      }
    }
  }
}
