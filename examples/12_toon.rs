//! # Toon shading
//!
//! You will see a knot from a comic: a few flat tones, a hard glint and a line of ink, cut out
//! with a pale border like a sticker.
//!
//! ## Why it works
//!
//! The tones are ordinary diffuse light, rounded down to a few steps. That costs no more than
//! lesson 9 did.
//!
//! The line is a second drawing of the model, swollen a little along its normals and all in one
//! colour. That hull would hide the model, so we draw only its far side. OpenGL tells the sides of
//! a triangle apart by the order of its corners on the screen: anticlockwise is the front. Culling
//! throws away one side or the other. With the fronts culled, what is left of the hull lies behind
//! the model, and shows only where it sticks out: at the edge, and where two loops cross.
//!
//! The depth test, which glprimer turns on for us, sorts this out. Each pixel keeps the depth of
//! what was drawn there, and a fragment from further away is dropped. The border is a still fatter
//! hull, drawn first and with its depth not kept, so that everything else covers it.
//!
//! ## Try it
//!
//! Change the number of tones and the pen. Then see the method's weakness: at a sharp edge the
//! faces have different normals, so they move apart and the hull splits.
//!
//! ```sh
//! glprimer run 12 --set tones=2 --set width=0.04
//! glprimer run 12 --mesh cube --eye 3,2.5,4
//! ```

use glprimer::prelude::*;

pub struct Toon {
    bands: Program,
    hull: Program,
    knot: Model,
}

impl Lesson for Toon {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            bands: files.program(&["09_phong/phong.vert", "12_toon/bands.frag"])?,
            hull: files.program(&["12_toon/hull.vert", "12_toon/hull.frag"])?,
            knot: Model::new(gl, files.mesh("knot.obj")?)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let width = frame.slider("width", 0.018, 0.0..=0.06);
        let border = frame.slider("border", 0.04, 0.0..=0.1);

        frame.gl.enable(glow::CULL_FACE);
        frame.gl.cull_face(glow::FRONT);
        frame.gl.depth_mask(false);
        self.draw_hull(frame, width + border, PAPER)?;
        frame.gl.depth_mask(true);
        self.draw_hull(frame, width, INK)?;

        frame.gl.cull_face(glow::BACK);
        self.bands.set("tones", frame.steps("tones", 4, 2..=8))?;
        self.bands.set("lit_color", frame.color("lit_color", AMBER))?;
        self.bands.set("shadow_color", frame.color("shadow_color", vec3(0.66, 0.16, 0.36)))?;
        self.bands.set("glint_color", PAPER)?;
        frame.draw(&self.bands, &self.knot)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.15, 3.7), vec3(0.0, 0.15, 0.0))
    }
}

impl Toon {
    /// `width` is a share of the model's radius, so that it suits a mesh of any size.
    fn draw_hull(&self, frame: &Frame, width: f32, color: Vec3) -> Result<()> {
        let (_, radius) = self.knot.bounds();
        self.hull.set("swell", width * radius)?;
        self.hull.set("color", color)?;
        frame.draw(&self.hull, &self.knot)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Toon>()
}
