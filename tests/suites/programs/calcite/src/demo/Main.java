package demo;

import java.sql.DriverManager;

public class Main {
  public static void main(String[] arguments) throws Exception {
    try (var connection = DriverManager.getConnection("jdbc:calcite:");
        var rows =
            connection
                .createStatement()
                .executeQuery("select sum(n) from (values (2), (3)) as t(n)")) {
      rows.next();
      System.out.println("total " + rows.getInt(1));
    }
  }
}
