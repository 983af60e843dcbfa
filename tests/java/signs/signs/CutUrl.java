package signs;

import java.io.File;

/** Prints whether the start of the URL of a library's resource is the library's file. */
public class CutUrl {
  public static void main(String[] args) {
    String url = ClassLoader.getSystemResource("library/notes.txt").getPath();
    File jar = new File(url.substring("file:".length(), url.indexOf("!/")));
    System.out.println(jar.getName().endsWith("library.jar") && jar.isFile());
  }
}
