package dev.nestjar.gradle;

import dev.nestjar.plugin.PackagerArtifact;
import java.io.File;
import java.util.concurrent.Callable;
import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.artifacts.ResolveException;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.BasePlugin;
import org.gradle.api.plugins.JavaApplication;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.WarPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.Jar;

/** Makes {@code assemble} run {@code nestJar}, or {@code nestWar} beside the war plugin. */
public final class NestjarPlugin implements Plugin<Project> {
  public NestjarPlugin() {}

  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(JavaPlugin.class);
    project
        .getTasks()
        .withType(NestArchive.class)
        .configureEach(task -> setDefaults(project, task));
    addJar(project);
    project.getPluginManager().withPlugin("war", plugin -> addWar(project));

    Callable<String> archive =
        () -> project.getPlugins().hasPlugin(WarPlugin.class) ? "nestWar" : "nestJar";
    project.getTasks().named(BasePlugin.ASSEMBLE_TASK_NAME, task -> task.dependsOn(archive));
  }

  private static void addJar(Project project) {
    BootTask boot = new BootTask(project, "bootJar");
    TaskProvider<NestJar> nestJar =
        project
            .getTasks()
            .register(
                "nestJar",
                NestJar.class,
                task -> task.classpath(boot.classPathOr(() -> runtimeClassPath(project))));
    replace(project, nestJar, JavaPlugin.JAR_TASK_NAME, boot);
  }

  private static void addWar(Project project) {
    BootTask boot = new BootTask(project, "bootWar");
    FileCollection provided =
        project.getConfigurations().getByName(WarPlugin.PROVIDED_RUNTIME_CONFIGURATION_NAME);
    TaskProvider<NestWar> nestWar =
        project
            .getTasks()
            .register(
                "nestWar",
                NestWar.class,
                task -> {
                  task.setClasspath(
                      boot.classPathOr(() -> runtimeClassPath(project).minus(provided)));
                  task.getProvidedClasspath().from(provided);
                });
    replace(project, nestWar, WarPlugin.WAR_TASK_NAME, boot);
  }

  /** Makes our archive the project's main one, with the settings of the tasks that it replaces. */
  private static <T extends Jar & NestArchive> void replace(
      Project project, TaskProvider<T> ours, String plainName, BootTask boot) {
    Object skip = project.findProperty("nestjar.skip");
    if (skip != null && !skip.toString().strip().equalsIgnoreCase("false")) {
      ours.configure(task -> task.setEnabled(false));
      return;
    }
    TaskProvider<Jar> plain = project.getTasks().named(plainName, Jar.class);
    plain.configure(task -> task.getArchiveClassifier().convention("plain"));

    // Only then is it known which plugins are applied, whatever their order.
    project.afterEvaluate(
        evaluated -> {
          ours.configure(
              task -> {
                task.getMainClass().convention(applicationMainClass(project));
                boot.lendSettingsTo(task);
                Manifests.inherit(task, plain.get());
                Manifests.addDefaults(task, project);
                if (Manifests.hasStartClass(task)) {
                  task.getMainClass().unsetConvention();
                }
              });
          boot.giveWayTo(ours);
        });
  }

  private static void setDefaults(Project project, NestArchive task) {
    task.setGroup(BasePlugin.BUILD_GROUP);
    task.setDescription("Packs the application and its dependencies into one file that runs.");
    task.getPackager()
        .convention(project.getLayout().file(project.provider(() -> packager(project))));
    task.getProjectLibraries().from(projectLibraries(project));
    task.getWorkingDirectory().convention(project.getLayout().getProjectDirectory());
    task.getOutputTimestamp()
        .convention(
            project
                .getProviders()
                .environmentVariable("SOURCE_DATE_EPOCH")
                .filter(seconds -> !seconds.isEmpty()));
    task.getExecutable().convention(false);
    task.getSystemLoader().convention(true);
    task.getIncludeTools().convention(true);
    task.getLayered().getEnabled().convention(true);
  }

  private static File packager(Project project) {
    Object chosen = project.findProperty("nestjar.packager");
    if (chosen != null) {
      return project.getRootDir().toPath().resolve(chosen.toString()).toFile();
    }
    PackagerArtifact wanted =
        PackagerArtifact.forThisMachine(
            NestjarPlugin.class.getPackage().getImplementationVersion());
    Dependency dependency = project.getDependencies().create(wanted.notation());
    try {
      return PackagerArtifact.makeExecutable(
          project.getConfigurations().detachedConfiguration(dependency).getSingleFile());
    } catch (ResolveException e) {
      // Given the cause itself, Gradle would print that alone.
      throw new GradleException(wanted.adviceWhenMissing("-P", e.getCause()));
    }
  }

  private static FileCollection runtimeClassPath(Project project) {
    SourceSetContainer sourceSets = project.getExtensions().getByType(SourceSetContainer.class);
    return sourceSets.getByName(SourceSet.MAIN_SOURCE_SET_NAME).getRuntimeClasspath();
  }

  private static FileCollection projectLibraries(Project project) {
    return project
        .getConfigurations()
        .getByName(JavaPlugin.RUNTIME_CLASSPATH_CONFIGURATION_NAME)
        .getIncoming()
        .artifactView(view -> view.componentFilter(id -> id instanceof ProjectComponentIdentifier))
        .getFiles();
  }

  private static Provider<String> applicationMainClass(Project project) {
    JavaApplication application = project.getExtensions().findByType(JavaApplication.class);
    return application == null ? project.provider(() -> null) : application.getMainClass();
  }
}
