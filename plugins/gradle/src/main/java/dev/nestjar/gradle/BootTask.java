package dev.nestjar.gradle;

import java.util.concurrent.Callable;
import org.gradle.api.Project;
import org.gradle.api.plugins.BasePluginExtension;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.Jar;

/** Spring Boot's {@code bootJar} or {@code bootWar}, if its plugin is applied. It is not linked. */
record BootTask(Project project, String name) {
  /** Boot's class path has its AOT output, and lacks what is for development only. */
  Callable<Object> classPathOr(Callable<Object> usual) {
    return () -> exists() ? task().get().property("classpath") : usual.call();
  }

  <T extends Jar & NestArchive> void lendSettingsTo(T ours) {
    if (!exists()) {
      return;
    }
    Jar boot = task().get();
    ours.getMainClass()
        .convention(((Provider<?>) boot.property("mainClass")).map(Object::toString));
    ours.getDestinationDirectory().convention(boot.getDestinationDirectory());
    if (hasUsualName(ours)) {
      ours.getArchiveFileName().convention(boot.getArchiveFileName());
    }
    Manifests.inherit(ours, boot);
    if (Manifests.namesPropertiesLauncher(boot)) {
      ours.getMode().convention("properties");
    }
  }

  /** Boot's task stays as another name for ours, so scripts and tasks that use it keep working. */
  void giveWayTo(TaskProvider<? extends Jar> ours) {
    if (!exists()) {
      return;
    }
    task()
        .configure(
            boot -> {
              boot.setEnabled(false);
              boot.dependsOn(ours);
            });
  }

  private boolean hasUsualName(Jar ours) {
    String base =
        project.getExtensions().getByType(BasePluginExtension.class).getArchivesName().get();
    return ours.getArchiveBaseName().get().equals(base)
        && ours.getArchiveClassifier().getOrElse("").isEmpty();
  }

  private boolean exists() {
    return project.getPluginManager().hasPlugin("org.springframework.boot");
  }

  private TaskProvider<Jar> task() {
    return project.getTasks().named(name, Jar.class);
  }
}
