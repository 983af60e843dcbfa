//! Each case runs a program on flat `java -cp` and packaged, and the results must agree.
//!
//! The programs are in `tests/java/probe`. They know the right values too, so two failures cannot
//! agree. `NESTJAR_TEST_WAYS` changes where the cases run; see `docs/contributing.md`.

mod agents;
mod children;
mod damaged;
mod differences;
mod directory_table;
mod entry_points;
mod fixtures;
mod frameworks;
mod jar_features;
mod jvm_loader;
mod lifetime;
mod lookups;
mod matrix;
mod names;
mod own_jar;
mod preloading;
mod program;
mod root;
mod start_up_rules;
mod system_loader;
mod touched;
mod tracing;
mod ways;
mod zip_shapes;
