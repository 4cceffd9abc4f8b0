//! Every lesson's shaders port, and every lesson runs without the fixed-function pipeline.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::SMALL;
use crate::common::{Sandbox, has_profile};

/// The lessons whose subject is the fixed-function pipeline.
const CLASSIC: [&str; 3] = ["02_fixed_function", "04_attributes", "16_texgen"];

/// The lessons with a stage that OpenGL ES 3.0 lacks.
pub const NOT_ON_ES: [&str; 1] = ["43_geometry_shader"];

/// The lessons that need OpenGL 4, which is newer than any target.
const NEWER: [&str; 2] = ["56_tessellation", "57_compute"];

/// Passes that draw only black without their lesson's G-buffer, or into its first texture. They
/// port, but nothing can be proved of them alone.
const BLACK_ALONE: [&str; 4] = [
    "45_deferred/light.frag",
    "58_scene/background.frag",
    "58_scene/haze.frag",
    "58_scene/lantern.frag",
];

pub static PROGRAMS: LazyLock<BTreeSet<Vec<String>>> = LazyLock::new(programs);

fn lessons(sandbox: &Sandbox) -> Vec<String> {
    let list = sandbox.run("list").stdout;
    list.lines().filter_map(|line| Some(line.split_once(' ')?.0.to_owned())).collect()
}

fn programs() -> BTreeSet<Vec<String>> {
    let glprimer = env!("CARGO_BIN_EXE_glprimer").as_ref();
    let of_lesson = |lesson: &String| crate::book::twins::programs(glprimer, lesson).unwrap();
    lessons(&Sandbox::new())
        .iter()
        .filter(|lesson| !NEWER.contains(&lesson.as_str()))
        .flat_map(of_lesson)
        .collect()
}

fn port_all(target: &str) {
    let sandbox = Sandbox::new();
    assert!(PROGRAMS.len() > 40);
    let failures = PROGRAMS.iter().filter_map(|files| {
        let files = format!("$ROOT/{}", files.join(" $ROOT/"));
        // So small a picture allows no search, and the first guess shows one transparent texel.
        let blend = if files.contains("26_sprite_outline") { "--no-blend" } else { "" };
        let outcome =
            sandbox.run(&format!("port {files} {blend} {SMALL} --to {target} --out ported"));
        if target != "330" && NOT_ON_ES.iter().any(|lesson| files.contains(lesson)) {
            outcome.expect(1, &["shader"]);
            return None;
        }
        if BLACK_ALONE.iter().any(|file| files.contains(file)) {
            return (!outcome.stdout.contains("both pictures are empty")).then_some(outcome.stderr);
        }
        let is_proved = outcome.code == 0 && outcome.stdout.contains("\nproved: ");
        (!is_proved).then(|| format!("{files}\n{}", outcome.stderr))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn every_program_ports_to_330() {
    port_all("330");
}

#[test]
fn every_program_ports_to_es() {
    port_all("300es");
}

#[test]
fn every_program_ports_to_hlsl() {
    port_all("hlsl");
}

#[test]
#[cfg_attr(target_vendor = "apple", ignore = "macOS has only the core profile")]
fn every_lesson_draws_the_same_on_core_and_es_or_says_why_not() {
    let (sandbox, mut different) = (Sandbox::new(), Vec::new());
    for lesson in lessons(&sandbox) {
        let line = format!("run {lesson} --size 128x80 --time 0.4");
        if CLASSIC.contains(&&*lesson) {
            let outcome = sandbox.run(&format!("{line} --profile core --out a.png"));
            if outcome.code != 0 {
                outcome.expect(1, &["fixed-function"]);
                continue;
            }
        }
        let usual = sandbox.draw(&line);
        for profile in ["core", "es"].into_iter().filter(|profile| has_profile(profile)) {
            if profile == "es" && NOT_ON_ES.contains(&&*lesson) {
                let outcome = sandbox.run(&format!("{line} --profile es --out a.png"));
                outcome.expect(1, &["OpenGL ES 3.0 has no"]);
                continue;
            }
            if profile == "es" && NEWER.contains(&&*lesson) {
                let outcome = sandbox.run(&format!("{line} --profile es --out a.png"));
                outcome.expect(1, &["needs OpenGL 4"]);
                continue;
            }
            let gap = usual.difference(&sandbox.draw(&format!("{line} --profile {profile}")));
            different.extend((gap > 3).then(|| format!("{lesson} on {profile}: {gap}")));
        }
    }
    assert!(different.is_empty(), "{different:?}");
}
