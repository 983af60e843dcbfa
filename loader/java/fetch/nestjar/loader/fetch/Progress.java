package nestjar.loader.fetch;

/** How far one download is. The transfer writes it and other threads read it. */
final class Progress {
  volatile long received;

  /** Negative while unknown. */
  volatile long length = -1;
}
