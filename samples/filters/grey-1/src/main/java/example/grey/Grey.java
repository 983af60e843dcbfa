package example.grey;

import example.filters.Colour;
import example.filters.ColourFilter;

/** The first version averages the channels. */
public final class Grey implements ColourFilter {
  @Override
  public String name() {
    return "grey";
  }

  @Override
  public Colour apply(Colour colour) {
    int level = (colour.red() + colour.green() + colour.blue()) / 3;
    return new Colour(level, level, level);
  }
}
