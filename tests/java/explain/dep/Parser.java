package dep;

/** Tests rename {@code parse} to make another version of it. */
public class Parser extends Base {
  public static final int LIMIT = 1;

  public static String[] parse(String text, long limit) {
    return new String[0];
  }

  public void parse() {}
}

class Base {
  protected void reset() {}
}
