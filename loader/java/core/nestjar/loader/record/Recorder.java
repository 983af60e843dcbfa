package nestjar.loader.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import nestjar.loader.archive.TextFormat;
import nestjar.loader.classpath.JarElement;
import nestjar.loader.classpath.OpenElement;

/**
 * Appends what a run uses to a trace. Each line is written at once, so the trace is whole however
 * the run ends, and includes what shutdown hooks use.
 */
public final class Recorder {
  public static final String FORMAT = "nestjar-trace";

  /** Version 2 adds lines that only the JVM can supply, so the recorder has no need of it. */
  public static final int NEWEST_VERSION = 2;

  private static final String HEADER = FORMAT + " 1";

  private static final int LONGEST_LINE = 1 << 18;

  private final OutputStream out;
  private final Set<String> written = ConcurrentHashMap.newKeySet();

  /** The launcher learns them from the JVM, and saves the run some 25 ms by turning this off. */
  private final boolean findsModules;

  private volatile boolean failed;

  private Recorder(OutputStream out, boolean findsModules) {
    this.findsModules = findsModules;
    this.out = out;
  }

  public static Recorder open(File trace, boolean findsModules) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(trace, "rw")) {
      byte[] start = new byte[(int) Math.min(file.length(), 64)];
      file.readFully(start);
      if (start.length > 0 && !new String(start, UTF_8).contains(FORMAT)) {
        throw new IOException("it exists, and is not a trace");
      }
      if (!endsWithLine(file)) {
        finishLastLine(file);
      }
      Recorder recorder = new Recorder(new FileOutputStream(trace, true), findsModules);
      // Runs that start together may each write it, which readers allow.
      if (start.length == 0) {
        recorder.write(HEADER);
      }
      return recorder;
    } catch (IOException e) {
      throw new IOException("cannot record a trace in " + trace + ": " + e.getMessage(), e);
    }
  }

  private static boolean endsWithLine(RandomAccessFile file) throws IOException {
    long length = file.length();
    file.seek(Math.max(0, length - 1));
    return length == 0 || file.read() == '\n';
  }

  /**
   * Ends a last line that an editor left without its line end, or blanks one that a full disk cut
   * short. The file never shrinks, so what another run appends meanwhile is safe.
   */
  private static void finishLastLine(RandomAccessFile file) throws IOException {
    // Held until the file is closed. Every run that finds the line unfinished waits here.
    file.getChannel().lock();
    if (endsWithLine(file)) {
      return;
    }
    byte[] tail = new byte[(int) Math.min(file.length(), LONGEST_LINE)];
    long tailStart = file.length() - tail.length;
    file.seek(tailStart);
    file.readFully(tail);
    int start = tail.length;
    while (start > 0 && tail[start - 1] != '\n' && tail[start - 1] != '\r') {
      start--;
    }
    if (start > 0 && !isWhole(new String(tail, start, tail.length - start, UTF_8))) {
      file.seek(tailStart + start);
      file.write(" ".repeat(tail.length - start).getBytes(UTF_8));
    }
    file.write('\n');
  }

  /** Whether a line has all its fields, and ends in a whole character. */
  private static boolean isWhole(String line) {
    String[] fields = line.strip().split("\t");
    boolean hasSource = fields[0].equals("class") || fields[0].equals("resource");
    boolean isCutEscape = line.replace("\\\\", "").endsWith("\\");
    return fields.length >= (hasSource ? 3 : 2) && !isCutEscape && !line.endsWith("\uFFFD");
  }

  public void started(String mainClass) {
    write("start", mainClass);
    if (!findsModules) {
      return;
    }
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread("nestjar-recorder") {
              @Override
              public void run() {
                recordLoadedModules();
              }
            });
  }

  /** Records what is read through the element's URLs, which the class loader does not see. */
  public void observe(JarElement element) {
    element.jar.observe(
        new Consumer<>() {
          @Override
          public void accept(String name) {
            usedResource(name, element.name);
          }
        });
  }

  public void definedClass(String name, OpenElement element) {
    // An agent's jar is no part of the application, and has no name.
    if (element.name != null) {
      write("class", name, element.name);
    }
  }

  public void usedClass(Class<?> found) {
    if (found.getModule().isNamed() && written.add(found.getName())) {
      write("class", found.getName(), "jrt:/" + found.getModule().getName());
      usedModule(found.getModule());
    }
  }

  public void usedResource(String name, String element) {
    if (!name.isEmpty() && written.add(name + '\0' + element)) {
      write("resource", name, element);
    }
  }

  private void usedModule(Module module) {
    if (written.add('\0' + module.getName())) {
      write("module", module.getName());
    }
  }

  /** The JDK loads providers, such as those of TLS and locales, without asking our loader. */
  private void recordLoadedModules() {
    for (Package loaded : Package.getPackages()) {
      for (Module module : ModuleLayer.boot().modules()) {
        if (module.getPackages().contains(loaded.getName())) {
          usedModule(module);
        }
      }
    }
  }

  private void write(String keyword, String... fields) {
    try {
      if (!failed) {
        out.write(TextFormat.line(keyword, fields));
      }
    } catch (IOException fullDisk) {
      // The launcher records unasked, and that must never disturb the application.
      failed = true;
    }
  }
}
