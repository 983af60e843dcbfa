package dev.nestjar.maven;

import java.io.File;
import java.util.List;
import java.util.Map;

/** The nested parameters of the {@code image} goal, with Jib's names. Maven sets the fields. */
public final class ImageParameters {
  private ImageParameters() {}

  /** The base image. */
  public static final class From {
    String image;
    Auth auth = new Auth();
    List<Platform> platforms = List.of();

    public From() {}
  }

  /** Where the image goes. */
  public static final class To {
    String image;
    Auth auth = new Auth();
    List<String> tags = List.of();

    public To() {}
  }

  /** A registry's login. */
  public static final class Auth {
    String username;
    String password;

    public Auth() {}
  }

  /** A system and processor to build for. */
  public static final class Platform {
    String os = "linux";
    String architecture = "amd64";

    public Platform() {}
  }

  /** How the application runs. */
  public static final class Container {
    List<String> jvmFlags = List.of();
    List<String> args = List.of();
    Map<String, String> environment = Map.of();
    Map<String, String> labels = Map.of();
    List<String> ports = List.of();
    List<String> writable = List.of();
    String user;
    String creationTime;

    public Container() {}
  }

  /** Folders to copy into the image. */
  public static final class ExtraDirectories {
    List<ExtraDirectory> paths = List.of();

    public ExtraDirectories() {}
  }

  /** One folder, and where its files go. */
  public static final class ExtraDirectory {
    File from;
    String into = "/";

    public ExtraDirectory() {}

    /** Maven calls this for the short form, which is the folder alone. */
    public void set(File folder) {
      from = folder;
    }
  }
}
