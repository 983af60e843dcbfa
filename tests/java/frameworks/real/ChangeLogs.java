package real;

import java.sql.DriverManager;
import java.util.List;
import java.util.logging.LogManager;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.integration.spring.SpringResourceAccessor;
import liquibase.resource.ClassLoaderResourceAccessor;
import liquibase.resource.ResourceAccessor;
import org.springframework.core.io.DefaultResourceLoader;
import probe.Say;

/** Liquibase includes a whole folder, by its own means and by Spring's. */
public final class ChangeLogs {
  private ChangeLogs() {}

  public static void main(String[] args) {
    LogManager.getLogManager().reset();
    Say.check(
        "through Spring",
        "[lib, own]",
        () -> changeSets(new SpringResourceAccessor(new DefaultResourceLoader())));
    Say.line("by itself", () -> changeSets(new ClassLoaderResourceAccessor()));
  }

  private static List<String> changeSets(ResourceAccessor files) throws Exception {
    var connection = new JdbcConnection(DriverManager.getConnection("jdbc:h2:mem:"));
    try (var liquibase = new Liquibase("changelog.xml", files, connection)) {
      return liquibase.getDatabaseChangeLog().getChangeSets().stream()
          .map(change -> change.getId())
          .toList();
    }
  }
}
