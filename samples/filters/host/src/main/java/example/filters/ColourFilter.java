package example.filters;

/** What a plug-in provides, as a service. */
public interface ColourFilter {
  /** A filter replaces the loaded one of the same name. */
  String name();

  Colour apply(Colour colour);
}
