//! The JVMs that are left alone. `NestjarFlags.java` has the same lists, and a test compares them.

use core::ops::RangeInclusive;

/// The releases of HotSpot that pacing has been tested on, and those between.
pub const RELEASES: RangeInclusive<u32> = 17..=25;

/// Whoever sets a flag that starts like this has made a choice about the compilers, or is recording
/// the profiles that pacing would hold back.
pub const RIVALS: [&str; 11] = [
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
    "UseJVMCICompiler",
];

pub fn is_rival(flag: &[u8]) -> bool {
    RIVALS
        .iter()
        .any(|start| flag.starts_with(start.as_bytes()))
}
