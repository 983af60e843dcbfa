//! Packs a JVM application and its jars into one file.
