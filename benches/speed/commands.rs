//! Whole processes, from launch to exit.

use super::formats;
use super::inputs::{self, Kind};
use super::measure::{Bench, race};
use crate::xvfb::Desktop;

const HEADER: &str = "| Work | glprimer | glslViewer | Faster by |\n|---|---|---|---|";

pub fn launch(bench: &Bench) {
    println!("{HEADER}");
    still(bench, "One fragment shader", "waves.frag", 15);
    for (work, triangles, rounds) in
        [("10k", 10_000, 15), ("1M", 1_000_000, 9), ("5M", 5_000_000, 3)]
    {
        let mesh = inputs::mesh(bench.sandbox, Kind::Plain, triangles);
        still(bench, &format!("{work} triangles"), &format!("lit.vert lit.frag {mesh}"), rounds);
    }
    for (work, file) in [("", "waves.frag"), (", with feedback", "feedback.frag")] {
        let film = format!("view {file} --size 1280x720 --samples 1 --fps 24 --out f.png --frames");
        let peer = format!("{file} --headless -w 1280 -h 720 -E sequence,0,5,24");
        let frames = |count| format!("{count} frames at 1280×720{work}");
        row(bench, &frames("121"), &format!("{film} 121"), Some(&peer), 3);
        row(bench, &frames("1,210"), &format!("{film} 1210"), None, 1);
    }
}

pub fn wide(bench: &Bench) {
    let sandbox = bench.sandbox;
    println!("{HEADER}");
    for (kind, trait_) in [
        (Kind::NoNormals, "no normals"),
        (Kind::Quads, "as quads"),
        (Kind::Shuffled, "shuffled"),
        (Kind::Materials, "500 materials"),
    ] {
        for (size, triangles) in [("100k", 100_000), ("1M", 1_000_000)] {
            let mesh = inputs::mesh(sandbox, kind, triangles);
            still(
                bench,
                &format!("{size} triangles, {trait_}"),
                &format!("lit.vert lit.frag {mesh}"),
                5,
            );
        }
    }
    for side in [2560, 8192] {
        still(
            bench,
            &format!("Image of {side}×{side}"),
            &format!("textured.frag {}", inputs::image(sandbox, side)),
            5,
        );
    }
    for (lines, called) in [(500, 3), (5000, 3), (50_000, 3), (500, 100), (5000, 1000)] {
        let work = format!("Shader of {lines} lines, {called} of {} functions called", lines / 5);
        still(bench, &work, &inputs::long_shader(sandbox, lines, called), 7);
    }
    // As after an edit, when the driver has to compile.
    let no_cache = [("MESA_SHADER_CACHE_DISABLE", "true"), ("__GL_SHADER_DISK_CACHE", "0")];
    let uncached = Bench { environment: &no_cache, ..*bench };
    still(&uncached, "One fragment shader, cache off", "waves.frag", 7);
    still(&uncached, "Shader of 500 lines, all called, cache off", "long_500_100.frag", 7);
    for programs in [30, 300, 3000] {
        let check = format!("check {}", inputs::submissions(sandbox, programs));
        row(bench, &format!("`check`, {programs} programs"), &check, None, 1);
        let mark = format!("{check} --against solution");
        row(bench, &format!("`check --against`, {programs} students"), &mark, None, 1);
    }
    for frames in [60, 600] {
        row(
            bench,
            &format!("GIF, {frames} frames at 640×360"),
            &format!("view waves.frag --size 640x360 --samples 1 --out a.gif --frames {frames}"),
            None,
            1,
        );
    }
    for target in ["330", "300es", "hlsl"] {
        row(
            bench,
            &format!("`port --to {target}`, a pair"),
            &format!("port lit.vert lit.frag --to {target} --out {target}"),
            None,
            3,
        );
    }
    for lines in [500, 5000, 50_000] {
        row(
            bench,
            &format!("`port --to 330`, {lines} lines"),
            &format!("port long_{lines}_3.frag --to 330 --out long"),
            None,
            3,
        );
    }
    for command in ["list", "show 8", "init course"] {
        row(bench, &format!("`{command}`"), command, None, 3);
    }
    for (work, padding) in [("every exercise solved", 0), ("each answer 300 lines longer", 300)] {
        let report: serde_json::Value =
            serde_json::from_str(&sandbox.run("grade course --json").stdout).unwrap();
        for exercise in report["exercises"].as_array().unwrap() {
            let [file, solution] = ["file", "solution"].map(|key| exercise[key].as_str().unwrap());
            let solved = std::fs::read_to_string(sandbox.path("course").join(solution)).unwrap();
            sandbox.write(file, solved + &inputs::library(padding));
        }
        row(bench, &format!("`grade`, {work}"), "grade course", None, 3);
    }
}

pub fn formats(bench: &Bench) {
    println!("{HEADER}");
    for (format, mesh) in formats::meshes(bench.sandbox, 1_000_000) {
        // glslViewer refuses binary PLY, and then draws an empty picture.
        let bench = Bench { peer: bench.peer.filter(|_| format != "binary PLY"), ..*bench };
        still(&bench, &format!("1M triangles, {format}"), &format!("lit.vert lit.frag {mesh}"), 5);
    }
    for (size, triangles) in [("100k", 100_000), ("5M", 5_000_000)] {
        for (format, mesh) in formats::meshes(bench.sandbox, triangles) {
            let work = format!("{size} triangles, {format}");
            row(bench, &work, &format!("view lit.vert lit.frag {mesh} --out a.png"), None, 1);
        }
    }
}

/// Launch to a 512×512 PNG.
fn still(bench: &Bench, work: &str, files: &str, rounds: usize) {
    let ours = format!("view {files} --size 512x512 --samples 1 --out ours.png");
    row(
        bench,
        work,
        &ours,
        Some(&format!("{files} --headless -w 512 -h 512 -E screenshot,peer.png")),
        rounds,
    );
}

fn row(bench: &Bench, work: &str, ours: &str, peer: Option<&str>, rounds: usize) {
    // glslViewer needs an X server even when headless. Starting that is not counted.
    let desktop = Desktop::new(bench.sandbox);
    let mut commands = vec![bench.sandbox.command(ours)];
    if let Some(mut peer) = peer.and_then(|line| bench.peer_command(line)) {
        peer.env("DISPLAY", &desktop.display);
        commands.push(peer);
    }
    commands.iter_mut().for_each(|command| _ = command.envs(bench.environment.iter().copied()));
    match race(&mut commands, rounds)[..] {
        [ours, peer] if peer.failed => println!("| {work} | {ours} | fails | |"),
        [ours, peer] => {
            println!("| {work} | {ours} | {peer} | {:.1}× |", peer.picture / ours.picture)
        }
        ref alone => println!("| {work} | {} | | |", alone[0]),
    }
}
