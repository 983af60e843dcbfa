package example.spark;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Sums the numbers below 1,000 by their remainder of three, in a Spark on this machine alone. Given
 * a number of rows, it runs a longer job over that many.
 */
public final class Query {
  private static final String SQL =
      "SELECT id % 3 AS remainder, sum(id) AS total FROM range(1000) GROUP BY 1 ORDER BY 1";
  private static final String JOB =
      "SELECT count(*), max(total) FROM (SELECT substr(md5(string(id)), 1, 4), sum(id) AS total"
          + " FROM range(:rows) GROUP BY 1)";

  private Query() {}

  public static void main(String[] args) {
    SparkSession spark =
        SparkSession.builder()
            .appName("query")
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 1)
            .getOrCreate();
    try {
      String sql = args.length == 0 ? SQL : JOB.replace(":rows", Long.valueOf(args[0]).toString());
      for (Row row : spark.sql(sql).collectAsList()) {
        System.out.println(row.mkString(" "));
      }
    } finally {
      spark.stop();
    }
  }
}
