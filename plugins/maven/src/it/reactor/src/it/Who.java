package it;

import java.io.IOException;
import java.io.InputStream;

/** Prints the resource that the first library on the class path supplies. */
public final class Who {
  private Who() {}

  public static void main(String[] args) throws IOException {
    try (InputStream who = Who.class.getResourceAsStream("/who.txt")) {
      System.out.print(new String(who.readAllBytes()) + System.getProperty("greeting", ""));
    }
  }
}
