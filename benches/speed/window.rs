//! Real windows under Xvfb.

use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::inputs::{self, Kind};
use super::measure::{Bench, median, race};
use crate::common::Outcome;
use crate::xvfb::Desktop;

pub fn saves(bench: &Bench) {
    println!(
        "| Window of 512×512 | Launch to pixels | Save to new pixels | Second of two quick saves | CPU while still |\n|---|---|---|---|---|"
    );
    let mesh = inputs::mesh(bench.sandbox, Kind::Plain, 1_000_000);
    let plain: Shader = |color| format!("void main() {{ gl_FragColor = {color}; }}\n");
    for (work, files, shader) in [
        ("one shader", "edit.frag".to_owned(), plain),
        ("four passes", "edit.frag".to_owned(), inputs::four_passes),
        ("1M triangles", format!("lit.vert edit.frag {mesh}"), plain),
    ] {
        let ours = bench.sandbox.command(&format!("view {files} --size 512x512 --samples 1"));
        let peer = bench.peer_command(&format!("{files} -x 0 -y 0 -w 512 -h 512"));
        for (who, command) in [("glprimer", Some(ours)), ("glslViewer", peer)] {
            if let Some(command) = command {
                println!("| {who}, {work} | {} |", edit(bench, command, shader));
            }
        }
    }
    // Its middle has a red of 0.2.
    println!("| `00a_window` | {:.0} ms | | | |", launch(bench, &mut bare_window(), 51) * 1e3);
}

/// Makes a fragment shader that shows a colour.
type Shader = fn(&str) -> String;

/// The first lesson, which is a window and a context with nothing of glprimer's.
fn bare_window() -> Command {
    let mut build = Command::new(env!("CARGO"));
    Outcome::of(build.args(["build", "--release", "--example", "00a_window"])).expect(0, &[]);
    Command::new(Path::new(env!("CARGO_BIN_EXE_glprimer")).with_file_name("examples/00a_window"))
}

/// Opens a window on a new screen, and gives the seconds until it shows this much red.
fn open<'a>(bench: &Bench<'a>, command: &mut Command, level: u8) -> (Desktop<'a>, f64) {
    let mut desktop = Desktop::new(bench.sandbox);
    desktop.launch(command);
    let wait = wait_for(&desktop, level, 60).expect("the window should draw");
    (desktop, wait)
}

fn launch(bench: &Bench, command: &mut Command, level: u8) -> f64 {
    median((0..11).map(|_| open(bench, command, level).1).collect())
}

fn edit(bench: &Bench, mut command: Command, shader: Shader) -> String {
    // A number that no save has had before keeps the driver's shader cache out of it.
    let save = |level: u8| {
        let color = format!("vec4({level}.0 / 255.0, {:.7}, 0.0, 1.0)", fastrand::f32());
        bench.sandbox.write("edit.frag", shader(&color));
    };
    save(200);
    let launch = launch(bench, &mut command, 200);
    let (desktop, _) = open(bench, &mut command, 200);
    let wait_for = |level, patience| wait_for(&desktop, level, patience);

    let mut waits = Vec::new();
    for level in 100..111 {
        sleep(Duration::from_millis(1100 + fastrand::u64(..500)));
        save(level);
        waits.extend(wait_for(level, 5));
    }
    let mut shown = 0;
    for level in 50..55 {
        sleep(Duration::from_millis(1100));
        save(level + 100);
        wait_for(level + 100, 5);
        save(level);
        shown += u32::from(wait_for(level, 3).is_some());
    }
    sleep(Duration::from_secs(1));
    let before = desktop.ticks();
    sleep(Duration::from_secs(10));
    let busy = (desktop.ticks() - before) as f64 / 10.0;
    let [launch, save] = [launch, median(waits)].map(|seconds| seconds * 1e3);
    format!("{launch:.0} ms | {save:.0} ms | {shown} of 5 shown | {busy:.1}%")
}

/// The seconds until the middle of the window has this much red, unless patience runs out.
fn wait_for(desktop: &Desktop, level: u8, patience: u64) -> Option<f64> {
    let start = Instant::now();
    while desktop.pixel(256, 256)[0] != level {
        sleep(Duration::from_micros(500));
        if start.elapsed().as_secs() >= patience {
            return None;
        }
    }
    Some(start.elapsed().as_secs_f64())
}

pub fn lessons(bench: &Bench) {
    let desktop = Desktop::new(bench.sandbox);
    let mut rows = Vec::new();
    for name in bench.sandbox.run("list").stdout.lines().filter_map(|line| line.split(' ').next()) {
        // The first 30 frames are left out, since a slow window finds its pace in them.
        let mut commands = ["--out a.png", "--frames 30", "--frames 90"].map(|option| {
            let mut command =
                bench.sandbox.command(&format!("run {name} --size 1280x720 {option}"));
            command.env("DISPLAY", &desktop.display);
            command
        });
        let [png, few, many] = race(&mut commands, 1)[..] else { unreachable!() };
        rows.push((60.0 / (many.seconds - few.seconds), png.picture * 1e3, name.to_owned()));
    }
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (rates, waits) = rows.iter().map(|&(rate, wait, _)| (rate, wait)).unzip();
    println!("| Lesson at 1280×720 | Frames a second | Launch to PNG |\n|---|---|---|");
    for (rate, wait, name) in [(median(rates), median(waits), "Median".into())].iter().chain(&rows)
    {
        println!("| {name} | {rate:.0} | {wait:.0} ms |");
    }
}
