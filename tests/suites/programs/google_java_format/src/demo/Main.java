package demo;

import com.google.googlejavaformat.java.Formatter;

public class Main {
  public static void main(String[] arguments) throws Exception {
    System.out.print(new Formatter().formatSource("class Cramped{int width=1;}"));
  }
}
