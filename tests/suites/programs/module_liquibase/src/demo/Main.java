package demo;

import core.Work;

public class Main {
  public static void main(String[] arguments) throws Exception {
    System.out.println(Work.run());
  }
}
