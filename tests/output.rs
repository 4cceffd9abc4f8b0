//! Writing: to a terminal, to a full disk, through pipes, and when it is interrupted.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::common::{Image, Outcome, Sandbox};

const RED: &str = "void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }";
/// Its PNG has more bytes than `limited` allows.
const NOISE: &str =
    "void main() { gl_FragColor = fract(sin(gl_FragCoord.xyxy * gl_FragCoord.yxxy) * 4e3); }";

fn full() -> File {
    File::create("/dev/full").unwrap()
}

/// Runs a line of bash in the sandbox, with the binary as `$G`.
fn shell(sandbox: &Sandbox, script: &str) -> Outcome {
    let mut bash = Command::new("bash");
    Outcome::of(
        bash.args(["-c", script])
            .env("G", env!("CARGO_BIN_EXE_glprimer"))
            .current_dir(sandbox.path("")),
    )
}

/// Runs a command for which a write fails once its file has 4 KiB.
fn limited(sandbox: &Sandbox, line: &str) -> Outcome {
    shell(sandbox, &format!("trap '' XFSZ; ulimit -f 4; MESA_SHADER_CACHE_DISABLE=true $G {line}"))
}

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_full_standard_output_is_a_failure_and_a_closed_one_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", RED);
    for line in [
        "check a.frag --json",
        "check a.frag",
        "list",
        "show 8",
        "--help",
        "completions bash",
        "view a.frag --probe 0,0",
    ] {
        Outcome::of(sandbox.command(line).stdout(full()))
            .expect(1, &["cannot write to standard output"]);
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = Outcome::of(sandbox.command(line).stdout(writer));
        assert_eq!((outcome.code, &*outcome.stderr), (0, ""), "{line}");
    }
}

#[test]
fn a_full_standard_error_leaves_the_exit_status_as_it_was() {
    let sandbox = Sandbox::new();
    for (line, code) in
        [("run 3 --size 8x8 -o a.png", 0), ("view gone.frag", 1), ("run 99", 2), ("--oops", 2)]
    {
        assert_eq!(Outcome::of(sandbox.command(line).stderr(full())).code, code, "{line}");
    }
}

#[test]
fn a_name_or_a_source_line_cannot_command_the_terminal() {
    let sandbox = Sandbox::new();
    let name = "class/x\u{1b}[2K\r\nok       forged\u{9b}1A\u{202e}.frag";
    sandbox.write(name, "void main() { oops; } // \u{1b}[2J \u{9b}2J \u{7}");
    let run = |line: &str, extra: &[&str]| {
        Outcome::of(sandbox.command(line).args(extra).env("CLICOLOR_FORCE", "1"))
    };
    let outcomes = [
        run("check class", &[]),
        run("check class --json", &[]),
        run("view -o a.png --print-source", &[name]),
        run("list", &[name]),
        run("init", &[&format!("{name}.d")]),
    ];
    let colours = regex_lite::Regex::new("\u{1b}\\[[0-9;]*m").unwrap();
    for Outcome { stdout, stderr, .. } in &outcomes {
        let shown = format!("{stdout}{}", colours.replace_all(stderr, ""));
        assert!(!shown.contains(['\u{1b}', '\r', '\u{9b}', '\u{7}', '\u{202e}']), "{shown:?}");
        assert!(!stdout.contains("\nok  "), "{stdout}");
    }
    assert!(outcomes[0].stdout.starts_with("FAILED   class/x\\u001b[2K\\r\\nok"));
    let report: serde_json::Value = serde_json::from_str(&outcomes[1].stdout).unwrap();
    assert_eq!(report["programs"][0]["files"][0], name);
}

#[test]
fn a_failed_write_leaves_the_earlier_file_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", NOISE).write("a.png", "mine").write("a.gif", "mine");
    for out in ["a.png", "a.gif"] {
        limited(&sandbox, &format!("view a.frag --size 128x128 --out {out}"))
            .expect(1, &["cannot write", out]);
        assert_eq!(fs::read(sandbox.path(out)).unwrap(), b"mine");
    }
    assert_eq!(names(&sandbox, ""), ["a.frag", "a.gif", "a.png"]);
}

