package signs;

import java.io.File;
import java.net.URL;
import java.security.CodeSource;
import java.util.Optional;
import library.Library;

/** Prints whether the library is a file, through method references alone. */
public class LocationInOptional {
  public static void main(String[] args) {
    Optional<CodeSource> source = Optional.of(Library.class.getProtectionDomain().getCodeSource());
    System.out.println(
        source.map(CodeSource::getLocation).map(URL::getPath).map(File::new).get().isFile());
  }
}
