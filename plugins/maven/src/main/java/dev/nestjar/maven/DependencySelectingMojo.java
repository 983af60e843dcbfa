package dev.nestjar.maven;

import dev.nestjar.plugin.BuildCommand;
import dev.nestjar.plugin.PackagingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Decides which of the project's dependencies are packed, and under what names. */
public abstract class DependencySelectingMojo extends AbstractMojo {
  private static final String BOOT_GROUP = "org.springframework.boot";
  private static final Coordinates BOOT = new Coordinates(BOOT_GROUP, "spring-boot");
  private static final Coordinates DEVTOOLS = new Coordinates(BOOT_GROUP, "spring-boot-devtools");
  private static final Coordinates COMPOSE =
      new Coordinates(BOOT_GROUP, "spring-boot-docker-compose");

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

  /** If given, only these dependencies are packed. */
  @Parameter(property = "nestjar.includes")
  private List<Coordinates> includes = List.of();

  /** Dependencies to leave out. Their own dependencies stay. */
  @Parameter(property = "nestjar.excludes")
  private List<Coordinates> excludes = List.of();

  /** Groups to leave out, separated by commas. */
  @Parameter(property = "nestjar.excludeGroupIds", defaultValue = "")
  private String excludeGroupIds = "";

  /** Whether to leave out Spring Boot's developer tools. */
  @Parameter(property = "nestjar.excludeDevtools", defaultValue = "true")
  private boolean excludeDevtools;

  /** Whether to leave out Spring Boot's Docker Compose support. */
  @Parameter(property = "nestjar.excludeDockerCompose", defaultValue = "true")
  private boolean excludeDockerCompose;

  /** Whether to pack dependencies of system scope. */
  @Parameter(defaultValue = "false")
  private boolean includeSystemScope;

  /** Whether to pack optional dependencies. */
  @Parameter(defaultValue = "false")
  private boolean includeOptional;

  /** Dependencies that only work from a real file. */
  @Parameter private List<Coordinates> requiresUnpack = List.of();

  DependencySelectingMojo() {}

  /** The version of Spring Boot that the project depends on, or null. */
  String bootVersion() {
    return classPath().stream()
        .filter(BOOT::matches)
        .map(Artifact::getBaseVersion)
        .findFirst()
        .orElse(null);
  }

  void addLibraries(BuildCommand command, boolean isWar) throws PackagingException {
    requireComplete("includes", includes);
    requireComplete("excludes", excludes);
    requireComplete("requiresUnpack", requiresUnpack);

    List<Artifact> packed = new ArrayList<>();
    for (Artifact artifact : classPath()) {
      if (isPacked(artifact)) {
        packed.add(artifact);
      } else if (isWar && artifact.getFile().isFile()) {
        // The war plugin may have put it in already.
        command.option("--exclude-lib", artifact.getFile());
      }
    }
    Map<Artifact, String> names = namesOf(packed);
    Set<String> modules =
        session.getAllProjects().stream()
            .map(module -> module.getGroupId() + ":" + module.getArtifactId())
            .collect(Collectors.toSet());
    for (Artifact artifact : packed) {
      if (artifact.getFile().isDirectory()) {
        throw new PackagingException(
            artifact + " is not packaged yet\nhint: run the `package` phase");
      }
      String name = names.get(artifact);
      command.option(isWar && isProvided(artifact) ? "--provided" : "--lib", artifact.getFile());
      if (!name.equals(artifact.getFile().getName())) {
        command.option("--lib-name", artifact.getFile() + "=" + name);
      }
      if (modules.contains(artifact.getGroupId() + ":" + artifact.getArtifactId())) {
        command.option("--project-lib", artifact.getFile());
      }
      if (isAmong(requiresUnpack, artifact)) {
        command.option("--unpack", "**/" + name.replaceAll("[*?\\[\\]{}]", "[$0]"));
      }
    }
  }

  private List<Artifact> classPath() {
    return project.getArtifacts().stream()
        .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
        // An earlier goal of the same build can leave test dependencies resolved.
        .filter(artifact -> !Artifact.SCOPE_TEST.equals(artifact.getScope()))
        .toList();
  }

  private boolean isPacked(Artifact artifact) {
    boolean isExcluded =
        isAmong(excludes, artifact)
            || List.of(excludeGroupIds.strip().split("\\s*,\\s*")).contains(artifact.getGroupId())
            || (excludeDevtools && DEVTOOLS.matches(artifact))
            || (excludeDockerCompose && COMPOSE.matches(artifact))
            || (!includeSystemScope && Artifact.SCOPE_SYSTEM.equals(artifact.getScope()))
            || (!includeOptional && artifact.isOptional());
    return !isExcluded && (includes.isEmpty() || isAmong(includes, artifact));
  }

  private static boolean isProvided(Artifact artifact) {
    return List.of(Artifact.SCOPE_PROVIDED, Artifact.SCOPE_SYSTEM).contains(artifact.getScope());
  }

  private static boolean isAmong(List<Coordinates> list, Artifact artifact) {
    return list.stream().anyMatch(coordinates -> coordinates.matches(artifact));
  }

  private static void requireComplete(String parameter, List<Coordinates> list)
      throws PackagingException {
    for (Coordinates coordinates : list) {
      if (!coordinates.isComplete()) {
        throw new PackagingException(
            "`" + coordinates + "` in <" + parameter + "> needs both a groupId and an artifactId");
      }
    }
  }

  /** Names as in a repository, with the group in front of those that would clash. */
  private static Map<Artifact, String> namesOf(List<Artifact> artifacts) {
    Map<Artifact, String> names = new HashMap<>();
    artifacts.stream()
        .collect(Collectors.groupingBy(DependencySelectingMojo::fileName))
        .forEach(
            (name, sharers) -> {
              for (Artifact artifact : sharers) {
                names.put(
                    artifact, sharers.size() == 1 ? name : artifact.getGroupId() + "-" + name);
              }
            });
    return names;
  }

  private static String fileName(Artifact artifact) {
    String classifier = artifact.hasClassifier() ? "-" + artifact.getClassifier() : "";
    return artifact.getArtifactId()
        + "-"
        + artifact.getBaseVersion()
        + classifier
        + "."
        + artifact.getArtifactHandler().getExtension();
  }
}
