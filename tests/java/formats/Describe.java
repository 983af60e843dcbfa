import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Prints one line for each zip or manifest in its arguments: what the JDK reads in it. */
public final class Describe {
  private Describe() {}

  public static void main(String[] files) throws IOException {
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (String file : files) {
      out.println(file.endsWith(".zip") ? zip(file) : manifest(Files.readAllBytes(Path.of(file))));
    }
  }

  private static String zip(String file) throws IOException {
    StringBuilder line = new StringBuilder();
    try (ZipFile zip = new ZipFile(file)) {
      for (ZipEntry listed : Collections.list(zip.entries())) {
        CRC32 crc = new CRC32();
        crc.update(zip.getInputStream(zip.getEntry(listed.getName())).readAllBytes());
        line.append(listed.getName() + " " + listed.getSize() + " " + crc.getValue() + ";");
      }
    }
    return line.toString();
  }

  private static String manifest(byte[] bytes) {
    Manifest manifest;
    try {
      manifest = new Manifest(new ByteArrayInputStream(bytes));
    } catch (IOException malformed) {
      return "malformed";
    }
    StringBuilder line = new StringBuilder(attributes(manifest.getMainAttributes()));
    new TreeMap<>(manifest.getEntries())
        .forEach((name, section) -> line.append("[" + name + "]" + attributes(section)));
    return line.toString();
  }

  private static String attributes(Attributes attributes) {
    StringBuilder text = new StringBuilder();
    attributes.forEach((name, value) -> text.append(name + "=" + value + ";"));
    return text.toString();
  }
}
