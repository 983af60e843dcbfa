package demo;

import org.asciidoctor.Asciidoctor;
import org.asciidoctor.Options;

public class Main {
  public static void main(String[] arguments) throws Exception {
    try (var asciidoctor = Asciidoctor.Factory.create()) {
      System.out.println(asciidoctor.convert("A *bold* word", Options.builder().build()));
    }
  }
}
