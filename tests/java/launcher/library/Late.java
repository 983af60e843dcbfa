package library;

/** Used only by some runs, and the only user of the module {@code java.sql}. */
public final class Late {
  private Late() {}

  public static void use() {
    System.out.println(java.sql.JDBCType.CHAR);
  }
}
