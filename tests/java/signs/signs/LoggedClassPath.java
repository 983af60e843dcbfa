package signs;

import java.util.logging.Logger;
import library.Scanner;

/** Logs the class path, and calls only the harmless part of a class with a sign. */
public class LoggedClassPath {
  public static void main(String[] args) {
    Logger.getGlobal().fine(String.format("On %s", System.getProperty("java.class.path")));
    System.out.println(Scanner.hasTemporaryFolder());
  }
}
