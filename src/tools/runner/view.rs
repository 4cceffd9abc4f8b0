//! `glprimer view`: the lesson that draws whatever it is given.

use anyhow::Result;
use glam::{Mat3, Mat4, Vec2, Vec3};

use crate::camera::Camera;
use crate::gl::{Gl, Variable, VertexArray};
use crate::lesson::{Files, Frame, Lesson, Model, Program};
use crate::mesh::{box_around, shapes};
use crate::tools::bind::{Primitive, Role, Subject, without_indices};
use crate::tools::glsl::upgrade::POINT_SIZE;
use crate::tools::glsl::{Shader, Source, Stage};

pub struct View {
    program: Program,
    /// With none, the shader gets what its bindings ask for.
    models: Vec<Model>,
    camera: Camera,
}

impl Lesson for View {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        let mut sources = files.sources(&[])?;
        if sources.is_empty() {
            sources = plain_shaders(files)?;
        }
        let program = Program::build(files, &sources)?;
        if files.inputs.print_table {
            program
                .bindings()
                .table(|uniform| given(files, uniform))
                .into_iter()
                .for_each(|table| files.report(table));
        }
        let mut places = files.inputs.meshes.clone();
        if places.is_empty() && program.bindings().subject == Subject::Sphere {
            places.push(files.assets.model("sphere.obj"));
        }
        let models =
            places.iter().map(|place| files.model_at(place)).collect::<Result<Vec<_>>>()?;
        files.record().framed.clone_from(&models);
        Ok(Self { program, camera: Camera::new(best_side(&models), Vec3::ZERO), models })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let (gl, program) = (frame.gl, &self.program);
        if let (Primitive::Points, Ok(classic)) = (program.bindings().primitive, gl.classic())
            && !program.shaders().iter().any(|shader| shader.text.contains("gl_PointSize"))
        {
            gl.disable(glow::PROGRAM_POINT_SIZE);
            classic.point_size(POINT_SIZE);
        }
        if !self.models.is_empty() {
            return self.models.iter().try_for_each(|model| frame.draw(program, model));
        }
        // Nothing else is drawn, and a sky or a quad often puts itself on the far plane.
        gl.disable(glow::DEPTH_TEST);
        let flat = frame.seen_through(Mat4::IDENTITY, Mat4::IDENTITY);
        match program.bindings().subject {
            Subject::Sphere | Subject::FILL => frame.fill(program),
            Subject::Quad(least, most) => {
                flat.draw(program, &quad(gl, Vec2::splat(least), Vec2::splat(most))?)
            }
            Subject::Pixels => flat.draw(program, &quad(gl, Vec2::ZERO, frame.size.as_vec2())?),
            Subject::Sky => {
                let turned = Mat4::from_mat3(Mat3::from_mat4(frame.view));
                frame
                    .seen_through(turned, frame.projection)
                    .draw(program, &Model::new(gl, shapes::cube())?)
            }
            Subject::Vertices(count) => {
                frame.prepare(program)?;
                let mode = if count == 4 {
                    glow::TRIANGLE_STRIP
                } else {
                    program.bindings().primitive.mode()
                };
                Ok(VertexArray::new(gl)?.draw_arrays(mode, 0..count)?)
            }
        }
    }

    fn camera(&self) -> Camera {
        self.camera
    }

    fn has_edges(&self) -> bool {
        let supplied = |shader: &Shader| shader.supplied || shader.stage == Stage::Fragment;
        !self.models.is_empty() || !self.program.shaders().iter().all(supplied)
    }
}

/// For a mesh that comes with no shaders.
fn plain_shaders(files: &Files) -> Result<Vec<Source>> {
    // Sampling regardless would paint the test image on a mesh that has no image of its own.
    let mut has_image = !files.inputs.images.is_empty() || !files.inputs.textures.is_empty();
    for place in &files.inputs.meshes {
        let model = files.model_at(place)?;
        has_image |= model.mesh().materials.iter().any(|material| material.diffuse_map.is_some());
    }
    files.record().models.clear();
    let fragment = include_str!("plain.frag").replace("= true;", &format!("= {has_image};"));
    Ok(vec![
        Source {
            name: "plain.vert".into(),
            stage: Stage::Vertex,
            text: include_str!("plain.vert").into(),
        },
        Source { name: "plain.frag".into(), stage: Stage::Fragment, text: fragment },
    ])
}

/// A quad whose corners are at `least` and `most`.
fn quad(gl: &Gl, least: Vec2, most: Vec2) -> Result<Model> {
    let mut mesh = shapes::quad();
    for position in &mut mesh.positions {
        *position = Vec2::select(position.truncate().cmpgt(Vec2::ZERO), most, least).extend(0.0);
    }
    Model::new(gl, mesh)
}

/// What the user has given to a uniform, in words.
fn given(files: &Files, uniform: &Variable) -> Option<String> {
    let is_it = |name: &str| without_indices(name) == without_indices(&uniform.name);
    let image = files.inputs.textures.iter().rfind(|(name, _)| is_it(name));
    let value = files.inputs.values.iter().rfind(|(name, _)| is_it(name));
    let image = image.map(|(_, path)| format!("{}  (--texture)", path.display()));
    image.or(value.map(|(_, numbers)| format!("{}  (--set)", Role::constant(numbers))))
}

/// From the front, unless that would show something flat edge-on.
fn best_side(models: &[Model]) -> Vec3 {
    let corners = models.iter().filter_map(Model::corners).flat_map(<[Vec3; 2]>::from);
    let extent = box_around(corners).map_or(Vec3::ZERO, |(least, most)| most - least);
    if extent.x.min(extent.y) >= 0.5 * extent.z {
        Vec3::Z * 3.2
    } else if extent.y <= extent.x {
        Vec3::new(0.0, 2.0, 2.5)
    } else {
        Vec3::new(2.8, 0.8, 1.4)
    }
}
