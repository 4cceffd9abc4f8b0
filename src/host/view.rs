//! `glprimer view`: the lesson that draws whatever it is given.

use anyhow::Result;
use glam::Vec3;

use crate::bind::{Attribute, Role};
use crate::camera::Camera;
use crate::gl::Gl;
use crate::glsl::{Source, Stage};
use crate::lesson::{Files, Frame, Lesson, Model, Program};

pub struct View {
    program: Program,
    /// With none, the shader fills the picture.
    models: Vec<Model>,
    camera: Camera,
}

impl Lesson for View {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        let mut sources = files.sources(&[])?;
        if sources.is_empty() {
            sources = plain_shaders();
        }
        let program = Program::build(files, &sources)?;
        let mut places = files.inputs.meshes.clone();
        if places.is_empty() && wants_a_solid(&program) {
            places.push(files.shelf.model("sphere.obj"));
        }
        let models =
            places.iter().map(|place| files.model_at(place)).collect::<Result<Vec<_>>>()?;
        files.record().framed.clone_from(&models);
        Ok(Self { program, camera: Camera::new(best_side(&models), Vec3::ZERO), models })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        if self.models.is_empty() {
            return frame.fill(&self.program);
        }
        self.models.iter().try_for_each(|model| frame.draw(&self.program, model))
    }

    fn camera(&self) -> Camera {
        self.camera
    }
}

/// For a mesh that comes with no shaders.
fn plain_shaders() -> Vec<Source> {
    let source = |name: &str, stage, text: &str| Source {
        name: name.to_owned(),
        stage,
        text: text.to_owned(),
    };
    vec![
        source("plain.vert", Stage::Vertex, include_str!("plain.vert")),
        source("plain.frag", Stage::Fragment, include_str!("plain.frag")),
    ]
}

/// Whether the shader reads normals or a camera.
fn wants_a_solid(program: &Program) -> bool {
    let bindings = program.bindings();
    let has_own_vertex_stage =
        program.shaders().iter().any(|shader| shader.stage == Stage::Vertex && !shader.supplied);
    let has_matrix = program.uniforms().iter().any(|uniform| uniform.ty.columns == 4);
    bindings.attributes.iter().any(|input| input.role == Some(Attribute::Normal))
        || bindings.uniforms.iter().any(|(_, role)| *role == Role::Eye)
        || (has_own_vertex_stage && has_matrix)
}

/// From the front, unless that would show something flat edge-on.
fn best_side(models: &[Model]) -> Vec3 {
    let positions = models.iter().flat_map(|model| &model.mesh().positions);
    let (least, most) =
        positions.fold((Vec3::MAX, Vec3::MIN), |(least, most), &p| (least.min(p), most.max(p)));
    let extent = most - least;
    if models.is_empty() || extent.x.min(extent.y) >= 0.5 * extent.z {
        Vec3::Z * 3.2
    } else if extent.y <= extent.x {
        Vec3::new(0.0, 2.0, 2.5)
    } else {
        Vec3::new(2.8, 0.8, 1.4)
    }
}
