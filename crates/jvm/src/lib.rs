//! Finding a JDK, reading its version and running its tools.
