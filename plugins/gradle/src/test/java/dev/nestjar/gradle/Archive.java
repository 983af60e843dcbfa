package dev.nestjar.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** A file that a build under test wrote. */
record Archive(Path path) {
  private static final String JAVA = System.getProperty("java.home") + "/bin/java";

  List<JarEntry> entries() throws IOException {
    try (JarFile jar = new JarFile(path.toFile())) {
      return jar.stream().toList();
    }
  }

  boolean has(String name) throws IOException {
    return entries().stream().anyMatch(entry -> entry.getName().equals(name));
  }

  String text(String name) throws IOException {
    try (JarFile jar = new JarFile(path.toFile())) {
      return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
    }
  }

  String attribute(String name) throws IOException {
    try (JarFile jar = new JarFile(path.toFile())) {
      return jar.getManifest().getMainAttributes().getValue(name);
    }
  }

  List<String> libraries() throws IOException {
    return entries().stream().map(JarEntry::getName).filter(name -> name.endsWith(".jar")).toList();
  }

  String runWithJava(String... options) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(JAVA, "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(options));
    command.addAll(List.of("-jar", path.toString()));
    return outputOf(command);
  }

  String runAsCommand() throws IOException, InterruptedException {
    return outputOf(List.of(path.toString()));
  }

  private static String outputOf(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }
}
