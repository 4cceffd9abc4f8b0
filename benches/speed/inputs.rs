//! Makes the benchmark's inputs. The shaders use names that glslViewer knows too.

use std::fs::File;
use std::io::{BufWriter, Result, Write};

use glam::Vec3;

use crate::common::Sandbox;

pub const VERTEX: &str = "uniform mat4 u_modelViewProjectionMatrix;
attribute vec4 a_position;
attribute vec3 a_normal;
varying vec3 v_normal;
void main() {
    v_normal = a_normal;
    gl_Position = u_modelViewProjectionMatrix * a_position;
}
";

pub const LIT: &str = "varying vec3 v_normal;
void main() {
    float light = max(dot(normalize(v_normal), vec3(0.36, 0.48, 0.8)), 0.0);
    gl_FragColor = vec4(vec3(0.9, 0.4, 0.3) * (0.2 + 0.8 * light), 1.0);
}
";

const WAVES: &str = "uniform vec2 u_resolution;
uniform float u_time;
void main() {
    vec2 at = gl_FragCoord.xy / u_resolution;
    gl_FragColor = vec4(at, 0.5 + 0.5 * sin(u_time + 10.0 * at.x), 1.0);
}
";

const TEXTURED: &str = "uniform vec2 u_resolution;
uniform sampler2D u_tex0;
void main() {
    gl_FragColor = texture2D(u_tex0, gl_FragCoord.xy / u_resolution);
}
";

/// A dot that circles and leaves a fading trail.
const FEEDBACK: &str = "uniform sampler2D u_doubleBuffer0;
uniform vec2 u_resolution;
uniform float u_time;
void main() {
    vec2 at = gl_FragCoord.xy / u_resolution;
    vec3 color = texture2D(u_doubleBuffer0, at).rgb;
#ifdef DOUBLE_BUFFER_0
    float gap = distance(at, 0.5 + 0.3 * vec2(cos(3.0 * u_time), sin(3.0 * u_time)));
    color = max(0.97 * color, vec3(at, 1.0) * (1.0 - smoothstep(0.02, 0.08, gap)));
#endif
    gl_FragColor = vec4(color, 1.0);
}
";

/// Four passes, of which the first writes `color` and each other copies the one before.
pub fn four_passes(color: &str) -> String {
    format!(
        "uniform sampler2D u_buffer0;
uniform sampler2D u_buffer1;
uniform sampler2D u_buffer2;
uniform vec2 u_resolution;
void main() {{
    vec2 at = gl_FragCoord.xy / u_resolution;
#if defined(BUFFER_0)
    gl_FragColor = {color};
#elif defined(BUFFER_1)
    gl_FragColor = texture2D(u_buffer0, at);
#elif defined(BUFFER_2)
    gl_FragColor = texture2D(u_buffer1, at);
#else
    gl_FragColor = texture2D(u_buffer2, at);
#endif
}}
"
    )
}

pub fn shaders(sandbox: &Sandbox) {
    sandbox
        .write("lit.vert", VERTEX)
        .write("lit.frag", LIT)
        .write("waves.frag", WAVES)
        .write("feedback.frag", FEEDBACK)
        .write("textured.frag", TEXTURED);
}

/// Small functions, of five lines each.
pub fn library(lines: usize) -> String {
    let function = |n| {
        format!(
            "float f{n}(vec2 p) {{\n    vec2 q = p * {n}.5;\n    float d = length(fract(q) - 0.5);\n    return smoothstep(0.1, 0.4, d);\n}}\n"
        )
    };
    (0..lines / 5).map(function).collect()
}

/// A shader that calls so many of its library's functions.
pub fn long_shader(sandbox: &Sandbox, lines: usize, called: usize) -> String {
    let calls: String = (0..called).map(|n| format!("    sum += f{n}(p);\n")).collect();
    let start = "uniform vec2 u_resolution;\nvoid main() {\n    vec2 p = gl_FragCoord.xy / u_resolution;\n    float sum = 0.0;\n";
    let end = "    gl_FragColor = vec4(p, fract(sum), 1.0);\n}\n";
    let name = format!("long_{lines}_{called}.frag");
    sandbox.write(&name, library(lines) + start + &calls + end);
    name
}

