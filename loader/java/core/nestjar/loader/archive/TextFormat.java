package nestjar.loader.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The tab-separated text of descriptors and traces. See docs/reference/format.md. */
public final class TextFormat {
  private static final String SPECIAL = "\\\t\n\r";
  private static final String ESCAPES = "\\tnr";

  private TextFormat() {}

  /**
   * The lines after the header, each as its keyword and fields.
   *
   * @param format the format's name, which the header gives with a version
   * @param newest the last version that is understood
   * @param origin what to call the text in an error
   */
  public static List<String[]> parse(byte[] bytes, String format, int newest, String origin)
      throws IOException {
    String text = new String(bytes, UTF_8).replace('\r', '\n');
    List<String[]> lines = new ArrayList<>();
    boolean hasHeader = false;
    for (String line : (text.startsWith("\uFEFF") ? text.substring(1) : text).split("\n")) {
      if (isHeader(line, format, newest)) {
        hasHeader = true;
      } else if (!line.isBlank()) {
        if (!hasHeader) {
          break;
        }
        String[] fields = line.split("\t", -1);
        for (int i = 1; i < fields.length; i++) {
          fields[i] = unescape(fields[i], origin);
        }
        lines.add(fields);
      }
    }
    if (!hasHeader) {
      throw new IOException(
          origin
              + " does not start with \""
              + format
              + " "
              + newest
              + "\": it is damaged, or from a newer Nestjar");
    }
    return lines;
  }

  private static boolean isHeader(String line, String format, int newest) {
    String text = line.strip();
    for (int version = 1; version <= newest && text.startsWith(format); version++) {
      if (text.equals(format + " " + version)) {
        return true;
      }
    }
    return false;
  }

  /** One line, with its line end. */
  public static byte[] line(String keyword, String... fields) {
    StringBuilder line = new StringBuilder(keyword);
    for (String field : fields) {
      for (int i = 0; i < SPECIAL.length(); i++) {
        if (field.indexOf(SPECIAL.charAt(i)) >= 0) {
          field = field.replace(SPECIAL.substring(i, i + 1), "\\" + ESCAPES.charAt(i));
        }
      }
      line.append('\t').append(field);
    }
    return line.append('\n').toString().getBytes(UTF_8);
  }

  private static String unescape(String field, String origin) throws IOException {
    if (field.indexOf('\\') < 0) {
      return field;
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < field.length(); i++) {
      char c = field.charAt(i);
      if (c == '\\') {
        int escape = ++i < field.length() ? ESCAPES.indexOf(field.charAt(i)) : -1;
        if (escape < 0) {
          throw new IOException(origin + " has a bad escape in \"" + field + "\"");
        }
        c = SPECIAL.charAt(escape);
      }
      text.append(c);
    }
    return text.toString();
  }
}
