//! # Uniforms
//!
//! You will see a rainbow round a setting sun, mirrored in the sea. The shader knows the shapes,
//! but every colour, and the sun's place and size, was sent by the Rust below.
//!
//! ## Why it works
//!
//! A uniform is a variable that your program sets and a shader reads. It is the same, or uniform,
//! for every vertex and pixel of a draw, and it keeps its value until you set it again. Setting
//! one takes two calls. `glGetUniformLocation` turns its name into a number, the location, which
//! is good until the program is linked again. Then `glUniform3f`, or whichever of its kin fits the
//! type, stores a value there, in the program that is in use at that moment.
//!
//! The name is written as in the shader. An element of an array is `bands[2]`, and a whole array
//! can go in one call. A struct has no location: each member, such as `sun.color`, has its own.
//!
//! A location of -1, which glow calls `None`, means that there is nothing to set. The name may be
//! misspelt. Or it is right, but the uniform has no effect on the picture, and the linker threw
//! it away. Setting -1 is no error, so a typo shows only as a uniform that stays at 0. The lesson
//! prints a table with both cases. Later lessons leave the two calls to `program.set`.
//!
//! ## Try it
//!
//! Make `sunset.frag` use `wind`, perhaps to multiply `ripple`, and save: now it has a location.
//! Or send other values:
//!
//! ```sh
//! glprimer run 3 --set sun.radius=0.15 --set sun.color=1,1,1 --set sky=0.1,0.2,0.4
//! ```

#![allow(unsafe_code)]

use glow::HasContext;
use glprimer::prelude::*;

pub struct Uniforms {
    program: Program,
}

impl Lesson for Uniforms {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        let program = files.program(&["01_compile_link/place.vert", "03_uniforms/sunset.frag"])?;

        // The numbers are the driver's choice, so never write one into your code.
        let mut table = String::from("the locations of some names");
        for name in ["sky", "bands", "bands[2]", "sun.color", "sun", "sun.colour", "wind"] {
            let location = program.uniform_location(name).map_or(-1, |location| location.0 as i32);
            table += &format!("\n{name:<10} {location:>3}");
        }
        files.note(table);
        Ok(Self { program })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let size = frame.size.as_vec2();
        let sky = frame.color("sky", INK);
        let bands = [AMBER, CORAL, VIOLET, BLUE, TEAL].map(|color| color.to_array());
        let [x, y] = frame.sliders("sun.center", [0.0, 0.0], -1.0..=1.0);
        let radius = frame.slider("sun.radius", 0.36, 0.0..=1.0);
        let color = frame.color("sun.color", PAPER);

        // A large program would look each location up once, after linking, and keep it.
        let at = |name| self.program.locate(name);
        let raw = frame.gl.raw();

        // glUniform names no program: it writes to the one in use, so glUseProgram comes first.
        self.program.bind();
        // SAFETY: the context is current, and the locations belong to the program in use.
        unsafe {
            raw.uniform_2_f32(at("resolution").as_ref(), size.x, size.y);
            raw.uniform_3_f32(at("sky").as_ref(), sky.x, sky.y, sky.z);

            // glUniform3fv: fifteen floats fill five vec3s, from the given location on.
            raw.uniform_3_f32_slice(at("bands").as_ref(), bands.as_flattened());

            raw.uniform_2_f32(at("sun.center").as_ref(), x, y);
            raw.uniform_1_f32(at("sun.radius").as_ref(), radius);
            raw.uniform_3_f32(at("sun.color").as_ref(), color.x, color.y, color.z);

            // This goes to location -1, and nothing happens.
            raw.uniform_1_f32(at("wind").as_ref(), 3.0);
        }

        // Two triangles that cover the picture, so that the fragment shader runs for every pixel.
        frame.fill(&self.program)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Uniforms>()
}
