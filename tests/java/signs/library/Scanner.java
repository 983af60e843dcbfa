package library;

import java.io.File;
import java.util.function.BooleanSupplier;

/** Its sign counts only in a program that makes an instance. */
public class Scanner implements BooleanSupplier {
  @Override
  public boolean getAsBoolean() {
    return Property.CLASS_PATH.value().split(File.pathSeparator).length > 1;
  }

  public static boolean hasTemporaryFolder() {
    System.err.println("Started on " + Property.CLASS_PATH.value());
    return new File(Property.TEMPORARY_FOLDER.value()).isDirectory();
  }
}
