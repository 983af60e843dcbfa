package jdk.internal.loader;

import java.net.URL;
import java.util.Enumeration;

/** Declares what is used of the JDK's class, for the compiler alone. */
public class URLClassPath {
  public native URL findResource(String name);

  public native URL findResource(String name, boolean check);

  public native Enumeration<URL> findResources(String name);

  public native Enumeration<URL> findResources(String name, boolean check);
}
