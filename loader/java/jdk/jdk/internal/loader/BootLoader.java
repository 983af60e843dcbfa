package jdk.internal.loader;

/** Declares what is used of the JDK's class, for the compiler alone. */
public final class BootLoader {
  public static native void loadLibrary(String name);

  public static native NativeLibraries getNativeLibraries();
}
