package dev.nestjar.maven;

import dev.nestjar.plugin.BuildCommand;
import java.util.List;

/** The goal's {@code layers} parameter. Maven sets the fields. */
public final class Layers {
  private boolean enabled = true;
  private List<String> patterns = List.of();
  private List<String> layerOrder = List.of();

  public Layers() {}

  void addTo(BuildCommand command) {
    command.layers(enabled, patterns, layerOrder);
  }
}