/// A folder of programs that all differ in their text, and all match the one in `solution`.
pub fn submissions(sandbox: &Sandbox, programs: usize) -> String {
    sandbox.write("solution/lit.vert", VERTEX).write("solution/lit.frag", LIT);
    let folder = format!("submissions_{programs}");
    for n in 0..programs {
        sandbox.write(&format!("{folder}/{n}/lit.vert"), VERTEX);
        sandbox
            .write(&format!("{folder}/{n}/lit.frag"), LIT.replace("0.9", &format!("0.900{n:04}")));
    }
    folder
}

pub fn image(sandbox: &Sandbox, side: u32) -> String {
    let name = format!("images/{side}.png");
    std::fs::create_dir_all(sandbox.path("images")).unwrap();
    sandbox.image(&name, side, |x, y| {
        [(x * 255 / side) as u8, (y * 255 / side) as u8, (x ^ y) as u8 & 0xf0, 255]
    });
    name
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Plain,
    NoNormals,
    Quads,
    Shuffled,
    Materials,
}

/// A lumpy ball with positions, uvs and normals.
pub fn mesh(sandbox: &Sandbox, kind: Kind, triangles: usize) -> String {
    let name = format!("{kind:?}_{triangles}.obj");
    if !sandbox.path(&name).exists() {
        let materials = (0..500).map(|n| format!("newmtl m{n}\nKd 0.8 0.{n:03} 0.3\n"));
        sandbox.write("many.mtl", materials.collect::<String>());
        let mut file = BufWriter::new(File::create(sandbox.path(&name)).unwrap());
        write_mesh(&mut file, kind, (triangles as f64 / 2.0).sqrt().round() as usize).unwrap();
        file.into_inner().unwrap().sync_all().unwrap();
    }
    name
}

fn write_mesh(file: &mut impl Write, kind: Kind, cells: usize) -> Result<()> {
    let grid = || {
        (0..=cells).flat_map(|row| {
            (0..=cells).map(move |column| (column as f32 / cells as f32, row as f32 / cells as f32))
        })
    };
    let direction = |(u, v): (f32, f32)| {
        let (around, up) = (u * std::f32::consts::TAU, (v - 0.5) * std::f32::consts::PI);
        Vec3::new(around.sin() * up.cos(), up.sin(), around.cos() * up.cos())
    };
    if kind == Kind::Materials {
        writeln!(file, "mtllib many.mtl")?;
    }
    for outward in grid().map(direction) {
        let Vec3 { x, y, z } =
            outward * (1.0 + 0.05 * (outward * 9.0).map(f32::sin).element_product());
        writeln!(file, "v {x:.6} {y:.6} {z:.6}")?;
    }
    grid().try_for_each(|(u, v)| writeln!(file, "vt {u:.6} {v:.6}"))?;
    for Vec3 { x, y, z } in grid().map(direction).filter(|_| kind != Kind::NoNormals) {
        writeln!(file, "vn {x:.6} {y:.6} {z:.6}")?;
    }

    let mut order: Vec<_> = (0..cells * cells).collect();
    if kind == Kind::Shuffled {
        fastrand::Rng::with_seed(1).shuffle(&mut order);
    }
    let per_material = order.len().div_ceil(500);
    for (nth, cell) in order.into_iter().enumerate() {
        if kind == Kind::Materials && nth % per_material == 0 {
            writeln!(file, "usemtl m{}", nth / per_material)?;
        }
        let first = cell / cells * (cells + 1) + cell % cells + 1;
        let corner =
            |n| if kind == Kind::NoNormals { format!("{n}/{n}") } else { format!("{n}/{n}/{n}") };
        let [a, b, c, d] = [first, first + 1, first + cells + 2, first + cells + 1].map(corner);
        match kind {
            Kind::Quads => writeln!(file, "f {a} {b} {c} {d}")?,
            _ => writeln!(file, "f {a} {b} {c}\nf {a} {c} {d}")?,
        }
    }
    Ok(())
}
