//! Several passes in one frame: each host's convention, feedback, filters, shadows, tessellation.

mod channels;
mod cube;
mod feedback;
mod hosts;
mod loose;
mod moments;
mod neighbours;
mod post;
mod shadow;
mod tessellation;
#[cfg(target_os = "linux")]
mod window;

use crate::common::Sandbox;

const SMALL: &str = "--size 16x16";

/// A tab of Shadertoy whose colour at pixel `p` is this expression.
fn tab(color: &str) -> String {
    format!("void mainImage(out vec4 o, in vec2 p) {{\n    o = {color};\n}}\n")
}

/// What a channel holds at this pixel.
fn at(channel: u32) -> String {
    format!("texelFetch(iChannel{channel}, ivec2(p), 0)")
}

/// A folder `toy`, whose Buffer A adds 1 to red in each frame, and holds the frame's number, the
/// time and -2 in the other channels. Its Image shows a hundredth of the count.
fn counter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("toy/buffer_a.glsl", tab(&format!("vec4({}.r + 1.0, iFrame, iTime, -2)", at(0))));
    sandbox.write("toy/image.glsl", tab(&format!("vec4({}.r / 100.0, 0.5, 0, 1)", at(0))));
    sandbox
}

/// The numbers that `--probe` printed, line by line.
fn probes(sandbox: &Sandbox, line: &str) -> Vec<Vec<f32>> {
    let outcome = sandbox.run(line);
    outcome.expect(0, &[]);
    let numbers = |line: &str| line.split(' ').skip(1).map(|it| it.parse().unwrap()).collect();
    outcome.stdout.lines().map(numbers).collect()
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32], tolerance: f32) {
    let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= tolerance;
    assert!(found.iter().zip(expected).all(is_near), "{found:?} should be {expected:?}");
}
