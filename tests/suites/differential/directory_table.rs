//! The stored table of a large archive's directory saves time, and never changes an answer.

use nestjar_archive::directory_table::WORTHWHILE_FILES;
use nestjar_archive::layout::DIRECTORY_TABLE;
use nestjar_archive::{Zip, directory_table};
use nestjar_tests::{Jar, Jdk, Run, Sandbox};

use crate::fixtures::{application, replaced};

#[test]
fn a_stale_or_damaged_table_is_only_slower() {
    let sandbox = Sandbox::new();
    let files = 0..WORTHWHILE_FILES;
    let own = files.fold(application(), |jar, number| {
        jar.stored(&format!("crowd/numéro-{number}"), number.to_string())
    });
    own.write(sandbox.path("in.jar"));
    let build = "build in.jar --main-class probe.Probes -o app.jar";
    sandbox.packager().args(build.split(' ')).succeeds();
    let archive = sandbox.read("app.jar");
    let zip = Zip::from_bytes("app.jar", archive.clone()).unwrap();
    let table = zip.find(DIRECTORY_TABLE).unwrap().read().unwrap();
    let tail = [zip.directory_bytes(), b"end"].concat();
    assert!(table == directory_table::of(&tail));

    // Whether the table was used, which alone needs a view of bytes as numbers.
    let finds = |archive: &[u8], name: &str, content: &str| {
        sandbox.write("run.jar", archive);
        let mut java = sandbox.java(Jdk::newest());
        java.args(["-Xlog:class+load:file=loaded:none", "-Dclasses=dep.Value"]);
        java.arg(format!("-Dresources={name}"));
        let outcome = java.args(["-jar", "run.jar", "Contents"]).succeeds();
        outcome.stdout_has(&format!(": [{content}]"));
        String::from_utf8_lossy(&sandbox.read("loaded")).contains("java.nio.ByteBufferAsIntBuffer")
    };
    assert!(finds(&archive, "crowd/numéro-77", "77"));

    let renamed = replaced(archive.clone(), b"ro-4321", b"ro-new!");
    assert!(!finds(&renamed, "crowd/numéro-new!", "4321"));
    let damaged = replaced(
        archive.clone(),
        &table[..64],
        &[&table[..16], &[0; 48]].concat(),
    );
    assert!(!finds(&damaged, "crowd/numéro-77", "77"));
    let extended = Jar::from_bytes(&archive).file("added", "later").to_bytes();
    assert!(!finds(&extended, "added", "later"));
}
