package example.filters;

/** Each channel is from 0 to 255. */
public record Colour(int red, int green, int blue) {
  static Colour parse(String hex) {
    int rgb = Integer.parseInt(hex, 16);
    return new Colour(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF);
  }

  @Override
  public String toString() {
    return "%02x%02x%02x".formatted(red, green, blue);
  }
}
