package example.grey;

import example.filters.Colour;
import example.filters.ColourFilter;

/** The second version weighs the channels as the eye does. */
public final class Grey implements ColourFilter {
  @Override
  public String name() {
    return "grey";
  }

  @Override
  public Colour apply(Colour colour) {
    int level = (299 * colour.red() + 587 * colour.green() + 114 * colour.blue()) / 1000;
    return new Colour(level, level, level);
  }
}
