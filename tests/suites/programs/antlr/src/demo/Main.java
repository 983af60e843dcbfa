package demo;

import java.nio.file.Files;
import java.nio.file.Path;
import org.antlr.v4.Tool;

public class Main {
  public static void main(String[] arguments) throws Exception {
    var tool = new Tool(new String[] {"Sum.g4"});
    tool.processGrammarsOnCommandLine();
    boolean parser = Files.readString(Path.of("SumParser.java")).contains("SumContext sum()");
    System.out.println("errors " + tool.getNumErrors() + ", parser " + parser);
  }
}
