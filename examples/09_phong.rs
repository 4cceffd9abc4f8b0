//! # Phong shading
//!
//! You will see two coarse balls, turning under one lamp. The left one is lit at its vertices, and
//! its highlight flares and dies as they pass. The right one is lit at every pixel.
//!
//! ## Why it works
//!
//! A blend of three corners is never brighter than the brightest of them, so Gouraud shading loses
//! any highlight that falls between vertices. Bui Tuong Phong's answer was to blend the normal
//! instead, and work the light out afterwards. The formula just moves to the fragment shader.
//! Only the outline still tells how few triangles there are.
//!
//! Two things need care. A blend of arrows of length 1 is shorter than 1, as a chord is shorter
//! than its arc, so the fragment shader must normalise it: scale it back to 1. And all the vectors
//! must be in one space. A vertex starts in model space; the model matrix takes it to world space,
//! where the scene is laid out; the view matrix takes it on to eye space, where we light it.
//!
//! That also mends lesson 8's first quirk. The lamp stands in the world already, so it goes through
//! the view matrix alone, and stays put while the ball turns. The second is mended in `shade`: a
//! surface that faces away from the lamp gets no highlight.
//!
//! ## Try it
//!
//! Leave the normal short, and the power crushes the highlight. Then try a fine mesh, on which the
//! two methods nearly agree:
//!
//! ```sh
//! glprimer run 9 --set renormalize=0
//! glprimer run 9 --mesh sphere --set shininess=10
//! ```

use glprimer::prelude::*;

pub struct Phong {
    per_pixel: Program,
    per_vertex: Program,
    ball: Model,
}

impl Lesson for Phong {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            per_pixel: files.program(&["09_phong/phong.vert", "09_phong/phong.frag"])?,
            per_vertex: files.program(&["09_phong/gouraud.vert", "09_phong/gouraud.frag"])?,
            ball: Model::new(gl, files.mesh_or(shapes::sphere(15, 9))?)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let light_world = Vec3::from(frame.sliders("light_world", [4.7, 4.2, 2.4], -8.0..=8.0));
        let paint = frame.color("paint", CORAL);
        let shininess = frame.slider("shininess", 30.0, 1.0..=200.0);
        self.per_pixel.set("renormalize", frame.switch("renormalize", true))?;

        // At an outline, two faces can have the same depth. This lets the later one win.
        frame.gl.depth_func(glow::LEQUAL);

        let turned = frame.placed(Mat4::from_rotation_y(0.25 * frame.time()));
        let [left, right] = turned.panes();
        for (pane, program) in [(left, &self.per_vertex), (right, &self.per_pixel)] {
            program.set("light_eye", frame.view.transform_point3(light_world))?;
            program.set("paint", paint)?;
            program.set("shininess", shininess)?;
            pane.draw(program, &self.ball)?;
        }
        Ok(())
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.0, 3.0), Vec3::ZERO)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Phong>()
}
