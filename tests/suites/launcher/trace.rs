//! `launcher trace`.

use std::process::Command;

use nestjar_tests::*;

use crate::demo::*;

const EARLY: [&str; 4] = [
    "start\tdemo.App",
    "class\tdemo.App\tapplication",
    "class\tlibrary.Greeter\tlib/library.jar",
    "resource\tgreeting.txt\tlib/library.jar",
];

/// What only a shutdown hook uses, and a class that only the JVM sees being loaded.
const LATE: [&str; 4] = [
    "class\tlibrary.Late\tlib/library.jar",
    "class\tjava.sql.JDBCType\tjrt:/java.sql",
    "class\tjava.sql.SQLType\tjrt:/java.sql",
    "module\tjava.sql",
];

fn trace(sandbox: &Sandbox, line: &str) -> Command {
    let mut command = sandbox.launcher();
    command
        .args(["trace", "-o", "app.trace"])
        .args(QUICK_JVM)
        .args(line.split(' '));
    command
}

/// How often each of `lines` is in the trace.
fn counts(sandbox: &Sandbox, lines: [&str; 4]) -> [usize; 4] {
    let text = String::from_utf8(sandbox.read("app.trace")).unwrap();
    lines.map(|wanted| text.lines().filter(|&line| line == wanted).count())
}

#[test]
fn is_complete_however_main_ends() {
    let jdks = Jdk::all().iter().cycle();
    for ((how, code), jdk) in [("return", 0), ("exit", 7), ("throw", 1)]
        .into_iter()
        .zip(jdks)
    {
        let sandbox = packaged(&[]);
        let outcome = trace(&sandbox, "app.jar end")
            .arg(how)
            .env("JAVA_HOME", &jdk.home)
            .run();
        assert_eq!(outcome.exits(code).stdout, format!("{GREETING}CHAR\n"));
        assert_eq!(
            [counts(&sandbox, EARLY), counts(&sandbox, LATE)],
            [[1; 4]; 2]
        );
    }
}

#[cfg(unix)]
#[test]
fn is_complete_after_a_signal() {
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let sandbox = packaged(&[]);
        let mut command = trace(&sandbox, "app.jar end wait");
        let temporary = sandbox.path("tmp");
        std::fs::create_dir(&temporary).unwrap();
        let mut server = Server::start(command.env("TMPDIR", &temporary));
        server.wait_for("process ");
        server.stop(signal).exits(code);
        assert_eq!(temporary.read_dir().unwrap().count(), 0);
        assert_eq!(
            [counts(&sandbox, EARLY), counts(&sandbox, LATE)],
            [[1; 4]; 2]
        );
    }
}

/// As `docker stop` sends it: from outside the namespace, so with no sender's id.
#[cfg(target_os = "linux")]
#[test]
fn as_process_1_it_passes_on_a_signal_from_outside() {
    let sandbox = packaged(&[]);
    let isolation = [
        "--user",
        "--map-root-user",
        "--pid",
        "--fork",
        "--kill-child",
        "--mount-proc",
    ];
    let unshare = || {
        let mut command = sandbox.command("unshare");
        command.args(isolation);
        command
    };
    if unshare().arg("true").run().code != Some(0) {
        return nestjar_tests::skip("this user cannot make a process namespace");
    }
    let launcher = trace(&sandbox, "app.jar end wait");
    let mut command = unshare();
    let mut server = Server::start(
        command
            .arg(launcher.get_program())
            .args(launcher.get_args()),
    );
    server.wait_for("process ");
    let children = format!("/proc/{0}/task/{0}/children", server.id());
    let kill = format!("kill -s TERM $(cat {children})");
    sandbox.command("sh").args(["-c", &kill]).succeeds();
    nestjar_tests::wait_until("the end", || server.so_far().code);
    server.wait().exits(143);
}

#[cfg(unix)]
#[test]
fn is_usable_after_a_kill_and_later_runs_merge() {
    let sandbox = packaged(&[]);
    let mut server =
        Server::start(trace(&sandbox, "app.jar end wait").env("TMPDIR", sandbox.root()));
    server.wait_for("process ");
    server.stop("KILL");
    assert_eq!(counts(&sandbox, EARLY), [1; 4]);
    package(&sandbox, &["--trace", "app.trace"]);

    trace(&sandbox, "app.jar late").succeeds();
    assert_eq!(
        [counts(&sandbox, EARLY), counts(&sandbox, LATE)],
        [[1; 4]; 2]
    );
}

#[test]
fn traces_a_boot_archive() {
    let sandbox = Sandbox::new();
    boot_archive(&library("world")).write(sandbox.path("boot.jar"));
    trace(&sandbox, "boot.jar").succeeds().prints_only(GREETING);
    let expected = [
        "start\tdemo.App",
        "class\tdemo.App\tBOOT-INF/classes/",
        "resource\tgreeting.txt\tBOOT-INF/lib/library.jar",
        "module\tjava.base",
    ];
    assert_eq!(counts(&sandbox, expected), [1; 4]);
}

#[test]
fn leaves_other_files_alone() {
    let sandbox = packaged(&[]);
    for (content, message) in [
        ("my notes\n", "the output exists, and is not a trace"),
        (
            "nestjar-trace 1\nstart\ta.B\n",
            "is a trace of `a.B`, and app.jar starts `demo.App`",
        ),
    ] {
        sandbox.write("app.trace", content);
        trace(&sandbox, "app.jar").fails().stderr_has(message);
        assert_eq!(sandbox.read("app.trace"), content.as_bytes());
    }
    assert!(!sandbox.path("initialised").exists());
}

#[test]
fn overlapping_runs_lose_nothing() {
    let sandbox = packaged(&[]);
    let mut first = Server::start(&mut trace(&sandbox, "app.jar end wait"));
    first.wait_for("process ");
    trace(&sandbox, "app.jar load demo.Other").succeeds();
    first.send_line("");
    first.wait().exits(0);
    assert_eq!(
        [counts(&sandbox, EARLY), counts(&sandbox, LATE)],
        [[1; 4]; 2]
    );
    let text = String::from_utf8(sandbox.read("app.trace")).unwrap();
    assert!(text.contains("class\tdemo.Other\t"), "{text}");
}

#[test]
fn an_unpacked_run_is_traced_from_the_jvms_log() {
    for jdk in [Jdk::oldest(), Jdk::newest()] {
        let sandbox = packaged(&[]);
        let mut command = trace(&sandbox, "--unpack all app.jar end exit");
        command.env("JAVA_HOME", &jdk.home).run().exits(7);
        assert_eq!(
            [counts(&sandbox, EARLY), counts(&sandbox, LATE)],
            [[1, 1, 1, 0], [1; 4]]
        );
        package(&sandbox, &["--trace", "app.trace"]);
    }
}

#[test]
fn an_ordinary_jar_is_traced() {
    let sandbox = packaged(&[]);
    let jar = application().attribute("Class-Path", "library.jar");
    jar.write(sandbox.path("plain.jar"));
    trace(&sandbox, "plain.jar")
        .succeeds()
        .prints_only(GREETING);
    let line = format!(
        "class\tlibrary.Greeter\t{}",
        sandbox.path("library.jar").display()
    );
    assert_eq!(
        counts(&sandbox, [EARLY[0], &line, "module\tjava.base", LATE[3]]),
        [1, 1, 1, 0]
    );
}
