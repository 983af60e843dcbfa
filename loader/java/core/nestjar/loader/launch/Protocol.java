package nestjar.loader.launch;

/**
 * The system properties and files by which the launcher, or a user, steers the loader. The other
 * side is loader/src/protocol.rs, and docs/internals/protocol.md explains each. The constants are
 * copied into their users by the compiler, so a launch never loads this class.
 */
public final class Protocol {
  public static final String STARTED_ON = "nestjar.startedOn";
  public static final String ARCHIVE = "nestjar.application";
  public static final String EXTERNAL_INDEX = "nestjar.externalIndex";
  public static final String CLASS_PATH = "nestjar.shownClassPath";
  public static final String MAIN = "nestjar.main";
  public static final String UNPACK = "nestjar.unpack";
  public static final String TRACE = "nestjar.trace";
  public static final String TRACE_MODULES = "nestjar.traceModules";
  public static final String CLASS_STORE = "nestjar.classes";
  public static final String PRELOAD = "nestjar.preload";
  public static final String PACE = "nestjar.pace";
  public static final String SYSTEM_LOADER = "nestjar.systemLoader";

  public static final String CLASS_STORE_FILE = "classes.jar";
  public static final String MISSED_CLASSES_FILE = "missed";
  public static final String REPLAYED_LIST_FILE = "replayed-list";

  private Protocol() {}
}
