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
//! is good until the program is linked again. Then `glUniform3fv`, or whichever of its kin fits the
//! type, stores a value there, in the program that is in use at that moment. `gl.uniform` picks
//! that call from the Rust type.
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

use glprimer::prelude::*;

pub struct Uniforms {
    program: Program,
    locations: Locations,
}

struct Locations {
    resolution: Option<UniformLocation>,
    sky: Option<UniformLocation>,
    bands: Option<UniformLocation>,
    sun_center: Option<UniformLocation>,
    sun_radius: Option<UniformLocation>,
    sun_color: Option<UniformLocation>,
    wind: Option<UniformLocation>,
}

impl Lesson for Uniforms {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        let program = files.program(&["01_compile_link/place.vert", "03_uniforms/sunset.frag"])?;

        // Looking up a name is slow, so it is done once, after linking.
        let locations = Locations {
            resolution: program.uniform_location("resolution"),
            sky: program.uniform_location("sky"),
            bands: program.uniform_location("bands"),
            sun_center: program.uniform_location("sun.center"),
            sun_radius: program.uniform_location("sun.radius"),
            sun_color: program.uniform_location("sun.color"),
            wind: program.uniform_location("wind"),
        };

        // The numbers are the driver's choice, so never write one into your code.
        let mut table = String::from("the locations of some names");
        for name in ["sky", "bands", "bands[2]", "sun.color", "sun", "sun.colour", "wind"] {
            let location = program.uniform_location(name).map_or(-1, |location| location.0 as i32);
            table += &format!("\n{name:<10} {location:>3}");
        }
        files.note(table);
        Ok(Self { program, locations })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let (gl, at) = (frame.gl, &self.locations);

        // glUniform names no program: it writes to the one in use, so glUseProgram comes first.
        self.program.bind();
        gl.uniform(at.resolution, frame.size.as_vec2());
        gl.uniform(at.sky, frame.color("sky", INK));

        // One call fills five vec3s, from the given location on.
        gl.uniform(at.bands, [AMBER, CORAL, VIOLET, BLUE, TEAL]);

        gl.uniform(at.sun_center, Vec2::from(frame.sliders("sun.center", [0.0, 0.0], -1.0..=1.0)));
        gl.uniform(at.sun_radius, frame.slider("sun.radius", 0.36, 0.0..=1.0));
        gl.uniform(at.sun_color, frame.color("sun.color", PAPER));

        // This has no location, and nothing happens.
        gl.uniform(at.wind, 3.0);

        // Two triangles that cover the picture, so that the fragment shader runs for every pixel.
        frame.fill(&self.program)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Uniforms>()
}
