package cached;

/** A {@link Reader} that touches no library until its input ends. */
public final class Late {
  private Late() {}

  public static void main(String[] args) throws Exception {
    System.out.println("waiting");
    System.in.readAllBytes();
    Reader.main(args);
  }
}
