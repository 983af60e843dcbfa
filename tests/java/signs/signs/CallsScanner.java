package signs;

import java.util.function.BooleanSupplier;
import library.Scanner;

/** Prints whether the library finds itself on the class path. */
public class CallsScanner {
  public static void main(String[] args) {
    BooleanSupplier scanner = new Scanner();
    System.out.println(scanner.getAsBoolean());
  }
}
