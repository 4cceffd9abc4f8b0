//! # Skinning
//!
//! You will see a tentacle with five bones, each in a colour of its own. On the left it is at
//! rest. In the middle every vertex follows one bone, and it bends like plumbing. On the right
//! each vertex follows up to three, and it bends like flesh.
//!
//! ## Why it works
//!
//! The mesh is modelled once, in what is called the bind pose. Each bone has a matrix that takes
//! a point from there to wherever the bone has carried it. A bone hangs from its parent, so its
//! matrix is its parent's times its own turn about the joint: move the shoulder and the hand
//! comes along. In the bind pose nothing has turned, and every matrix is the identity.
//!
//! Each vertex has two more attributes, which say which bones it follows and how much. These
//! weights add up to 1. The vertex shader asks each bone where it would put the vertex, and takes
//! the weighted average. So the CPU works out five matrices for a frame, however fine the mesh.
//! Games do just this, usually with four bones to a vertex.
//!
//! ## Try it
//!
//! Straighten it. Then curl it hard, and see the joints on the right grow thin: the average of two
//! points on a circle lies inside it. That is the known flaw of this method, linear blend skinning.
//!
//! ```sh
//! glprimer run skinning --set bend=0
//! glprimer run skinning --set bend=65
//! ```

use std::f32::consts::TAU;

use glprimer::prelude::*;

/// Each bone is 1 long. In the bind pose, bone n runs up the y axis from n to n + 1.
const BONES: usize = 5;

pub struct Skinning {
    program: Program,
    rigid: Model,
    supple: Model,
}

/// The matrix of each bone, when every joint is turned by `angle`.
fn pose(angle: f32) -> [Mat4; BONES] {
    let mut bones = [Mat4::IDENTITY; BONES];
    for bone in 1..BONES {
        // From the right: bring the joint to the origin, turn there, and put it back.
        let joint = Mat4::from_translation(Vec3::Y * bone as f32);
        bones[bone] = bones[bone - 1] * joint * Mat4::from_rotation_z(angle) * joint.inverse();
    }
    bones
}

/// Ties each vertex to the bone that it lies on, and to that bone's parent and child. `weigh`
/// shares it out among the three, from how far along the bone it is.
fn skin(model: Model, weigh: fn(f32) -> Vec3) -> Result<Model> {
    let last = BONES as f32 - 1.0;
    let tie = |position: &Vec3| {
        let bone = position.y.floor().clamp(0.0, last);
        let along = (position.y - bone).clamp(0.0, 1.0);
        (vec3((bone - 1.0).max(0.0), bone, (bone + 1.0).min(last)), weigh(along))
    };
    let (numbers, weights): (Vec<_>, Vec<_>) = model.mesh().positions.iter().map(tie).unzip();
    model.with_attribute("bone_numbers", &numbers)?.with_attribute("bone_weights", &weights)
}

/// Half and half at each joint, easing off to nothing by the next.
fn eased(along: f32) -> Vec3 {
    let (parent, child) = ((1.0 - along).powi(2) / 2.0, along.powi(2) / 2.0);
    vec3(parent, 1.0 - parent - child, child)
}

/// A cone along the bones, with its ends rounded off.
fn tentacle() -> Mesh {
    let surface = |uv: Vec2| {
        let rounded = (1.0 - (2.0 * uv.y - 1.0).powi(60)).sqrt();
        let ring = Vec2::from_angle(-TAU * uv.x) * rounded * (0.55 - 0.5 * uv.y);
        vec3(ring.x, uv.y * BONES as f32, ring.y)
    };
    shapes::sheet(24, 80, |uv| {
        let step = |by: Vec2| surface((uv + by).saturate()) - surface((uv - by).saturate());
        let normal = step(Vec2::X * 0.001).cross(step(Vec2::Y * 0.001));
        (surface(uv), normal.normalize_or(Vec3::Y * (uv.y - 0.5).signum()))
    })
}

impl Lesson for Skinning {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let program = files.program(&["19_skinning/skin.vert", "19_skinning/skin.frag"])?;
        let model = Model::new(gl, files.mesh_or(tentacle())?)?;
        Ok(Self {
            program,
            rigid: skin(model.clone(), |_| vec3(0.0, 1.0, 0.0))?,
            supple: skin(model, eased)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let angle = -frame.slider("bend", 27.0, -90.0..=90.0).to_radians() * frame.time().cos();
        self.program.set("bone_colors", [BLUE, TEAL, AMBER, CORAL, VIOLET])?;

        frame.gl.enable(glow::CULL_FACE);
        for (x, angle, model) in
            [(-3.8, 0.0, &self.supple), (-2.0, angle, &self.rigid), (1.1, angle, &self.supple)]
        {
            self.program.set("bones", pose(angle))?;
            frame.placed(Mat4::from_translation(Vec3::X * x)).draw(&self.program, model)?;
        }
        Ok(())
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 2.5, 24.0), vec3(0.0, 2.5, 0.0)).with_fov(15.5)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Skinning>()
}
