package real;

import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockStatic;
import static org.mockito.Mockito.when;
import static probe.Say.check;

import java.util.UUID;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.dynamic.loading.ClassReloadingStrategy;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.matcher.ElementMatchers;

/** Byte Buddy attaches its agent through a second JVM, and Mockito redefines classes with it. */
public final class Mocks {
  private Mocks() {}

  public static void main(String[] args) {
    check(
        "a library's class, mocked",
        "mocked",
        () -> {
          dep.Value value = mock(dep.Value.class);
          when(value.get()).thenReturn("mocked");
          return value.get();
        });
    check(
        "a static method of the JDK, mocked",
        new UUID(1, 2),
        () -> {
          try (var uuids = mockStatic(UUID.class)) {
            uuids.when(UUID::randomUUID).thenReturn(new UUID(1, 2));
            return UUID.randomUUID();
          }
        });
    check(
        "a library's class, redefined",
        "redefined",
        () -> {
          ByteBuddyAgent.install();
          new ByteBuddy()
              .redefine(variant.Value.class)
              .method(ElementMatchers.named("get"))
              .intercept(FixedValue.value("redefined"))
              .make()
              .load(probe.Say.LOADER, ClassReloadingStrategy.fromInstalledAgent());
          return new variant.Value().get();
        });
  }
}
