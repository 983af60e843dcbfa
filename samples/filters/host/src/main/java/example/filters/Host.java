package example.filters;

import dev.nestjar.api.Plugin;
import dev.nestjar.api.PluginException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.TreeMap;

/** Reads lines: a pinned URL loads a filter, and a colour such as ff8000 goes through each one. */
public final class Host {
  private record Loaded(Plugin plugin, ColourFilter filter) {}

  private final Map<String, Loaded> filters = new TreeMap<>();

  private Host() {}

  public static void main(String[] args) {
    Host host = new Host();
    Scanner words = new Scanner(System.in);
    while (words.hasNext()) {
      String word = words.next();
      try {
        if (word.matches("\\p{XDigit}{6}")) {
          host.show(Colour.parse(word));
        } else {
          host.load(URI.create(word));
        }
      } catch (IOException | PluginException | IllegalArgumentException e) {
        System.err.println(e.getMessage());
      }
    }
  }

  /** The old version stays in use if the new one fails. */
  private void load(URI url) throws IOException, PluginException {
    Plugin plugin = Plugin.open(url, ColourFilter.class.getClassLoader());
    Plugin unused = plugin;
    try {
      List<ColourFilter> found = plugin.services(ColourFilter.class);
      if (found.size() != 1) {
        throw new IOException(plugin + " has " + found.size() + " colour filters, not one");
      }
      ColourFilter filter = found.get(0);
      Loaded old = filters.put(filter.name(), new Loaded(plugin, filter));
      unused = old == null ? null : old.plugin();
      System.out.println((old == null ? "loaded " : "swapped ") + filter.name());
    } finally {
      if (unused != null) {
        unused.close();
      }
    }
  }

  private void show(Colour colour) {
    filters.forEach((name, each) -> System.out.println(name + " " + each.filter().apply(colour)));
  }
}
