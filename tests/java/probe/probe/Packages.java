package probe;

import static probe.Say.check;

/** Package attributes and sealing. */
public class Packages {
  static void run() {
    check("application", "app 1.0 null null", () -> attributes("ownpack.Value"));
    check("application's section", "app 1.1 null null", () -> attributes("ownsect.Value"));
    check("library", "lib 2.0 Library spec", () -> attributes("libpack.Value"));
    check("library's section", "lib 2.1 Library spec", () -> attributes("libsect.Value"));
    check("no manifest", "null null null null", () -> attributes("nothing.Value"));
    check("defined", true, () -> Say.LOADER.getDefinedPackage("libpack") != null);

    check("sealed by its jar", true, () -> Class.forName("sealall.Value").getPackage().isSealed());
    check(
        "sealed to its jar",
        true,
        () -> {
          Class<?> type = Class.forName("sealall.Value");
          return type.getPackage().isSealed(Say.location(type));
        });
    check("same jar adds", "MARK", () -> Say.value("sealall.Other"));
    check("second jar adds", "throws SecurityException", () -> Class.forName("sealall.Added"));
    check(
        "unsealed by its section",
        "MARK MARK",
        () -> Say.value("sealnot.Value") + " " + Say.value("sealnot.Added"));
    check(
        "sealed by its section",
        true,
        () -> Class.forName("sealone.Value").getPackage().isSealed());
    check(
        "second jar adds to that",
        "throws SecurityException",
        () -> Class.forName("sealone.Added"));
    check("second jar comes first", "MARK", () -> Say.value("sealate.Added"));
    check("too late to seal", "throws SecurityException", () -> Class.forName("sealate.Value"));
    check(
        "sealed in the application",
        true,
        () -> Class.forName("ownsect.Value").getPackage().isSealed());
    check("library adds to that", "throws SecurityException", () -> Class.forName("ownsect.Added"));
  }

  private static String attributes(String className) throws ClassNotFoundException {
    Package found = Class.forName(className).getPackage();
    return found.getImplementationTitle()
        + " "
        + found.getImplementationVersion()
        + " "
        + found.getImplementationVendor()
        + " "
        + found.getSpecificationTitle();
  }
}
