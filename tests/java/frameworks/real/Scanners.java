package real;

import static probe.Say.check;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.github.classgraph.ClassGraph;
import io.github.classgraph.ScanResult;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import probe.Say;

/** Frameworks that scan the class path. The application and a library each hold half the finds. */
public final class Scanners {
  private static final String CLASSES = "[LibPart, LibRow, OwnPart, OwnRow]";

  private Scanners() {}

  public static void main(String[] args) {
    LogManager.getLogManager().reset();
    check("Spring components", "[libPart, ownPart]", Scanners::components);
    check("Spring pattern", "[lib, own]", () -> matches("classpath*:scanned/**/*.txt"));
    check("Spring pattern in one root", "[own]", () -> matches("classpath:scanned/own/*.txt"));
    check("Spring pattern at the root", "[lib, own]", () -> matches("classpath*:*.root"));
    check("ClassGraph", CLASSES + " [lib, own]", Scanners::classGraph);
    check(
        "ArchUnit",
        CLASSES,
        () ->
            new ClassFileImporter()
                .importPackages("scanned").stream()
                    .map(type -> type.getSimpleName())
                    .sorted()
                    .toList());
    check("Hibernate in the application", "[OwnRow]", () -> entities("own"));
    check("Hibernate in a library", "[LibRow]", () -> entities("lib"));
    check(
        "Flyway",
        "[own, lib]",
        () ->
            Flyway.configure()
                .dataSource("jdbc:h2:mem:flyway", "", "")
                .load()
                .migrate()
                .migrations
                .stream()
                .map(done -> done.description)
                .toList());
  }

  private static List<String> components() {
    try (var context = new AnnotationConfigApplicationContext("scanned")) {
      return Stream.of(context.getBeanDefinitionNames())
          .filter(name -> name.endsWith("Part"))
          .sorted()
          .toList();
    }
  }

  private static List<String> matches(String pattern) throws Exception {
    List<String> contents = new ArrayList<>();
    for (Resource resource : new PathMatchingResourcePatternResolver().getResources(pattern)) {
      boolean isWhole =
          resource.isReadable() && resource.contentLength() == 3 && resource.lastModified() > 0;
      contents.add(isWhole ? Say.read(resource.getInputStream()) : resource.toString());
    }
    return contents.stream().sorted().toList();
  }

  private static String classGraph() throws Exception {
    try (ScanResult scan = new ClassGraph().enableClassInfo().acceptPackages("scanned").scan()) {
      List<String> contents = new ArrayList<>();
      for (var resource : scan.getResourcesWithExtension("txt")) {
        contents.add(resource.getContentAsString());
      }
      return scan.getAllClasses().loadClasses().stream().map(Class::getSimpleName).sorted().toList()
          + " "
          + contents.stream().sorted().toList();
    }
  }

  private static List<String> entities(String unit) {
    try (EntityManagerFactory factory = Persistence.createEntityManagerFactory(unit)) {
      return factory.getMetamodel().getEntities().stream().map(entity -> entity.getName()).toList();
    }
  }
}
