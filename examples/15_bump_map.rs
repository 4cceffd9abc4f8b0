//! # Bump mapping
//!
//! You will see the same brick ring twice, under a swaying lamp. The left one is as smooth as
//! wallpaper. On the right every brick stands out, though not one vertex has moved.
//!
//! ## Why it works
//!
//! Lighting knows a surface only by its normal. Tilt the normal at each pixel as a bump would,
//! and the eye believes in the bump. The tilted normals come from an image, a normal map, whose
//! red, green and blue hold x, y and z. Diffuse light is then one dot product of a texel with the
//! direction to the light, and early graphics cards offered just that, under the name DOT3.
//!
//! One map has to fit any part of any model, so its normals are given relative to the surface:
//! x runs the way u grows, y the way v grows, and z straight out. This is tangent space, and the
//! three axes are the tangent, the bitangent and the normal. Most texels are near (0, 0, 1),
//! which is why normal maps are lilac.
//!
//! A dot product needs both vectors in one space. It is cheaper to carry the light into tangent
//! space at each vertex than to carry the normal out of it at each pixel. The vertex shader needs
//! one more attribute for that, `tangent`, which `with_tangents` works out from the mesh's uvs.
//!
//! Look at the outline, which gives the trick away: it is still perfectly smooth.
//!
//! ## Try it
//!
//! Turn the bumps into dents, or take the paint off to see the light alone:
//!
//! ```sh
//! glprimer run bump_map --set depth=-1
//! glprimer run bump_map --set painted=false --mesh sphere --set repeats=3,2
//! ```

use glprimer::prelude::*;

pub struct BumpMap {
    program: Program,
    ring: Model,
    colors: Texture,
    normals: Texture,
}

impl Lesson for BumpMap {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            program: files.program(&["15_bump_map/bump.vert", "15_bump_map/bump.frag"])?,
            ring: Model::new(gl, files.mesh("torus.obj")?.with_tangents())?,
            colors: files.texture("bricks.png")?,
            normals: files.texture("bricks_normal.png")?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let program = &self.program;
        program.set_texture("color_map", 0, &self.colors)?;
        program.set_texture("normal_map", 1, &self.normals)?;
        program.set("repeats", Vec2::from(frame.sliders("repeats", [4.0, 2.0], 1.0..=8.0)))?;
        program.set("painted", frame.switch("painted", true))?;
        program.set("to_light_eye", vec3(0.6 * frame.time().cos(), 0.6, 0.5).normalize())?;

        frame.gl.enable(glow::CULL_FACE);
        let [smooth, bumpy] = frame.panes();
        program.set("depth", 0.0)?;
        smooth.draw(program, &self.ring)?;
        program.set("depth", frame.slider("depth", 1.0, -2.0..=2.0))?;
        bumpy.draw(program, &self.ring)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 4.6, 3.6), vec3(0.0, 0.0, 0.1)).with_fov(30.0)
    }
}

fn main() -> ExitCode {
    glprimer::run::<BumpMap>()
}
