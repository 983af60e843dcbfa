package lib;

/** Loaded only by a name that the user gives. */
public class Plugin {
  @Override
  public String toString() {
    return new PluginHelper().toString();
  }
}

class PluginHelper {
  @Override
  public String toString() {
    return "plugged in";
  }
}
