package probe;

import static probe.Say.check;

import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The JDK's remote management agent, started before main, and a client of it. */
public class Jmx {
  /**
   * Starts it as -Dcom.sun.management.jmxremote.port does. That option would also start the local
   * connector, which listens on every interface.
   */
  public static class OutStarter {
    public static void premain(String options) throws Exception {
      int port;
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = free.getLocalPort();
      }
      System.setProperty("java.rmi.server.hostname", "127.0.0.1");
      System.setProperty("probe.port", Integer.toString(port));
      String settings =
          "@host=127.0.0.1,@port="
              + port
              + ",@authenticate=false,@ssl=false,@serial.filter.pattern=*";
      Method start =
          Class.forName("jdk.internal.agent.Agent")
              .getDeclaredMethod("startRemoteManagementAgent", String.class);
      start.setAccessible(true);
      start.invoke(null, settings.replace("@", "com.sun.management.jmxremote."));
    }
  }

  public record LibText(String text) implements Serializable {}

  public interface LibEchoMBean {
    LibText echo(LibText text);
  }

  public static class LibEcho implements LibEchoMBean {
    @Override
    public LibText echo(LibText text) {
      return text;
    }
  }

  static void run() throws Exception {
    ObjectName name = new ObjectName("probe:name=echo");
    ManagementFactory.getPlatformMBeanServer().registerMBean(new LibEcho(), name);
    try (JMXConnector connector = connect()) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      check(
          "a library's type, there and back",
          new LibText("hello"),
          () ->
              server.invoke(
                  name,
                  "echo",
                  new Object[] {new LibText("hello")},
                  new String[] {LibText.class.getName()}));
    }
  }

  static class CreateByName {
    static void run() throws Exception {
      try (JMXConnector connector = connect()) {
        Say.line(
            "created",
            () ->
                connector
                    .getMBeanServerConnection()
                    .createMBean(LibEcho.class.getName(), new ObjectName("probe:name=created"))
                    .getObjectName());
      }
    }
  }

  private static JMXConnector connect() throws Exception {
    String address =
        "service:jmx:rmi:///jndi/rmi://127.0.0.1:" + System.getProperty("probe.port") + "/jmxrmi";
    return JMXConnectorFactory.connect(new JMXServiceURL(address));
  }
}
