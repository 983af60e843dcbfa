package jdk.internal.access;

/** Declares what is used of the JDK's interface, for the compiler alone. */
public interface JavaLangAccess {
  void bindToLoader(ModuleLayer layer, ClassLoader loader);
}
