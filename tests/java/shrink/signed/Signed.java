package signed;

public class Signed {
  @Override
  public String toString() {
    return getClass().getSigners().length + " signer";
  }
}

class Unused {}
