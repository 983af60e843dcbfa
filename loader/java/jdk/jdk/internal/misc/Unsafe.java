package jdk.internal.misc;

import java.lang.reflect.Field;

/** Declares what is used of the JDK's class, for the compiler alone. */
public final class Unsafe {
  public static native Unsafe getUnsafe();

  public native Object allocateInstance(Class<?> type);

  public native long objectFieldOffset(Field field);

  public native long objectFieldOffset(Class<?> owner, String name);

  public native Object getReference(Object owner, long offset);

  public native void putReferenceVolatile(Object owner, long offset, Object value);
}
