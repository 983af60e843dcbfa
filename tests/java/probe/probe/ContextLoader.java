package probe;

import static probe.Say.check;

/** What still holds when the application's loader is only the context loader. */
public class ContextLoader {
  static void run() {
    check(
        "is the context loader",
        true,
        () -> Thread.currentThread().getContextClassLoader() == Say.LOADER);
    check("services", "[application, library]", SystemLoader::services);
    Say.line("is the system loader", () -> ClassLoader.getSystemClassLoader() == Say.LOADER);
  }
}
