package java.lang;

import java.util.function.Consumer;
import java.util.function.LongSupplier;
import jdk.internal.loader.BootLoader;
import jdk.internal.misc.Unsafe;

/**
 * The JVM's flags that pacing writes, and the counter that it goes by. They are found as
 * crates/pace/src/agent finds them, through the tables that HotSpot exports for debuggers. On any
 * doubt the constructor throws, and nothing has been written.
 */
final class NestjarFlags implements LongSupplier, Consumer<Boolean> {
  private static final int OLDEST_RELEASE = 17;
  private static final int NEWEST_RELEASE = 25;

  private static final String[] RIVALS = {
    "AOTCacheOutput",
    "AOTConfiguration",
    "BackgroundCompilation",
    "C1",
    "CICompiler",
    "CompilationMode",
    "CompileOnly",
    "CompileThreshold",
    "Tier",
    "UseCompiler",
    "UseJVMCICompiler"
  };

  private static final String[] FLAGS = {"TieredStopAtLevel", "C1MaxInlineSize"};
  private static final long[] DEFAULTS = {4, 35};
  private static final long[] HELD = {2, 15};

  private static final int WORD_TYPE = 3;
  private static final int ORIGIN_MASK = 0xf;
  private static final int ERGONOMIC = 5;
  private static final int WAS_ON_COMMAND_LINE = 1 << 17;

  private final Unsafe memory = Unsafe.getUnsafe();
  private final long[] addresses = new long[FLAGS.length];
  private final long compiledMethods;
  private final long initialisedClasses;

  NestjarFlags() {
    // A symbol is looked for in the boot loader's libraries, and in those that they depend on.
    BootLoader.loadLibrary("java");
    require(memory.addressSize() == Long.BYTES);
    int release = memory.getInt(address("Abstract_VM_Version", "_vm_major_version", "int"));
    require(OLDEST_RELEASE <= release && release <= NEWEST_RELEASE);
    findFlags();
    compiledMethods = counter("sun.ci.totalCompiles");
    initialisedClasses = counter("sun.cls.initializedClasses");
  }

  /** The classes that have been initialised, or 0 until the JVM's compilers are at work. */
  @Override
  public long getAsLong() {
    return memory.getLongVolatile(null, compiledMethods) > 0
        ? memory.getLongVolatile(null, initialisedClasses)
        : 0;
  }

  /** Holds, or lets go. */
  @Override
  public void accept(Boolean holds) {
    for (int i = 0; i < addresses.length; i++) {
      memory.putLongVolatile(null, addresses[i], holds ? HELD[i] : DEFAULTS[i]);
    }
  }

  private void findFlags() {
    long nameAt = offset("JVMFlag", "_name", "const char*");
    long valueAt = offset("JVMFlag", "_addr", "");
    long typeAt = offset("JVMFlag", "_type", "int");
    long originAt = offset("JVMFlag", "_flags", "JVMFlag::Flags");
    long flag = follow(address("JVMFlag", "flags", "JVMFlag*"));
    long count = memory.getLong(address("JVMFlag", "numFlags", "size_t"));
    long size = size("JVMFlag");
    require(size("intx") == Long.BYTES && size("JVMFlag::Flags") == Integer.BYTES);
    for (; count-- > 0; flag += size) {
      int bits = memory.getInt(flag + originAt);
      int origin = bits & ORIGIN_MASK;
      long name = memory.getLong(flag + nameAt);
      if (origin != 0 && origin != ERGONOMIC || (bits & WAS_ON_COMMAND_LINE) != 0) {
        for (String rival : RIVALS) {
          require(!startsWith(name, rival));
        }
      }
      // -Xcomp clears this flag, and leaves no origin.
      require(!is(name, "UseInterpreter") || memory.getByte(follow(flag + valueAt)) != 0);
      if (memory.getInt(flag + typeAt) == WORD_TYPE) {
        for (int i = 0; i < FLAGS.length; i++) {
          addresses[i] = is(name, FLAGS[i]) ? follow(flag + valueAt) : addresses[i];
        }
      }
    }
    for (int i = 0; i < FLAGS.length; i++) {
      require(addresses[i] != 0 && memory.getLong(addresses[i]) == DEFAULTS[i]);
    }
  }

  private long counter(String name) {
    long prologue = follow(address("PerfMemory", "_prologue", "PerfDataPrologue*"));
    long lengthAt = offset("PerfDataEntry", "entry_length", "jint");
    long nameAt = offset("PerfDataEntry", "name_offset", "jint");
    long typeAt = offset("PerfDataEntry", "data_type", "jbyte");
    long dataAt = offset("PerfDataEntry", "data_offset", "jint");
    int count = memory.getInt(prologue + offset("PerfDataPrologue", "num_entries", "jint"));
    long entry =
        prologue + memory.getInt(prologue + offset("PerfDataPrologue", "entry_offset", "jint"));
    while (!is(entry + memory.getInt(entry + nameAt), name)) {
      require(--count > 0);
      entry += memory.getInt(entry + lengthAt);
    }
    require(memory.getByte(entry + typeAt) == 'J');
    return entry + memory.getInt(entry + dataAt);
  }

  private long size(String type) {
    long row = nextRow("gHotSpotVMType", 0, type);
    return memory.getLong(row + exported("gHotSpotVMTypeEntrySizeOffset"));
  }

  private long offset(String owner, String name, String type) {
    return memory.getLong(field(owner, name, type) + exported("gHotSpotVMStructEntryOffsetOffset"));
  }

  private long address(String owner, String name, String type) {
    return follow(field(owner, name, type) + exported("gHotSpotVMStructEntryAddressOffset"));
  }

  private long field(String owner, String name, String type) {
    long nameAt = exported("gHotSpotVMStructEntryFieldNameOffset");
    long row = 0;
    do {
      row = nextRow("gHotSpotVMStruct", row, owner);
    } while (!is(memory.getLong(row + nameAt), name));
    require(is(memory.getLong(row + exported("gHotSpotVMStructEntryTypeStringOffset")), type));
    return row;
  }

  /** The row for a type that comes after {@code row}, or the first one if that is 0. */
  private long nextRow(String table, long row, String type) {
    long stride = exported(table.concat("EntryArrayStride"));
    long typeAt = exported(table.concat("EntryTypeNameOffset"));
    row = row == 0 ? exported(table.concat("s")) : row + stride;
    while (!is(follow(row + typeAt), type)) {
      row += stride;
    }
    return row;
  }

  private long exported(String name) {
    long symbol = BootLoader.getNativeLibraries().find(name);
    require(symbol != 0);
    return memory.getLong(symbol);
  }

  private long follow(long pointer) {
    long target = memory.getLong(pointer);
    require(target != 0);
    return target;
  }

  /** A null string counts as empty. */
  private boolean is(long string, String text) {
    return string == 0
        ? text.isEmpty()
        : startsWith(string, text) && memory.getByte(string + text.length()) == 0;
  }

  private boolean startsWith(long string, String text) {
    for (int i = 0; i < text.length(); i++) {
      if (string == 0 || memory.getByte(string + i) != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static void require(boolean isAsExpected) {
    if (!isAsExpected) {
      throw new UnsupportedOperationException();
    }
  }
}
