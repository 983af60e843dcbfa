package example.properties;

import de.vandermeer.asciitable.AsciiTable;
import de.vandermeer.asciitable.CWC_LongestLine;
import de.vandermeer.asciithemes.a7.A7_Grids;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Prints the result of a query. Neither the driver nor the database's address is packaged. */
public final class Query {
  private Query() {}

  public static void main(String[] args) throws IOException, SQLException {
    Properties settings = new Properties();
    try (InputStream file = Query.class.getResourceAsStream("/database.properties")) {
      if (file == null || args.length != 1) {
        System.err.println("usage: query SQL, with a driver and database.properties in database/");
        System.exit(2);
      }
      settings.load(file);
    }
    String url = (String) settings.remove("url");
    try (Connection connection = DriverManager.getConnection(url, settings);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(args[0])) {
      System.out.println(table(rows));
    }
  }

  private static String table(ResultSet rows) throws SQLException {
    AsciiTable table = new AsciiTable();
    table.getContext().setGrid(A7_Grids.minusBarPlus());
    table.getRenderer().setCWC(new CWC_LongestLine());
    table.addRule();
    while (rows.next()) {
      List<String> cells = new ArrayList<>();
      for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
        cells.add(String.valueOf(rows.getObject(column)));
      }
      table.addRow(cells);
      table.addRule();
    }
    return table.render();
  }
}
