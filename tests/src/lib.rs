//! End-to-end tests on real JVMs, and the benchmark.
