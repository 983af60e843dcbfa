package example.invert;

import example.filters.Colour;
import example.filters.ColourFilter;

/** Makes a negative. */
public final class Invert implements ColourFilter {
  @Override
  public String name() {
    return "invert";
  }

  @Override
  public Colour apply(Colour colour) {
    return new Colour(255 - colour.red(), 255 - colour.green(), 255 - colour.blue());
  }
}
