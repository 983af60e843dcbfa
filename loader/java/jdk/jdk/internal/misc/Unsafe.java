package jdk.internal.misc;

import java.lang.reflect.Field;

/** Declares what is used of the JDK's class, for the compiler alone. */
public final class Unsafe {
  public static native Unsafe getUnsafe();

  public native Object allocateInstance(Class<?> type);

  public native long objectFieldOffset(Field field);

  public native long objectFieldOffset(Class<?> owner, String name);

  public native int addressSize();

  public native byte getByte(long address);

  public native int getInt(long address);

  public native long getLong(long address);

  public native long getLongVolatile(Object owner, long offset);

  public native void putLongVolatile(Object owner, long offset, long value);

  public native Object getReference(Object owner, long offset);

  public native void putReferenceVolatile(Object owner, long offset, Object value);
}
