package dev.nestjar.gradle;

import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;

/** An archive's layer index. */
public interface Layered {
  @Input
  Property<Boolean> getEnabled();

  /** Custom layers, each as {@code NAME=GLOB}. The first that matches an entry's path wins. */
  @Input
  ListProperty<String> getPatterns();

  @Input
  ListProperty<String> getLayerOrder();

  default void intoLayer(String layer, String... globs) {
    for (String glob : globs) {
      getPatterns().add(layer + "=" + glob);
    }
  }
}
