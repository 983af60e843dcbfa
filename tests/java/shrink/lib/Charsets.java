package lib;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.charset.spi.CharsetProvider;
import java.util.Collections;
import java.util.Iterator;

/** A provider that only the JDK asks for. */
public class Charsets extends CharsetProvider {
  @Override
  public Iterator<Charset> charsets() {
    return Collections.emptyIterator();
  }

  @Override
  public Charset charsetForName(String name) {
    return name.equals("library") ? StandardCharsets.US_ASCII : null;
  }
}
