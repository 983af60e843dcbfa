package dev.nestjar.plugin;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The settings that both plugins offer for a container image, and the call of {@code packager
 * image} that they stand for. One that is null was not chosen.
 */
public final class ImageSettings {
  public String base;
  public Login baseLogin;
  public List<String> platforms = List.of();
  public String target;
  public Login targetLogin;
  public List<String> tags = List.of();

  public List<String> jvmFlags = List.of();
  public List<String> args = List.of();
  public Map<String, String> environment = Map.of();
  public Map<String, String> labels = Map.of();
  public List<String> ports = List.of();
  public String user;
  public List<String> writable = List.of();

  /** Each as {@code SOURCE:TARGET}. */
  public List<String> additions = List.of();

  public String timestamp;
  public String tune;
  public boolean pace = true;
  public boolean startupCache = true;

  /** The Java to make a trimmed runtime from, if the image is to have one. */
  public File runtimeFrom;

  public List<String> plainHttpRegistries = List.of();
  public Iterable<File> caCertificates = List.of();
  public List<String> arguments = List.of();

  public ImageSettings() {}

  /** A registry's user name and password. Either may be null. */
  public record Login(String username, String password) {
    @Override
    public String toString() {
      return "Login[" + username + "]";
    }
  }

  /** The host of a reference's registry, by Docker's rule, or null for a folder or a file. */
  public static String registryOf(String reference) {
    if (reference.startsWith("oci:") || reference.startsWith("tar:")) {
      return null;
    }
    String[] parts = reference.split("/", 2);
    return parts.length == 2 && parts[0].matches("localhost|.*[.:].*") ? parts[0] : "docker.io";
  }

  public void build(Packager packager, Path archive) throws PackagingException {
    require(base, "from.image", "the image to build on, such as eclipse-temurin:25-jre");
    require(target, "to.image", "a registry's reference, oci:FOLDER or tar:FILE");
    Arguments options =
        new Arguments()
            .verbatim(List.of(archive.toString()))
            .option("--base", base)
            .repeated("--to", targets())
            .repeated("--platform", platforms)
            .repeated("--jvm-arg", jvmFlags)
            .repeated("--arg", args)
            .pairs("--env", environment)
            .pairs("--label", labels)
            .repeated("--port", ports)
            .option("--user", user)
            .repeated("--writable", writable)
            .repeated("--add", additions)
            .option("--timestamp", timestamp)
            .choice("--tune", tune)
            .flag("--no-pace", !pace)
            .flag("--no-cache", !startupCache)
            .flag("--runtime", runtimeFrom != null)
            .option("--java", runtimeFrom)
            .repeated("--plain-http", plainHttpRegistries)
            .repeated("--ca-cert", caCertificates)
            .verbatim(arguments);
    // Logins stay out of the arguments, which are written to a file.
    Map<String, String> logins = new HashMap<>();
    logins.putAll(
        variables(baseLogin, "from.auth", "NESTJAR_BASE_USERNAME", "NESTJAR_BASE_PASSWORD"));
    logins.putAll(variables(targetLogin, "to.auth", "NESTJAR_TO_USERNAME", "NESTJAR_TO_PASSWORD"));
    packager.run("image", options.toList(), logins);
  }

  /** The target, and the same with each further tag. */
  private List<String> targets() throws PackagingException {
    if (target.startsWith("tar:") && !tags.isEmpty()) {
      throw new PackagingException("`to.tags` needs a registry or an oci: folder in `to.image`");
    }
    // A colon before the last slash belongs to a port, and the first one to `oci:`.
    int colon = target.lastIndexOf(':');
    int lastSeparator = Math.max(target.lastIndexOf('/'), target.lastIndexOf('\\'));
    boolean hasTag = colon > lastSeparator && !target.substring(0, colon).equals("oci");
    List<String> targets = new ArrayList<>(List.of(target));
    for (String tag : tags) {
      targets.add((hasTag ? target.substring(0, colon) : target) + ":" + tag);
    }
    return targets;
  }

  private static Map<String, String> variables(
      Login login, String setting, String usernameVariable, String passwordVariable)
      throws PackagingException {
    if (login == null || (login.username() == null && login.password() == null)) {
      return Map.of();
    }
    if (login.username() == null || login.password() == null) {
      throw new PackagingException("`" + setting + "` needs both a username and a password");
    }
    return Map.of(usernameVariable, login.username(), passwordVariable, login.password());
  }

  private static void require(String value, String setting, String meaning)
      throws PackagingException {
    if (value == null || value.isBlank()) {
      throw new PackagingException("`" + setting + "` is not set\nhint: set it to " + meaning);
    }
  }
}
