//! # Fresnel rim light
//!
//! You will see a dark knot whose every outline shines, as if a lamp stood behind it.
//!
//! ## Why it works
//!
//! Look down into a lake and you see the bottom; look across it and you see the sky. Any smooth
//! surface reflects more as the view grazes it, by a law that Augustin Fresnel worked out. A rim
//! light borrows the shape of that law and forgets the physics, to lift a figure off a dark
//! background or to mark a thing as chosen.
//!
//! The dot product of the normal and the direction to the camera is 1 head-on and 0 at the
//! silhouette. One minus that is the rim, and a power squeezes it towards the edge. The shader
//! never looks for an outline, so it needs a curved surface: a flat face has one normal, and
//! lights up all over.
//!
//! As in lesson 9, both vectors must be in one space, here the world's, and normalised in the
//! fragment shader. A short normal would pass for a grazing one.
//!
//! Light adds, so the rim can be a pass of its own: a second drawing over the first. The knot is
//! drawn with ordinary lighting, and then again with blending set to add. The second pass has the
//! same depths as the first, so we change the depth test from "less" to "less or equal".
//!
//! ## Try it
//!
//! See the rim alone, make it thin, and then watch it fail on flat faces:
//!
//! ```sh
//! glprimer run fresnel_rim --set body_color=0,0,0
//! glprimer run fresnel_rim --set power=6 --mesh sphere
//! glprimer run fresnel_rim --mesh cube --eye 2,2,5
//! ```

use glprimer::prelude::*;

pub struct FresnelRim {
    rim: Program,
    body: Program,
    knot: Model,
}

impl Lesson for FresnelRim {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            rim: files.program(&["25_fresnel_rim/world.vert", "25_fresnel_rim/rim.frag"])?,
            body: files.program(&["25_fresnel_rim/world.vert", "25_fresnel_rim/body.frag"])?,
            knot: Model::new(gl, files.mesh("knot.obj")?)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        for program in [&self.body, &self.rim] {
            program.set("model", frame.model)?;
            program.set("view_projection", frame.projection * frame.view)?;
            program.set("normal_matrix", frame.normal_matrix())?;
            program.set("camera_world", frame.eye())?;
        }

        // The far side of a closed model never shows, so it need not be shaded.
        frame.gl.enable(glow::CULL_FACE);
        self.body.set("body_color", frame.color("body_color", INK.lerp(VIOLET, 0.35)))?;
        frame.draw(&self.body, &self.knot)?;

        frame.gl.depth_func(glow::LEQUAL);
        frame.gl.enable(glow::BLEND);
        frame.gl.blend_func(glow::ONE, glow::ONE);
        self.rim.set("rim_color", frame.color("rim_color", TEAL * 1.4))?;
        self.rim.set("power", frame.slider("power", 2.0, 0.5..=8.0))?;
        frame.draw(&self.rim, &self.knot)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.12, 3.6), vec3(0.0, 0.12, 0.0))
    }
}

fn main() -> ExitCode {
    glprimer::run::<FresnelRim>()
}
