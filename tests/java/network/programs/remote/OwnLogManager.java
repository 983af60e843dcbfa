package remote;

import java.util.logging.LogManager;

/** Prints the class of the log manager that the JDK chose. */
public final class OwnLogManager extends LogManager {
  public static void main(String[] args) {
    System.out.println(LogManager.getLogManager().getClass().getName());
  }
}
