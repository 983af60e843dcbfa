package image;

import java.util.prefs.Preferences;

/** Needs a module that the application does not. */
public final class AgentHelper {
  private AgentHelper() {}

  public static Preferences settings() {
    return Preferences.userRoot();
  }
}
