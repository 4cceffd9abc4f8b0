//! # Morphing between keyframes
//!
//! You will see a teal ball turn into a twisted golden pod, in five stages. Only the two ends exist
//! as meshes.
//!
//! ## Why it works
//!
//! An animator sculpts a few poses of one mesh, called keyframes. Since they have the same
//! vertices in the same order, each vertex knows where it is in each pose, and any moment in
//! between is a `mix` of the two.
//!
//! The CPU could do that, and send the whole mesh again for every frame. It is far cheaper to
//! send both poses once, the second as two more attributes, and let the vertex shader blend them.
//! Then a frame costs one uniform. A longer animation binds whichever pair of keyframes lies
//! either side of the present; faces are still animated this way, under the name of blend shapes.
//!
//! The normals have to be blended too, or the new shape would wear the old shape's light. And
//! every vertex travels in a straight line, so a limb that should swing would shrink on the way.
//! The next lesson mends that.
//!
//! ## Try it
//!
//! Nothing keeps the blend between 0 and 1, and cartoons overshoot on purpose. `sculpt` will also
//! take any mesh:
//!
//! ```sh
//! glprimer run morph --set reach=1.4
//! glprimer run morph --mesh torus
//! ```

use glprimer::prelude::*;

pub struct Morph {
    program: Program,
    keyframes: Model,
}

/// Stands in for the animator: where a point of the first keyframe is in the second.
fn sculpt(point: Vec3) -> Vec3 {
    let ridges = 0.75 + 0.25 * (5.0 * point.z.atan2(point.x)).cos();
    Quat::from_rotation_y(1.3 * point.y) * (point * vec3(ridges, 2.4, ridges))
}

/// Sculpts two tiny steps along the surface. The new normal is square to both.
fn sculpt_normal((&point, normal): (&Vec3, &Vec3)) -> Vec3 {
    let step = |along: Vec3| sculpt(point + 0.001 * along) - sculpt(point - 0.001 * along);
    let across = normal.any_orthonormal_vector();
    step(across).cross(step(normal.cross(across))).normalize_or(*normal)
}

impl Lesson for Morph {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let program = files.program(&["18_morph/morph.vert", "18_morph/morph.frag"])?;
        let ball = Model::new(gl, files.mesh_or(shapes::sphere(60, 24))?)?;
        let Mesh { positions, normals, .. } = ball.mesh();
        let next_positions: Vec<_> = positions.iter().copied().map(sculpt).collect();
        let next_normals: Vec<_> = positions.iter().zip(normals).map(sculpt_normal).collect();
        let keyframes = ball
            .with_attribute("next_position", &next_positions)?
            .with_attribute("next_normal", &next_normals)?;
        Ok(Self { program, keyframes })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.program.set("first_color", frame.color("first_color", TEAL))?;
        self.program.set("next_color", frame.color("next_color", AMBER))?;
        let reach = frame.slider("reach", 1.0, 0.0..=1.5);

        frame.gl.enable(glow::CULL_FACE);
        for (stage, pane) in frame.panes::<5>().into_iter().enumerate() {
            // There and back again, with each pane a little ahead of the last.
            let clock = stage as f32 / 4.0 + frame.time() / 3.0;
            let blend = 1.0 - (clock.rem_euclid(2.0) - 1.0).abs();
            self.program.set("blend", reach * blend)?;
            pane.draw(&self.program, &self.keyframes)?;
        }
        Ok(())
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 2.0, 13.0), Vec3::ZERO).with_fov(10.0)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Morph>()
}
