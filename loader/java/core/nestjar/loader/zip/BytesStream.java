package nestjar.loader.zip;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** Streams {@link Bytes} from first to last. */
public final class BytesStream extends InputStream {
  private static final int BUFFER = 32 << 10;

  private final Bytes bytes;
  private long position;

  private BytesStream(Bytes bytes) {
    this.bytes = bytes;
  }

  /** Buffered, because ZipInputStream reads 512 bytes at a time. */
  public static InputStream open(Bytes bytes) {
    return new BufferedInputStream(new BytesStream(bytes), BUFFER);
  }

  @Override
  public int read() throws IOException {
    return position < bytes.size ? bytes.read(position++, 1)[0] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    int count = Math.min(length, available());
    bytes.read(position, into, offset, count);
    position += count;
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return (int) Math.min(bytes.size - position, Integer.MAX_VALUE);
  }
}
