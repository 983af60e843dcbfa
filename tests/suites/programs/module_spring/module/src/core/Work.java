package core;

import java.util.TreeSet;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.stereotype.Service;

public class Work {
  public static String run() throws Exception {
    try (var context = new AnnotationConfigApplicationContext("core", "demo")) {
      return "components " + new TreeSet<>(context.getBeansWithAnnotation(Service.class).keySet());
    }
  }
}
