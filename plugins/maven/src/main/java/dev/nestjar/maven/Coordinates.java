package dev.nestjar.maven;

import java.util.Objects;
import org.apache.maven.artifact.Artifact;

/** Names a dependency in the goal's configuration. Maven sets the fields. */
public final class Coordinates {
  private String groupId;
  private String artifactId;
  private String classifier;

  // A whole <dependency> may be pasted in. As in Spring Boot's plugin, these select nothing.
  private String version;
  private String type;
  private String scope;

  public Coordinates() {}

  Coordinates(String groupId, String artifactId) {
    this.groupId = groupId;
    this.artifactId = artifactId;
  }

  /** Maven calls this for the short form, {@code group:artifact[:classifier]}. */
  public void set(String text) {
    String[] parts = text.strip().split(":", 3);
    groupId = parts[0];
    artifactId = parts.length > 1 ? parts[1] : null;
    classifier = parts.length > 2 ? parts[2] : null;
  }

  boolean isComplete() {
    return groupId != null && artifactId != null;
  }

  boolean matches(Artifact artifact) {
    return artifact.getGroupId().equals(groupId)
        && artifact.getArtifactId().equals(artifactId)
        && (classifier == null || classifier.equals(artifact.getClassifier()));
  }

  @Override
  public String toString() {
    String rest = classifier == null ? "" : ":" + classifier;
    return Objects.toString(groupId, "") + ":" + Objects.toString(artifactId, "") + rest;
  }
}
