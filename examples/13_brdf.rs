//! # Reflectance functions
//!
//! You will see a chart of spheres under the same two lamps. The rows, from the top, are Lambert,
//! Blinn-Phong and GGX, and the surface grows rougher from left to right.
//!
//! ## Why it works
//!
//! Every lighting formula answers one question: of the light that arrives from this direction,
//! how much leaves in that one? The answer is called the BRDF, the bidirectional reflectance
//! distribution function. Multiply it by the light that lands on the surface, and you have the
//! colour. The fixed-function pipeline had one answer built in. A shader can give any.
//!
//! Lambert's is a constant, so his row is chalk whatever the roughness. The other two picture the
//! surface as countless tiny mirrors. Only those that face halfway between the lamp and the eye
//! send light your way, so the highlight is a count of how many do. Blinn counts them with a power
//! of a cosine, as lesson 2's recipe did. GGX's count has a longer tail, which puts a glow round
//! the highlight. It also knows that the mirrors hide each other, and that they reflect more at a
//! glancing angle: see the bright edge on the left of the bottom row.
//!
//! These formulas deal in amounts of light, and a screen does not: it shows 0.5 at about a fifth
//! of full brightness. So the shader raises the paint's colour to the power 2.2 on the way in,
//! and undoes that on the way out. This is called gamma correction.
//!
//! ## Try it
//!
//! Paint the spheres black, and only the mirrors are left. Or make them reflect as a metal does:
//!
//! ```sh
//! glprimer run brdf --set paint=0,0,0
//! glprimer run brdf --set paint=0,0,0 --set reflectance=0.9 --mesh knot
//! ```

use glprimer::prelude::*;

pub struct Brdf {
    program: Program,
    sphere: Model,
}

impl Lesson for Brdf {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            program: files.program(&["13_brdf/brdf.vert", "13_brdf/brdf.frag"])?,
            sphere: Model::new(gl, files.mesh_or(shapes::sphere(28, 16))?)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.program.set("paint", frame.color("paint", CORAL))?;
        self.program.set("reflectance", frame.slider("reflectance", 0.08, 0.0..=1.0))?;

        // Triangles that face away would be lit, at some cost, only to be covered up.
        frame.gl.enable(glow::CULL_FACE);
        for (formula, y) in [(0, 0.72), (1, 0.0), (2, -0.72)] {
            for (column, roughness) in [0.2, 0.3, 0.4, 0.55, 0.75].into_iter().enumerate() {
                self.program.set("formula", formula)?;
                self.program.set("roughness", roughness)?;
                let offset = vec3(0.72 * (column as f32 - 2.0), y, 0.0);
                let place = self.sphere.arranged(offset, Vec3::splat(0.32));
                frame.placed(place).draw(&self.program, &self.sphere)?;
            }
        }
        Ok(())
    }

    /// From far off through a long lens, so that every sphere is seen from much the same angle.
    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.0, 14.0), Vec3::ZERO).with_fov(10.0)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Brdf>()
}
