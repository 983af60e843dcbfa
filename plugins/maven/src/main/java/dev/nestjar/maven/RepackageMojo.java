package dev.nestjar.maven;

import dev.nestjar.plugin.BuildCommand;
import dev.nestjar.plugin.PackagerArtifact;
import dev.nestjar.plugin.PackagingException;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProjectHelper;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/**
 * Packs the project's jar or war and its dependencies into one file that {@code java -jar} runs.
 */
@Mojo(
    name = "repackage",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class RepackageMojo extends DependencySelectingMojo {
  private final RepositorySystem repositories;
  private final MavenProjectHelper projectHelper;

  @Parameter(defaultValue = "${plugin.version}", readonly = true, required = true)
  private String pluginVersion;

  @Parameter(defaultValue = "${project.build.finalName}", readonly = true, required = true)
  private String finalName;

  /** Skips the goal. Where Spring Boot's plugin is declared too, it packages instead. */
  @Parameter(property = "nestjar.skip", defaultValue = "false")
  private boolean skip;

  /** A packager to run instead of this platform's artifact. */
  @Parameter(property = "nestjar.packager")
  private File packager;

  /** Where the archive goes. */
  @Parameter(defaultValue = "${project.build.directory}", required = true)
  private File outputDirectory;

  /**
   * Writes the archive beside the main artifact, under this classifier. If the build has attached
   * an artifact with this classifier, that one is repackaged.
   */
  @Parameter private String classifier;

  /** Whether the archive is what gets installed and deployed. */
  @Parameter(defaultValue = "true")
  private boolean attach;

  /** The main class. Without it, the manifest or a scan decides. */
  @Parameter(defaultValue = "${start-class}")
  private String mainClass;

  /** JAR, BOOT or WAR. Boot's ZIP and DIR mean the usual layout in properties mode. */
  @Parameter(property = "nestjar.layout")
  private String layout;

  /** The entry point: jar, war or properties. */
  @Parameter private String mode;

  /** Attributes to add to the manifest. */
  @Parameter private Map<String, String> manifestEntries = Map.of();

  /** JVM options that the launcher and an executable archive apply. */
  @Parameter private List<String> jvmArgs = List.of();

  /** How resource URLs are spelled: nested or classic. */
  @Parameter private String urls;

  /** Whether to prefix a shell script, so that the archive runs as a command. */
  @Parameter(defaultValue = "false")
  private boolean executable;

  /** Whether the loader takes the system class loader's place. */
  @Parameter(defaultValue = "true")
  private boolean systemLoader;

  /** A trace to embed, for preloading. */
  @Parameter(property = "nestjar.trace")
  private File trace;

  /** Libraries to download at first launch, each as URL#sha256=HEX. */
  @Parameter private List<String> remoteLibs = List.of();

  /** Whether to pack the jar modes, which list and extract layers. */
  @Parameter(defaultValue = "true")
  private boolean includeTools;

  /** The layer index: enabled, patterns (each NAME=GLOB) and layerOrder. */
  @Parameter private Layers layers = new Layers();

  /** The time of every entry, in ISO-8601 or seconds since 1970. */
  @Parameter(defaultValue = "${project.build.outputTimestamp}")
  private String outputTimestamp;

  /** More arguments for {@code packager build}, such as {@code --lib=FOLDER}. */
  @Parameter private List<String> arguments = List.of();

  @Inject
  public RepackageMojo(RepositorySystem repositories, MavenProjectHelper projectHelper) {
    this.repositories = repositories;
    this.projectHelper = projectHelper;
  }

  @Override
  public void execute() throws MojoFailureException {
    if (skip || project.getPackaging().equals("pom")) {
      getLog().info(skip ? "Skipped" : "Skipped: a pom project has no archive");
      return;
    }
    try {
      repackage(sourceArtifact());
    } catch (PackagingException e) {
      throw new MojoFailureException(e.getMessage(), e);
    }
  }

  private Artifact sourceArtifact() throws PackagingException {
    Artifact source =
        project.getAttachedArtifacts().stream()
            .filter(attached -> classifier != null && classifier.equals(attached.getClassifier()))
            .filter(attached -> attached.getType().equals(project.getArtifact().getType()))
            .findFirst()
            .orElse(project.getArtifact());
    if (source.getFile() == null || !source.getFile().isFile()) {
      throw new PackagingException(
          "There is no archive to repackage\nhint: run the `package` phase in the same build");
    }
    return source;
  }

  private void repackage(Artifact source) throws PackagingException {
    String extension = source.getArtifactHandler().getExtension();
    String suffix = (classifier == null ? "" : "-" + classifier) + "." + extension;
    File output = new File(outputDirectory, finalName + suffix);
    File input = Originals.plainInput(source.getFile());
    boolean isInPlace = normalized(output).equals(normalized(source.getFile()));
    boolean replacesInput = isInPlace && input.equals(source.getFile());
    BuildCommand command =
        command(replacesInput ? Originals.of(input) : input, output, extension.equals("war"));
    File binary = packager();
    File scratch = new File(project.getBuild().getDirectory(), "nestjar");

    outputDirectory.mkdirs();
    if (replacesInput) {
      Originals.setAside(input);
    }
    try {
      command.run(binary, project.getBasedir(), scratch, getLog()::info, getLog()::warn);
    } catch (PackagingException e) {
      if (replacesInput) {
        Originals.putBack(input, e);
      }
      throw e;
    }
    if (isInPlace) {
      // The jar plugin keeps a jar that is newer than its inputs, and would keep ours after a
      // switch
      // back to Boot. This input it writes anew.
      new File(project.getBuild().getDirectory(), "maven-archiver/pom.properties").delete();
    }

    if (!attach) {
      source.setFile(isInPlace ? Originals.of(output) : source.getFile());
    } else if (Objects.equals(classifier, source.getClassifier())) {
      source.setFile(output);
    } else {
      projectHelper.attachArtifact(project, source.getType(), classifier, output);
    }
  }

  private BuildCommand command(File input, File output, boolean isWarProject)
      throws PackagingException {
    boolean asksForProperties = "zip".equalsIgnoreCase(layout) || "dir".equalsIgnoreCase(layout);
    // By Maven's convention, a single character turns an inherited timestamp off.
    boolean hasTimestamp = outputTimestamp != null && outputTimestamp.length() > 1;
    BuildCommand command =
        new BuildCommand(input, output)
            .layout(asksForProperties ? null : layout, isWarProject, bootVersion())
            .choice("--mode", mode == null && asksForProperties ? "properties" : mode)
            .option("--main-class", mainClass)
            .repeated("--jvm-arg", jvmArgs)
            .choice("--urls", urls)
            .flag("--executable", executable)
            .flag("--no-system-loader", !systemLoader)
            .flag("--no-tools", !includeTools)
            .option("--trace", trace)
            .option("--timestamp", hasTimestamp ? outputTimestamp : null);
    manifestEntries.forEach(
        (key, value) -> command.option("--manifest", key + "=" + Objects.toString(value, "")));
    layers.addTo(command);
    addLibraries(command, isWarProject || "war".equalsIgnoreCase(layout));
    return command.repeated("--remote-lib", remoteLibs).verbatim(arguments);
  }

  private File packager() throws PackagingException {
    if (packager != null) {
      return packager;
    }
    PackagerArtifact wanted = PackagerArtifact.forThisMachine(pluginVersion);
    var artifact =
        new DefaultArtifact(
            PackagerArtifact.GROUP,
            PackagerArtifact.NAME,
            wanted.classifier(),
            PackagerArtifact.EXTENSION,
            wanted.version());
    var request = new ArtifactRequest(artifact, project.getRemotePluginRepositories(), null);
    try {
      var result = repositories.resolveArtifact(session.getRepositorySession(), request);
      return PackagerArtifact.makeExecutable(result.getArtifact().getFile());
    } catch (ArtifactResolutionException e) {
      throw new PackagingException(wanted.adviceWhenMissing("-D", e), e);
    }
  }

  private static Path normalized(File file) {
    return file.toPath().toAbsolutePath().normalize();
  }
}
