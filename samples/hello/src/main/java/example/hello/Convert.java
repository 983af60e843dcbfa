package example.hello;

import com.jayway.jsonpath.JsonPath;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a data file, or a part of it, in another format. */
@Command(name = "convert", description = "Prints a data file in another format.")
final class Convert implements Callable<Integer> {
  @Parameters(description = "Named for its format and any compression, such as orders.csv.gz.")
  private Path file;

  @Option(names = "--to", defaultValue = "json", description = "${COMPLETION-CANDIDATES}.")
  private Format target;

  @Option(names = "--select", description = "A JSONPath expression, such as $[*].name.")
  private String selection;

  @Override
  public Integer call() throws IOException {
    Object data = read();
    System.out.writeBytes(target.write(selection == null ? data : JsonPath.read(data, selection)));
    System.out.flush();
    return 0;
  }

  private Object read() throws IOException {
    String name = file.getFileName().toString();
    String plainName = name.replaceFirst("(?i)\\.(gz|bz2|xz)$", "");
    Format format = Format.of(plainName);
    try (InputStream raw = new BufferedInputStream(Files.newInputStream(file))) {
      return format.read(
          name.equals(plainName)
              ? raw
              : new CompressorStreamFactory().createCompressorInputStream(raw));
    }
  }
}
