package probe;

import static probe.Say.LOADER;
import static probe.Say.line;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URLClassLoader;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.util.Collections;
import java.util.jar.Manifest;
import javax.tools.ToolProvider;

/** What a program can notice. Rust holds the flat and the packaged value of each line. */
public class Differences {
  /** An agent that looks for a library before main. */
  public static class OutEarly {
    public static void premain(String options) {
      boolean finds = ClassLoader.getSystemResource("lib.txt") != null;
      System.setProperty("probe.found", Boolean.toString(finds));
    }
  }

  /** An agent that uses its own copy of a library's class. */
  public static class OutCopy {
    public static void premain(String options) {
      new dep.Value().get();
    }
  }

  static class Copy {
    static void run() {
      line("copy", () -> Say.value("dep.Value"));
    }
  }

  static class Early {
    static void run() {
      line("found before main", () -> System.getProperty("probe.found"));
    }
  }

  static void run() {
    line(
        "java.lang is open",
        () -> Object.class.getModule().isOpen("java.lang", LOADER.getUnnamedModule()));
    line("a URLClassLoader", () -> LOADER instanceof URLClassLoader);
    line("loader's name", LOADER::getName);
    line(
        "class path elements",
        () -> System.getProperty("java.class.path").split(File.pathSeparator).length);
    line(
        "command names main",
        () -> System.getProperty("sun.java.command").startsWith("probe.Probes "));
    line(
        "main is the outermost frame",
        () -> {
          StackTraceElement[] frames = new Throwable().getStackTrace();
          return frames[frames.length - 1].getClassName().equals("probe.Probes");
        });
    line("code source", () -> Say.location(dep.Value.class).getProtocol());
    line("roots", () -> Collections.list(LOADER.getResources("")).size());
    line(
        "manifest's Start-Class",
        () ->
            new Manifest(LOADER.getResourceAsStream("META-INF/MANIFEST.MF"))
                .getMainAttributes()
                .getValue("Start-Class"));
    line(
        "isMultiRelease",
        () ->
            ((JarURLConnection) LOADER.getResource("versioned.txt").openConnection())
                .getJarFile()
                .isMultiRelease());
    line(
        "nested file system",
        () ->
            FileSystemProvider.installedProviders().stream()
                .anyMatch(provider -> provider.getScheme().equals("nested")));
    line("handler packages", () -> System.getProperty("java.protocol.handler.pkgs") != null);
    line("damaged entry", () -> Say.read(LOADER.getResource("damaged.txt")));
  }

  static class Compiling {
    static void run() throws Exception {
      Files.writeString(Path.of("User.java"), "class User { dep.Value value; }");
      line(
          "compiles against a library",
          () ->
              ToolProvider.getSystemJavaCompiler()
                      .run(null, null, new ByteArrayOutputStream(), "-proc:none", "User.java")
                  == 0);
    }
  }

  static class AsPath {
    static void run() {
      line(
          "resource as a path",
          () -> {
            try {
              return Files.readString(Paths.of(LOADER.getResource("lib.txt")));
            } catch (IOException | FileSystemNotFoundException | IllegalArgumentException e) {
              return "fails";
            }
          });
    }
  }

  static class OwnSigners {
    static void run() {
      line("application is signed", () -> Say.class.getSigners() != null);
    }
  }
}
