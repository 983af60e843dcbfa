package jdk.internal.loader;

/** Declares what is used of the JDK's class, for the compiler alone. */
public final class NativeLibraries {
  public native long find(String name);
}
