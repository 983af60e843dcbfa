package demo;

import bsh.Interpreter;

public class Main {
  public static void main(String[] arguments) {
    Interpreter.main(arguments);
  }
}
