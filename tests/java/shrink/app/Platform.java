package app;

import java.nio.charset.Charset;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.sql.JDBCType;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Uses parts of the JDK that no class file names. The first argument is a class to load. */
public class Platform {
  public static void main(String[] args) throws Exception {
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init((KeyStore) null);
    X509TrustManager roots = (X509TrustManager) trust.getTrustManagers()[0];
    System.out.println(roots.getAcceptedIssuers().length + " roots");
    System.out.println(KeyPairGenerator.getInstance("X25519").generateKeyPair() != null);
    System.out.println(Month.OCTOBER.getDisplayName(TextStyle.FULL, Locale.GERMANY));
    System.out.println(Charset.forName("IBM037"));
    System.out.println(RandomGenerator.getDefault().nextInt(1));
    System.out.println(JDBCType.BLOB);
    System.out.println(Class.forName(args[0]).getModule());
    System.out.println(System.getProperty("packaged") + " " + System.getProperty("given"));
    System.out.println(List.of(args));
  }
}
