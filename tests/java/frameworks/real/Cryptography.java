package real;

import static probe.Say.check;

import java.security.Security;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/** Bouncy Castle is a signed, multi-release jar with a security provider in it. */
public final class Cryptography {
  private Cryptography() {}

  public static void main(String[] args) {
    check(
        "signed by its makers",
        true,
        () ->
            ((X509Certificate) BouncyCastleProvider.class.getSigners()[0])
                .getSubjectX500Principal()
                .getName()
                .contains("Bouncy Castle"));
    check(
        "a block of zeros under a key of zeros",
        "66e94bd4ef8a2c3b884cfa59ca342b2e",
        () -> {
          Security.addProvider(new BouncyCastleProvider());
          Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding", "BC");
          cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"));
          return HexFormat.of().formatHex(cipher.doFinal(new byte[16]));
        });
  }
}