#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", RED).write("real/a.png", "old");
    fs::set_permissions(sandbox.path("real/a.png"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real/a.png", sandbox.path("link.png")).unwrap();
    sandbox.run("view a.frag --size 2x2 --out link.png").expect(0, &[]);
    assert_eq!(Image::open(&sandbox.path("real/a.png")).0.pixel(0, 0), [255, 0, 0, 255]);
    assert_eq!(
        fs::metadata(sandbox.path("real/a.png")).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn an_init_that_was_cut_short_is_finished_by_the_next() {
    let sandbox = Sandbox::new();
    limited(&sandbox, "init cut").expect(1, &["cannot write"]);
    shell(&sandbox, "$G init cut && $G init whole && diff -r cut whole >&2").expect(0, &[]);
}

/// Sends a signal once `is_ready`, and expects the process to end by it.
fn interrupt(mut child: Child, signal: i32, is_ready: impl Fn(u32) -> bool) {
    let start = Instant::now();
    while !is_ready(child.id()) {
        assert!(start.elapsed() < Duration::from_secs(60) && child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(2));
    }
    Command::new("bash").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(signal));
}

#[test]
fn a_film_that_is_killed_leaves_the_earlier_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", NOISE).write("a.gif", "mine");
    let child =
        sandbox.command("view a.frag --size 64x64 --frames 100000 --out a.gif").spawn().unwrap();
    let has_written = |id: u32| {
        let mut files =
            fs::read_dir(format!("/proc/{id}/fd")).unwrap().flatten().map(|entry| entry.path());
        files.any(|file| {
            file.read_link().is_ok_and(|to| to.starts_with(sandbox.path("")))
                && file.metadata().is_ok_and(|data| data.len() > 4096)
        })
    };
    interrupt(child, 9, has_written);
    assert_eq!(fs::read(sandbox.path("a.gif")).unwrap(), b"mine");
    assert_eq!(names(&sandbox, ""), ["a.frag", "a.gif"]);
}

#[test]
fn a_port_that_is_interrupted_or_fails_leaves_no_folder() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.frag", RED)
        .write("bin/glslangValidator", "#!/bin/sh\n: > \"$MARK\"\nexec /bin/sleep 5\n");
    fs::set_permissions(sandbox.path("bin/glslangValidator"), fs::Permissions::from_mode(0o755))
        .unwrap();
    fs::create_dir(sandbox.path("temporary")).unwrap();
    for signal in [2, 15] {
        let (mut port, mark) = (
            sandbox.command("port a.frag --to 330 --out new/ported"),
            sandbox.path(&format!("bin/{signal}")),
        );
        port.env("PATH", sandbox.path("bin"))
            .env("TMPDIR", sandbox.path("temporary"))
            .env("MARK", &mark);
        interrupt(port.stderr(Stdio::null()).spawn().unwrap(), signal, |_| mark.exists());
        assert_eq!(names(&sandbox, "temporary"), [""; 0]);
    }
    sandbox
        .run(&format!("port a.frag --to 330 --out new/{}", "x".repeat(300)))
        .expect(1, &["cannot write"]);
    assert_eq!(names(&sandbox, ""), ["a.frag", "bin", "temporary"]);
}

#[test]
fn a_shader_may_come_through_any_kind_of_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", RED);
    for (script, expected) in [
        ("$G view <(cat a.frag) --probe 0,0", "0,0: 1.0 0.0 0.0 1.0"),
        ("$G run 8 <(cat a.frag) --size 9x9 --probe 4,4", "4,4: 1.0 0.0 0.0 1.0"),
        ("mkfifo p.frag; cat a.frag > p.frag & $G view p.frag --probe 0,0", "0,0: 1.0 0.0 0.0 1.0"),
        ("cat a.frag | $G check --frag /dev/stdin", "1 ok"),
        ("$G check /dev/stdin < a.frag", "1 ok"),
        ("$G check <(cat a.frag)", "1 ok"),
        ("cat a.frag | $G port --frag /dev/stdin --to 330 --out ported --size 8x8", "proved"),
    ] {
        let outcome = shell(&sandbox, script);
        assert!(outcome.code == 0 && outcome.stdout.contains(expected), "{script}: {outcome:?}");
    }
    sandbox.run("view /dev/zero --probe 0,0").expect(1, &["limit for a pipe"]);
}
