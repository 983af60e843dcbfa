package nestjar.loader.fetch;

import java.io.IOException;

/** Why a download failed, in words for the user. The downloader adds the URL. */
final class Failure extends IOException {
  private static final long serialVersionUID = 1L;

  private final boolean temporary;

  private Failure(String reason, boolean temporary) {
    super(reason);
    this.temporary = temporary;
  }

  /** A failure that another attempt might not meet. */
  static Failure temporary(String reason) {
    return new Failure(reason, true);
  }

  static Failure permanent(String reason) {
    return new Failure(reason, false);
  }

  boolean isTemporary() {
    return temporary;
  }
}
