//! # Fog
//!
//! You will see hills at dawn. Haze makes each ridge paler than the one before it, and a layer of
//! white mist lies in the valleys.
//!
//! ## Why it works
//!
//! Each step through fog scatters the same share of whatever light is left. If one metre lets
//! half through, two let a quarter. So the share that survives is `exp(-density * distance)`,
//! which is the Beer-Lambert law. What is lost is made up by the fog's own colour: light from the
//! sky that it scatters towards you. That makes fog one `mix` at the end of a fragment shader.
//!
//! The haze is everywhere, so its distance is all the way from the eye to the surface. The
//! fixed-function pipeline could do that much, though it usually measured depth straight ahead, so
//! a thing grew clearer as you turned and it slid to the side of the picture.
//!
//! The mist is a fog *volume*: it fills only the space below a certain height. The law is the same,
//! and the only new work is to find how much of the line of sight lies inside. A slope just under
//! the top of the mist shows through, and a valley floor is lost. No mist is ever drawn: its soft
//! shores all come from that one length.
//!
//! Heights belong to the world and not to the camera, so these shaders work in world space, and
//! are handed the model matrix and the eye's position to do it.
//!
//! ## Try it
//!
//! Clear the air, or wade into the mist:
//!
//! ```sh
//! glprimer run fog --set haze_density=0 --set mist_density=0
//! glprimer run fog --set mist_top=2.5 --set mist_density=0.15
//! ```

use glprimer::prelude::*;

pub struct Fog {
    program: Program,
    terrain: Model,
    /// The same hills in fewer triangles, for the distance.
    far_terrain: Model,
}

impl Lesson for Fog {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            program: files.program(&["17_fog/fog.vert", "17_fog/fog.frag"])?,
            terrain: Model::new(gl, files.mesh("terrain.obj")?)?,
            far_terrain: Model::new(gl, shapes::terrain(25))?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let program = &self.program;
        let haze_color = frame.color("haze_color", CORAL.lerp(PAPER, 0.45));
        program.set("haze_color", haze_color)?;
        program.set("haze_density", frame.slider("haze_density", 0.045, 0.0..=0.3))?;
        program.set("mist_color", frame.color("mist_color", PAPER))?;
        program.set("mist_density", frame.slider("mist_density", 1.1, 0.0..=3.0))?;
        program.set("mist_top", frame.slider("mist_top", 0.25, -0.5..=3.0))?;
        program.set("eye_world", frame.eye())?;

        // The sky is endlessly far away, so it is nothing but haze.
        frame.clear(haze_color.extend(1.0));

        // Fog needs distance. Copies of the terrain meet edge to edge if every other is mirrored.
        // The nearest come first, so that the depth test throws out what they hide unshaded.
        frame.gl.enable(glow::CULL_FACE);
        for row in 0..3 {
            for column in [0, -1, 1] {
                // Mirroring makes a triangle's corners run the other way round.
                frame.gl.cull_face(if (row + column) % 2 == 0 { glow::BACK } else { glow::FRONT });
                let flip = |count: i32| if count % 2 == 0 { 1.0 } else { -1.0 };
                let model = Mat4::from_translation(10.0 * vec3(column as f32, 0.0, -row as f32))
                    * Mat4::from_scale(vec3(flip(column), 1.0, flip(row)));
                let frame = frame.placed(model);
                program.set("model", model)?;
                program.set("normal_to_world", frame.normal_matrix())?;
                frame.draw(
                    program,
                    if (row, column) == (0, 0) { &self.terrain } else { &self.far_terrain },
                )?;
            }
        }
        Ok(())
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.6, 2.1, 6.4), vec3(0.0, 0.75, -1.0)).with_fov(36.0)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Fog>()
}
