package nestjar.loader.nio;

/** Packed into a war under a name that ServiceLoader accepts, which the loader's there is not. */
public final class WarFileSystemProvider extends NestedFileSystemProvider {
  /** For ServiceLoader. */
  public WarFileSystemProvider() {}
}
