//! Debug builds of a lesson, against those of the seven crates that any such program needs.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use super::measure::{Bench, median};
use crate::common::{Outcome, Sandbox};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SEVEN: [&str; 7] =
    ["glam", "glow", "glutin", "glutin-winit", "raw-window-handle", "tobj", "winit"];

pub fn lesson(_: &Bench) {
    println!("| Debug build | From clean | Against the seven crates | Edit, rebuild and draw |");
    println!("|---|---|---|---|");
    let bare = cargo(&seven_crates(), "build");
    println!("| The seven crates alone | {bare:.0} s | | |");
    for (work, features) in [("without the tools", "--no-default-features"), ("with the tools", "")]
    {
        let checkout = checkout();
        let line = format!("run {features} --example 08_gouraud -- --out a.png");
        let first = cargo(&checkout, &line);
        let source = fs::read_to_string(checkout.path("examples/08_gouraud.rs")).unwrap();
        let edit = |number| {
            let main = format!("fn main() -> ExitCode {{ println!(\"{number}\");");
            let (before, after) = source.split_once("fn main() -> ExitCode {").unwrap();
            checkout.write("examples/08_gouraud.rs", [before, &main, after].concat());
            cargo(&checkout, &line)
        };
        let again = median((0..5).map(edit).collect());
        println!("| A lesson {work} | {first:.0} s | {:.1}× | {again:.2} s |", first / bare);
    }
}

/// An empty program with glprimer's versions and features of them.
fn seven_crates() -> Sandbox {
    let read = |name| fs::read_to_string(Path::new(ROOT).join(name)).unwrap();
    let ours = read("Cargo.toml");
    let is_wanted = |line: &&str| SEVEN.iter().any(|name| line.starts_with(&format!("{name} = ")));
    let lines = ours.lines().filter(is_wanted).collect::<Vec<_>>().join("\n");
    let manifest = format!("[package]\nname = 'bare'\nedition = '2024'\n[dependencies]\n{lines}");
    let project = Sandbox::new();
    project.write("Cargo.toml", manifest).write("Cargo.lock", read("Cargo.lock"));
    project.write("src/main.rs", "fn main() {}");
    project
}

/// A copy that can be edited, with nothing built.
fn checkout() -> Sandbox {
    let copy = Sandbox::new();
    let paths = fs::read_dir(ROOT).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| !path.ends_with("target") && !path.ends_with(".git"));
    Outcome::of(Command::new("cp").arg("-r").args(paths).arg(copy.path(""))).expect(0, &[]);
    copy
}

/// The seconds that a command of Cargo's takes.
fn cargo(project: &Sandbox, line: &str) -> f64 {
    let mut command = Command::new(env!("CARGO"));
    command.arg("--offline").args(line.split_whitespace()).current_dir(project.path(""));
    let start = Instant::now();
    Outcome::of(command.env_remove("CARGO_TARGET_DIR")).expect(0, &[]);
    start.elapsed().as_secs_f64()
}
