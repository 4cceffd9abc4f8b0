//! # Varyings
//!
//! You will see a ball over a chequered floor, three times. The vertices are the same in all three,
//! and only the filling-in between them differs: `smooth`, `flat` and `noperspective`.
//!
//! ## Why it works
//!
//! The vertex shader writes a varying at the three corners of a triangle. The rasteriser, which is
//! the hardware that finds the pixels in a triangle, has to make a value for each of them. This
//! blending is called interpolation. Here the varying holds a brightness, and `uv`: a place on the
//! surface, from (0, 0) at one corner of the floor to (1, 1) at the opposite one. The fragment
//! shader paints a chequerboard from that.
//!
//! `noperspective`, on the right, weighs the corners by how near the pixel is to each on the
//! screen. But the far half of a floor takes up less of the screen than the near half, so the
//! pattern kinks where the floor's two triangles meet. The ball's small triangles hide the error.
//!
//! `smooth`, on the left, is the default, and weighs by nearness on the surface itself. It divides
//! each corner's screen weight by that corner's depth, the `w` of its `gl_Position`, and then
//! scales the three so that they add up to 1 again.
//!
//! `flat`, in the middle, does not blend at all: a whole triangle takes the value of its last
//! corner, the provoking vertex. It suits things that have no in-between, such as an index.
//!
//! These words came with GLSL 1.30, which also writes `in` and `out` for `attribute` and `varying`,
//! and prefers names of your own to the built-in ones. `frame.draw` looks up the locations of a
//! fixed list of names, such as `position`, `normal` and `uv`, and feeds them from the mesh.
//!
//! ## Try it
//!
//! From straight above, all of the floor is at one depth, and `noperspective` comes right:
//!
//! ```sh
//! glprimer run 5 --eye 0,8,1.6 --look-at 0,0,1.6
//! ```

use std::f32::consts::FRAC_PI_2;

use glprimer::prelude::*;

pub struct Varyings {
    program: Program,
    ball: Model,
    floor: Model,
}

impl Lesson for Varyings {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            program: files.program(&["05_varyings/three.vert", "05_varyings/three.frag"])?,
            ball: Model::new(gl, files.mesh_or(shapes::sphere(16, 10))?)?,
            floor: Model::new(gl, files.mesh("quad.obj")?)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // A model matrix puts a mesh in its place. Read it from the right: the square is
        // stretched, then laid down, then moved under the ball.
        let under_ball = Mat4::from_translation(vec3(0.0, -2.6, 1.6))
            * Mat4::from_rotation_x(-FRAC_PI_2)
            * Mat4::from_scale(vec3(1.6, 3.6, 1.0));

        for (qualifier, pane) in (0..).zip(frame.panes::<3>()) {
            self.program.set("qualifier", qualifier)?;
            for (model, place) in [(&self.ball, Mat4::IDENTITY), (&self.floor, under_ball)] {
                let pane = pane.placed(place);
                self.program.set("model_view_projection", pane.model_view_projection())?;
                pane.draw(&self.program, model)?;
            }
        }
        Ok(())
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 2.6, 9.0), vec3(0.0, -1.9, 2.3)).with_fov(32.5)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Varyings>()
}
