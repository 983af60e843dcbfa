package nestjar.loader.url;

/** Packed into a war under a name that ServiceLoader accepts, which the loader's there is not. */
public final class WarHandlerProvider extends HandlerProvider {
  /** For ServiceLoader. */
  public WarHandlerProvider() {}
}
