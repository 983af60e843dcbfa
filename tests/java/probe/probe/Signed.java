package probe;

import static probe.Say.LOADER;
import static probe.Say.check;

import java.net.JarURLConnection;
import java.security.CodeSource;
import java.security.cert.X509Certificate;
import java.util.jar.JarEntry;

/** A signed library in which some entries were changed or added after signing. */
public class Signed {
  static void run() {
    check(
        "class read as a resource first",
        true,
        () -> Say.readAll("signed1/Value.class").size() == 1);
    check("intact class", "MARK", () -> Say.value("signed1.Value"));
    check(
        "class's signers", "CN=Probe", () -> subject(Class.forName("signed1.Value").getSigners()));
    check(
        "code source",
        "CN=Probe 1",
        () -> {
          CodeSource source = Class.forName("signed1.Value").getProtectionDomain().getCodeSource();
          return subject(source.getCertificates()) + " " + source.getCodeSigners().length;
        });
    check("intact resource", "signed", () -> Say.read(LOADER.getResourceAsStream("intact.txt")));
    check(
        "entry's signers",
        "CN=Probe 1",
        () -> {
          JarURLConnection connection =
              (JarURLConnection) LOADER.getResource("intact.txt").openConnection();
          Say.read(connection.getInputStream());
          JarEntry entry = connection.getJarEntry();
          return subject(connection.getCertificates()) + " " + entry.getCodeSigners().length;
        });
    check(
        "versioned class",
        "v017 CN=Probe",
        () ->
            Say.value("signed3.Value")
                + " "
                + subject(Class.forName("signed3.Value").getSigners()));
    check("changed class", "throws SecurityException", () -> Say.value("signed1.Other"));
    check("changed class, again", "throws SecurityException", () -> Say.value("signed1.Other"));
    check(
        "changed resource",
        "throws SecurityException",
        () -> Say.read(LOADER.getResourceAsStream("changed.txt")));
    check(
        "changed resource by URL",
        "throws SecurityException",
        () -> Say.read(LOADER.getResource("changed.txt")));
    check(
        "added to a signed package", "throws SecurityException", () -> Say.value("signed1.Added"));
    check("added in a new package", null, () -> Class.forName("signed2.Added").getSigners());
    check("changed manifest", "throws SecurityException", () -> Say.value("signed4.Value"));
    check("unsigned library", null, dep.Value.class::getSigners);
  }

  static String subject(Object[] certificates) {
    return ((X509Certificate) certificates[0]).getSubjectX500Principal().getName();
  }
}
