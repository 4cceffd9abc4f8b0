//! Many small draws, each with uniforms of its own: through raw glow, through the thin layer, and
//! through the thin layer with the tools attached.

use std::process::{Command, ExitCode};
use std::time::Instant;

use glow::HasContext;
use glprimer::prelude::*;

use super::measure::Bench;

const DRAWS: usize = 10_000;
/// Each way is timed in a process of its own, which this variable tells what to do. It can also be
/// set by hand, to count instructions: only `draw_all` is timed.
const WAY: &str = "GLPRIMER_DRAWS";

const VERTEX: &str = "#version 330 core
    uniform mat4 model;
    layout(location = 0) in vec3 position;
    void main() { gl_Position = model * vec4(position, 1.0); }";
const FRAGMENT: &str = "#version 330 core
    uniform vec4 color;
    out vec4 frag;
    void main() { frag = color; }";

pub fn against_raw(bench: &Bench) {
    let time = |way: &str| -> f64 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        // In the first frame after a load, the tools also look for inputs that nothing feeds.
        command.env(WAY, way).args(["--frames", "2"].iter().filter(|_| way == "tools"));
        // Whether glibc hands llvmpipe's memory back after each batch depends on the layout of the
        // heap, and makes any of the three ways up to four times slower.
        command.env("MALLOC_TRIM_THRESHOLD_", "1000000000");
        command.args(["--size", "256x256", "--samples", "1", "--out"]);
        let output = command.arg(bench.sandbox.path("draws.png")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8_lossy(&output.stdout).lines().last().unwrap().parse().unwrap()
    };
    println!("| 10,000 draws, each with two uniforms | Time | Against raw glow |\n|---|---|---|");
    let ways = [("raw", "Raw glow"), ("thin", "The thin layer"), ("tools", "With the tools")];
    let rounds: Vec<_> = (0..5).map(|_| ways.map(|(way, _)| time(way))).collect();
    let best = |way: usize| rounds.iter().map(|round| round[way]).fold(f64::MAX, f64::min);
    for (way, (_, name)) in ways.iter().enumerate() {
        let more = (best(way) / best(0) - 1.0) * 100.0;
        println!("| {name} | {:.1} ms | {more:+.1}% |", best(way));
    }
}

/// Does the drawing, if this is one of those processes.
pub fn as_child() -> Option<ExitCode> {
    Some(match &*std::env::var(WAY).ok()? {
        "raw" => glprimer::window::run::<Draws<true>>(),
        "thin" => glprimer::window::run::<Draws<false>>(),
        _ => glprimer::run::<Draws<false>>(),
    })
}

/// Two meshes take turns, so that every draw has to bind its vertex array.
struct Draws<const IS_RAW: bool> {
    program: Program,
    model: Option<UniformLocation>,
    color: Option<UniformLocation>,
    meshes: Vec<(VertexArray, IndexBuffer)>,
    /// OpenGL's names for the vertex arrays, which hold their index buffers.
    raw_arrays: Vec<Option<glow::VertexArray>>,
    places: Vec<Mat4>,
}

impl<const IS_RAW: bool> Lesson for Draws<IS_RAW> {
    #[allow(unsafe_code)]
    fn new(gl: &Gl, _: &Files) -> Result<Self> {
        let vertex = Shader::compile(gl, Stage::Vertex, VERTEX)?;
        let program =
            Program::link(gl, &[vertex, Shader::compile(gl, Stage::Fragment, FRAGMENT)?])?;
        let (mut meshes, mut raw_arrays) = (Vec::new(), Vec::new());
        for corner in [Vec3::Y, Vec3::NEG_Y] {
            let (corners, indices) = ([Vec3::ZERO, Vec3::X, corner], [0_u32, 1, 2]);
            let mut array = VertexArray::new(gl)?;
            array.attribute(0, &VertexBuffer::new(gl, &corners)?);
            meshes.push((array, IndexBuffer::new(gl, &indices)?));

            let raw = gl.raw();
            // SAFETY: the context is current, and each buffer is bound before it is used.
            unsafe {
                let array = raw.create_vertex_array().ok();
                raw.bind_vertex_array(array);
                for (target, bytes) in [
                    (glow::ARRAY_BUFFER, bytemuck::cast_slice(&corners)),
                    (glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&indices)),
                ] {
                    raw.bind_buffer(target, raw.create_buffer().ok());
                    raw.buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
                }
                raw.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, 0, 0);
                raw.enable_vertex_attrib_array(0);
                raw.bind_vertex_array(None);
                raw_arrays.push(array);
            }
        }
        let place = |index: usize| {
            let at = vec3((index % 100) as f32, (index / 100) as f32, 50.0) / 50.0 - 1.0;
            Mat4::from_translation(at) * Mat4::from_scale(Vec3::splat(0.015))
        };
        let [model, color] = ["model", "color"].map(|name| program.uniform_location(name));
        Ok(Self {
            program,
            model,
            color,
            meshes,
            raw_arrays,
            places: (0..DRAWS).map(place).collect(),
        })
    }

    /// Prints the shortest time of several, in milliseconds.
    fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.program.bind();
        let mut best = f64::MAX;
        for _ in 0..10 {
            frame.clear(frame.background);
            let start = Instant::now();
            self.draw_all(frame.gl)?;
            best = best.min(start.elapsed().as_secs_f64() * 1e3);
        }
        println!("{best}");
        Ok(())
    }
}

impl<const IS_RAW: bool> Draws<IS_RAW> {
    #[allow(unsafe_code)]
    #[inline(never)]
    fn draw_all(&self, gl: &Gl) -> Result<()> {
        for (index, place) in self.places.iter().enumerate() {
            let color = place.w_axis.abs();
            if IS_RAW {
                let raw = gl.raw();
                // SAFETY: the context is current, and each array has three indices and vertices.
                unsafe {
                    raw.uniform_matrix_4_f32_slice(self.model.as_ref(), false, place.as_ref());
                    raw.uniform_4_f32_slice(self.color.as_ref(), color.as_ref());
                    raw.bind_vertex_array(self.raw_arrays[index % 2]);
                    raw.draw_elements(glow::TRIANGLES, 3, glow::UNSIGNED_INT, 0);
                }
            } else {
                let (array, indices) = &self.meshes[index % 2];
                gl.uniform(self.model, *place);
                gl.uniform(self.color, color);
                array.draw_elements(glow::TRIANGLES, indices, 0..3)?;
            }
        }
        gl.finish();
        Ok(())
    }
}
