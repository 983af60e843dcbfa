package nestjar.loader.tools;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import nestjar.loader.archive.Application;
import nestjar.loader.archive.Descriptor;
import nestjar.loader.jar.Aside;

/**
 * Finds the files of an archive that are the application's own, under the names that an ordinary
 * jar gives them. It knows no layout: the descriptor and the manifest say where things are.
 */
final class ApplicationFiles {
  /** The attributes by which a manifest names the folders and indexes of its layout. */
  static final List<String> LOCATIONS =
      List.of(
          "Spring-Boot-Classes",
          "Spring-Boot-Lib",
          "Spring-Boot-Classpath-Index",
          Archive.LAYER_INDEX);

  /** Either loader, and what is packed for its sake. */
  private static final Pattern LOADER =
      Pattern.compile(
          "(.*/)?nestjar/loader/.*|org/springframework/boot/loader/.*|.*/tomcat-web\\.xml"
              + "|META-INF/services/java\\.nio\\.file\\.spi\\.FileSystemProvider");

  private ApplicationFiles() {}

  /** By name. Of two files with one name, that of the earlier element is kept. */
  static Map<String, Item> of(Archive archive) throws IOException {
    Map<String, Item> files = new LinkedHashMap<>();
    for (Descriptor.Element element : archive.application.elements()) {
      switch (element.kind()) {
        case ROOT -> rootFiles(archive).forEach(item -> add(item, files));
        case CLASSES -> addFolder(archive, element.location(), files);
        case APPLICATION -> {
          addFolder(archive, Aside.FOLDER, files);
          archive.items.values().stream()
              .filter(item -> item.path().equals(Aside.servedName(item.path())))
              .forEach(item -> add(item, files));
        }
        default -> {}
      }
    }
    if (archive.application.descriptor.layout() == Descriptor.Layout.WAR) {
      for (Item item : rootFiles(archive)) {
        if (!item.path().startsWith("META-INF/")) {
          add(item.at("META-INF/resources/" + item.path()), files);
        }
      }
    }
    return files;
  }

  /** Those that belong neither to a loader nor to another element. */
  private static List<Item> rootFiles(Archive archive) throws IOException {
    Application application = archive.application;
    Set<String> takenFiles = new HashSet<>();
    List<String> takenFolders = new ArrayList<>(application.descriptor.libraryFolders());
    takenFolders.add(Application.FOLDER);
    List<String> locations = new ArrayList<>();
    LOCATIONS.forEach(attribute -> locations.add(application.attribute(attribute)));
    application.elements().forEach(element -> locations.add(element.location()));
    for (String location : locations) {
      if (location != null) {
        (location.endsWith("/") ? takenFolders : takenFiles).add(location);
      }
    }
    return archive.items.values().stream()
        .filter(item -> !item.isFolder() && !takenFiles.contains(item.path()))
        .filter(item -> takenFolders.stream().noneMatch(item.path()::startsWith))
        .filter(item -> !LOADER.matcher(item.path()).matches())
        .toList();
  }

  private static void addFolder(Archive archive, String folder, Map<String, Item> files) {
    for (Item item : archive.items.values()) {
      if (item.path().startsWith(folder) && !item.path().equals(folder)) {
        add(item.at(item.path().substring(folder.length())), files);
      }
    }
  }

  /** The archive has the services folder on the loader's account. A file in it brings it back. */
  private static void add(Item item, Map<String, Item> files) {
    if (!item.path().equals("META-INF/services/")) {
      files.putIfAbsent(item.path(), item);
    }
  }
}
