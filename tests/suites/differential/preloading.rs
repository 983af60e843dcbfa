//! Preloading defines classes on other threads, which must not show.

use nestjar_tests::Run;

use crate::jar_features::{multi_release, packages, tampered_signatures};
use crate::program::{Program, assert_right};
use crate::ways::{Layout, Runner, only};

fn stays_the_same(make: fn() -> Program, layout: Layout, version: u32) {
    for way in only(layout, version, Runner::Java) {
        let program = make();
        let trace = program.sandbox.path("trace");
        let tracing = program.packaged_jvm(&["-Dnestjar.trace=trace"]);
        assert_right(&tracing.packaged(way).run());
        make()
            .packaged_with(&["--trace", trace.to_str().unwrap()])
            .agrees(vec![way]);
    }
}

#[test]
fn package_attributes_and_seals() {
    stays_the_same(packages, Layout::Jar, 17);
}

#[test]
fn signers_and_tampering() {
    stays_the_same(tampered_signatures, Layout::Boot, 21);
}

#[test]
fn multi_release_variants() {
    stays_the_same(multi_release, Layout::War, 25);
}
