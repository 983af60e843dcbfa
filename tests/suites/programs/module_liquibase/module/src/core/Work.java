package core;

import java.sql.DriverManager;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.ClassLoaderResourceAccessor;

@SuppressWarnings("deprecation")
public class Work {
  public static String run() throws Exception {
    try (var connection = DriverManager.getConnection("jdbc:h2:mem:")) {
      new Liquibase(
              "db/all.yaml", new ClassLoaderResourceAccessor(), new JdbcConnection(connection))
          .update("");
      var rows = connection.createStatement().executeQuery("select amount from stock");
      rows.next();
      return "stock " + rows.getInt(1);
    }
  }
}
