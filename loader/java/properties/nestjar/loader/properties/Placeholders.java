package nestjar.loader.properties;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** Expands the {@code ${key}} and {@code ${key:default}} in one setting. */
final class Placeholders {
  private static final String OPEN = "${";
  private static final int MAX_DEPTH = 100;
  private static final int MAX_LENGTH = 1 << 20;

  private final Setting setting;
  private final Properties file;
  private final List<String> expanding = new ArrayList<>();

  /** Without it, keys that each use the next one twice would take exponential time. */
  private final Map<String, String> expanded = new HashMap<>();

  private Placeholders(Setting setting, Properties file) {
    this.setting = setting;
    this.file = file;
  }

  static String expand(Setting setting, Properties file) {
    return new Placeholders(setting, file).expand(setting.value, 0);
  }

  /**
   * The environment variable that is set for a key: as written, with underscores, or in capitals.
   */
  static String variableFor(String key) {
    String underscored = key.replace('.', '_');
    for (String name : new String[] {key, underscored, underscored.toUpperCase(Locale.ROOT)}) {
      if (System.getenv(name) != null) {
        return name;
      }
    }
    return null;
  }

  private String expand(String text, int depth) {
    if (depth > MAX_DEPTH) {
      throw setting.wrong("placeholders nest over " + MAX_DEPTH + " deep, the limit");
    }
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (int start = text.indexOf(OPEN); start >= 0; start = text.indexOf(OPEN, done)) {
      int end = find(text, '}', start + OPEN.length());
      if (end < 0) {
        break;
      }
      String value = replacement(text.substring(start + OPEN.length(), end), depth + 1);
      result.append(text, done, start);
      result.append(value != null ? value : text.substring(start, end + 1));
      if (result.length() > MAX_LENGTH) {
        throw setting.wrong("it expands to over " + MAX_LENGTH + " characters, the limit");
      }
      done = end + 1;
    }
    return result.append(text, done, text.length()).toString();
  }

  /** Null if the key is unknown and has no default. */
  private String replacement(String placeholder, int depth) {
    int colon = find(placeholder, ':', 0);
    String key = expand(colon < 0 ? placeholder : placeholder.substring(0, colon), depth);
    String value = expanded.get(key);
    if (value != null) {
      return value;
    }
    value = lookUp(key);
    if (value == null) {
      return colon < 0 ? null : expand(placeholder.substring(colon + 1), depth);
    }
    if (expanding.contains(key)) {
      throw setting.wrong(
          "placeholders form a cycle: " + String.join(" -> ", expanding) + " -> " + key);
    }
    expanding.add(key);
    value = expand(value, depth);
    expanding.remove(key);
    expanded.put(key, value);
    return value;
  }

  private String lookUp(String key) {
    String property = key.isEmpty() ? null : System.getProperty(key);
    if (property != null) {
      return property;
    }
    String variable = variableFor(key);
    return variable != null ? System.getenv(variable) : file.getProperty(key);
  }

  /** The first {@code wanted} that is not inside a placeholder, or -1. */
  private static int find(String text, char wanted, int from) {
    int depth = 0;
    for (int at = from; at < text.length(); at++) {
      if (depth == 0 && text.charAt(at) == wanted) {
        return at;
      } else if (text.startsWith(OPEN, at)) {
        depth++;
      } else if (text.charAt(at) == '}') {
        depth--;
      }
    }
    return -1;
  }
}
