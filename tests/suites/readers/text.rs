//! Descriptors, URLs and Windows paths.

use std::fs;

use nestjar_tests::specimens::mutate;
use nestjar_tests::{Run, Sandbox, contract, repository};

use crate::{check, counts};

const DESCRIPTOR: &str = "tests/fixtures/formats/descriptor.txt";

fn descriptor_verdicts(texts: impl IntoIterator<Item = Vec<u8>>) -> Vec<String> {
    read_descriptors("Descriptors$Verdicts", texts)
}

fn read_descriptors(class: &str, texts: impl IntoIterator<Item = Vec<u8>>) -> Vec<String> {
    let sandbox = Sandbox::new();
    for (number, text) in texts.into_iter().enumerate() {
        sandbox.write(format!("texts/{number:04}"), text);
    }
    let outcome = check(&sandbox, class).arg("texts").succeeds();
    outcome.stdout.lines().map(str::to_owned).collect()
}

#[test]
fn descriptors_mean_what_the_contract_says() {
    let cases = contract::descriptors();
    let texts = cases.iter().map(|case| case.text.clone().into_bytes());
    let meanings = read_descriptors("Descriptors$Meanings", texts);
    assert_eq!(meanings.len(), cases.len());
    for (found, case) in meanings.iter().zip(&cases) {
        assert_eq!(*found, case.meaning, "{}", case.title);
    }
}

#[test]
fn any_line_end_ends_a_line() {
    let text = |end| {
        ["nestjar-descriptor 2", "jar\ta", "jar\tb", ""]
            .join(end)
            .into_bytes()
    };
    assert_eq!(
        descriptor_verdicts(["\n", "\r\n", "\r"].map(text)),
        ["2"; 3]
    );
}

#[test]
fn names_are_reserved_as_the_contract_says() {
    let table = repository("tests/fixtures/contract/reserved-names.tsv");
    let [rows] = counts(
        check(&Sandbox::new(), "Descriptors$ReservedNames")
            .arg(table)
            .succeeds(),
    );
    assert!(rows > 20, "{rows}");
}

#[test]
fn mutated_descriptors_are_read_or_refused_by_name() {
    let original = fs::read(repository(DESCRIPTOR)).unwrap();
    let verdicts = descriptor_verdicts((0..2000).map(|seed| mutate(&original, seed)));
    let read = verdicts.iter().filter(|line| *line == "6").count();
    assert_eq!(verdicts.len(), 2000);
    assert!((200..1800).contains(&read), "{read} were read whole");
}

#[test]
fn a_bad_descriptor_is_refused_with_the_cause() {
    let jars = |count| format!("nestjar-descriptor 1\n{}", "jar\ta\n".repeat(count));
    let texts = [
        jars(65_535),
        jars(65_536),
        "nestjar-descriptor 4\n".to_owned(),
        jars(0) + "folder\ta\n",
        jars(0) + "jar\ta\\x\n",
    ];
    let expected = [
        "65535",
        "0001 has over 65535 elements, the limit",
        "0002 does not start with \"nestjar-descriptor 3\": it is damaged, or from a newer Nestjar",
        "0003 has a bad line: folder a",
        "0004 has a bad escape in \"a\\x\"",
    ];
    assert_eq!(descriptor_verdicts(texts.map(String::into_bytes)), expected);
}

#[test]
fn any_text_survives_as_a_field_and_in_a_url() {
    for class in ["Descriptors$RoundTrips", "Urls$RoundTrips"] {
        check(&Sandbox::new(), class)
            .succeeds()
            .prints_only("survived\n");
    }
}

#[test]
fn the_shared_urls_are_parsed() {
    let table = repository("tests/fixtures/formats/urls.tsv");
    let [parsed] = counts(check(&Sandbox::new(), "Urls$Shared").arg(table).succeeds());
    assert!(parsed > 10, "{parsed}");
}

#[test]
fn malformed_urls_never_throw() {
    let [parsed] = counts(check(&Sandbox::new(), "Urls$Malformed").succeeds());
    assert!(parsed > 500, "{parsed}");
}

#[test]
fn windows_drives_and_shares_become_urls_with_no_host() {
    let both_ways = [
        (r"C:\app.jar", "/C:/app.jar"),
        (
            r"c:\Program Files (x86)\100%\a#b!\é.jar",
            "/c:/Program%20Files%20(x86)/100%25/a%23b%21/%c3%a9.jar",
        ),
        (
            r"\\server\share\my app.jar",
            "////server/share/my%20app.jar",
        ),
        (r"\\server\c$\app.jar", "////server/c$/app.jar"),
        (r"\\localhost\share\app.jar", "////localhost/share/app.jar"),
    ];
    let other_spellings = [
        ("///C:/app.jar", r"C:\app.jar"),
        ("/C%3A/app.jar", r"C:\app.jar"),
        ("//localhost/C:/app.jar", r"C:\app.jar"),
        ("//server/share/app.jar", r"\\server\share\app.jar"),
    ];
    let reversed = both_ways.map(|(path, url)| (url, path));
    let cases = [&both_ways[..], &reversed, &other_spellings].concat();
    let (inputs, outputs): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let outcome = check(&Sandbox::new(), "Urls$Windows")
        .args(inputs)
        .succeeds();
    assert_eq!(outcome.stdout.lines().collect::<Vec<_>>(), outputs);
}
