//! Real windows under Xvfb.

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::inputs::{self, Kind};
use super::measure::{Bench, median, race};
use crate::xvfb::Desktop;

pub fn saves(bench: &Bench) {
    println!(
        "| Window of 512×512 | Launch to pixels | Save to new pixels | Second of two quick saves | CPU while still |\n|---|---|---|---|---|"
    );
    let mesh = inputs::mesh(bench.sandbox, Kind::Plain, 1_000_000);
    for (work, files) in [
        ("one shader", "edit.frag".to_owned()),
        ("1M triangles", format!("lit.vert edit.frag {mesh}")),
    ] {
        let ours = bench.sandbox.command(&format!("view {files} --size 512x512 --samples 1"));
        let peer = bench.peer_command(&format!("{files} -x 0 -y 0 -w 512 -h 512"));
        for (who, command) in [("glprimer", Some(ours)), ("glslViewer", peer)] {
            if let Some(command) = command {
                println!("| {who}, {work} | {} |", edit(bench, command));
            }
        }
    }
}

fn edit(bench: &Bench, mut command: Command) -> String {
    // A number that no save has had before keeps the driver's shader cache out of it.
    let save = |level: u8| {
        let color = format!("vec4({level}.0 / 255.0, {:.7}, 0.0, 1.0)", fastrand::f32());
        bench.sandbox.write("edit.frag", format!("void main() {{ gl_FragColor = {color}; }}\n"));
    };
    save(200);
    let mut open = || {
        let mut desktop = Desktop::new(bench.sandbox);
        desktop.launch(&mut command);
        let wait = wait_for(&desktop, 200, 60).expect("the window should draw");
        (desktop, wait)
    };
    let launch = median((0..7).map(|_| open().1).collect());
    let (desktop, _) = open();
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
    const FRAMES: u32 = 60;
    println!(
        "| Lesson at 1280×720 | Launch to PNG | Launch to window | Frames a second |\n|---|---|---|---|"
    );
    let desktop = Desktop::new(bench.sandbox);
    for name in bench.sandbox.run("list").stdout.lines().filter_map(|line| line.split(' ').next()) {
        let mut commands =
            ["--out a.png".to_owned(), "--frames 1".to_owned(), format!("--frames {}", FRAMES + 1)]
                .map(|option| {
                    let mut command =
                        bench.sandbox.command(&format!("run {name} --size 1280x720 {option}"));
                    command.env("DISPLAY", &desktop.display);
                    command
                });
        let [png, one, many] = race(&mut commands, 1)[..] else { unreachable!() };
        let rate = f64::from(FRAMES) / (many.seconds - one.seconds);
        println!(
            "| {name} | {:.0} ms | {:.0} ms | {rate:.0} |",
            png.picture * 1e3,
            one.seconds * 1e3
        );
    }
}
