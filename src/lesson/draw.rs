//! Drawing a model: feeds a program all that the lesson left unset, and what the user overruled.

use anyhow::Result;
use glam::{Mat3, Mat4, Vec3, Vec4};

use super::controls::count;
use super::{Frame, Model, Place, Program, Widget};
use crate::bind::{Attribute, Role, Slot};
use crate::gl::classic::{self, LIGHT0};
use crate::gl::{self, Scalar, Value, Variable, VertexArray};
use crate::mesh::Material;

/// The units below this one are the lesson's.
const FIRST_FREE_UNIT: usize = 8;

impl Frame<'_> {
    /// Draws a model through a program.
    ///
    /// Attributes are fed by their meaning. So is each uniform that the lesson has not set, and,
    /// for GLSL 1.x, the built-in matrices, light and material.
    pub fn draw(&self, program: &Program, model: &Model) -> Result<()> {
        let attributes = &program.bindings().attributes;
        let model =
            model.having(&attributes.iter().filter_map(|input| input.role).collect::<Vec<_>>())?;
        self.feed(program)?;

        let mut array = VertexArray::new(self.gl)?;
        for input in attributes {
            let by_role = input.role.map(|role| model.buffer(role)).transpose()?.flatten();
            let unfed = if input.role == Some(Attribute::Color) { Vec4::ONE } else { Vec4::W };
            match (input.slot, model.extra(&input.name).or(by_role)) {
                (Slot::Location(location), Some(values)) => array.attribute(location, values),
                (Slot::Location(location), None) => self.gl.vertex_attrib(location, unfed),
                (Slot::BuiltIn(which), Some(values)) => {
                    self.gl.classic()?.client_array(&mut array, which, values)
                }
                (Slot::BuiltIn(_), None) => self.gl.classic()?.color(Vec4::ONE),
            }
        }
        let mesh = model.mesh();
        for part in &mesh.parts {
            if let Some(material) = part.material {
                self.feed_material(program, &mesh.materials[material])?;
            } else {
                self.feed_material(program, &Material::default())?;
            }
            array.draw_elements(glow::TRIANGLES, model.indices(), part.indices.clone())?;
        }
        Ok(())
    }

    /// Does all that [`Self::draw`] does short of the attributes and the draw call, for a lesson
    /// that has a vertex array of its own.
    pub fn prepare(&self, program: &Program) -> Result<()> {
        self.feed(program)?;
        self.feed_material(program, &Material::default())
    }

    fn feed(&self, program: &Program) -> Result<()> {
        self.bind();
        program.bind();
        if let Ok(classic) = self.gl.classic() {
            classic.load_matrix(classic::MODELVIEW, Mat4::IDENTITY);
            classic.light(LIGHT0, classic::POSITION, self.light_eye());
            self.load_matrices()?;
        }
        for (uniform, role) in self.unset(program) {
            let numbers = match role {
                Role::Model => matrix(self.model, uniform),
                Role::View => matrix(self.view, uniform),
                Role::Projection => matrix(self.projection, uniform),
                Role::ModelView => matrix(self.view * self.model, uniform),
                Role::ViewProjection => matrix(self.projection * self.view, uniform),
                Role::ModelViewProjection => matrix(self.model_view_projection(), uniform),
                Role::NormalToWorld => matrix(self.model.inverse().transpose(), uniform),
                Role::NormalToEye => {
                    matrix((self.view * self.model).inverse().transpose(), uniform)
                }
                Role::Eye => self.eye().extend(1.0).to_array().to_vec(),
                Role::Time => vec![self.time(); 4],
                Role::Resolution => self.size.as_vec2().extend(1.0).extend(1.0).to_array().to_vec(),
                Role::Mouse => self.mouse().extend(0.0).extend(0.0).to_array().to_vec(),
                Role::Free(default) => {
                    let widget =
                        Widget::Slider(0.0..=default.iter().fold(1.0, |most, n| n.max(most)));
                    let chosen = self.controls.borrow_mut().offer(&uniform.name, widget, default);
                    chosen.into_iter().map(|number| number as f32).collect()
                }
                Role::Image | Role::Diffuse => continue,
            };
            set(program, uniform, &numbers)?;
        }
        Ok(())
    }

    fn feed_material(&self, program: &Program, material: &Material) -> Result<()> {
        if let Ok(classic) = self.gl.classic() {
            classic.material(classic::AMBIENT, material.ambient);
            classic.material(classic::DIFFUSE, material.diffuse.extend(material.opacity));
            classic.material(classic::SPECULAR, material.specular);
            classic.material(classic::EMISSION, material.emission);
            classic.material(classic::SHININESS, material.shininess.clamp(0.0, 128.0));
        }
        for (uniform, _) in self.unset(program).filter(|(_, role)| **role == Role::Diffuse) {
            set(program, uniform, &material.diffuse.extend(material.opacity).to_array())?;
        }
        let mut spare = self.files.spare_images().iter();
        let samplers =
            program.bindings().uniforms.iter().filter(|(uniform, _)| uniform.ty.is_sampler());
        for (unit, (sampler, _)) in (FIRST_FREE_UNIT..).zip(samplers) {
            let named = self.files.inputs.textures.iter().rfind(|(name, _)| *name == sampler.name);
            if named.is_none() && program.is_set_by_lesson(&sampler.name) {
                continue;
            }
            let given = named.map(|(_, path)| path).or_else(|| spare.next());
            let own = || self.files.material_texture(material.diffuse_map.as_ref()?);
            let texture = match given {
                Some(path) => self.files.texture_at(&Place::Disk(path.clone()))?,
                None => match own() {
                    Some(texture) => texture,
                    None => self.files.texture_at(&self.files.shelf.model("grid.png"))?,
                },
            };
            texture.bind(unit as u32);
            gl::Program::set(program, &sampler.name, unit as i32)?;
        }
        self.overrule(program)
    }

    /// Gives uniforms the values that the user chose, whoever else has set them.
    fn overrule(&self, program: &Program) -> Result<()> {
        let controls = &mut *self.controls.borrow_mut();
        for (name, numbers) in controls.chosen.clone() {
            let Some(uniform) =
                program.uniform(&name).filter(|_| !controls.sliders.contains(&name))
            else {
                continue;
            };
            match misfit(uniform, &numbers) {
                Some(reason) => controls.refuse(&name, reason),
                None => gl::Program::set(program, &name, Value::new(uniform.ty, numbers))?,
            }
        }
        Ok(())
    }

    fn unset<'p>(&self, program: &'p Program) -> impl Iterator<Item = (&'p Variable, &'p Role)> {
        let uniforms = program.bindings().uniforms.iter().map(|(uniform, role)| (uniform, role));
        uniforms.filter(|(uniform, _)| !program.is_set_by_lesson(&uniform.name))
    }

    /// Over the viewer's right shoulder, in eye space.
    fn light_eye(&self) -> Vec3 {
        Vec3::new(0.6, 0.8, 0.2) * self.camera.eye.distance(self.camera.target)
    }
}

/// Why these numbers cannot be the value of this uniform, if they cannot.
fn misfit(uniform: &Variable, numbers: &[f64]) -> Option<String> {
    let Variable { ty, len, .. } = *uniform;
    let whole = |least: f64, most: f64| {
        numbers.iter().all(|n| n.fract() == 0.0 && (least..=most).contains(n))
    };
    if ty.is_sampler() {
        Some("this is a sampler: give it an image with --texture".to_owned())
    } else if numbers.len() % ty.components() != 0 || (len == 1 && numbers.len() > ty.components())
    {
        Some(format!("a {ty} takes {} but was given {}", count(ty.components()), numbers.len()))
    } else {
        match ty.scalar {
            Scalar::Int if !whole(i32::MIN.into(), i32::MAX.into()) => {
                Some(format!("an {ty} takes whole numbers"))
            }
            Scalar::Uint if !whole(0.0, u32::MAX.into()) => {
                Some(format!("a {ty} takes whole numbers from 0 up"))
            }
            Scalar::Bool if !whole(0.0, 1.0) => Some(format!("a {ty} takes true or false")),
            _ => None,
        }
    }
}

fn matrix(matrix: Mat4, uniform: &Variable) -> Vec<f32> {
    match uniform.ty.rows {
        3 => Mat3::from_mat4(matrix).to_cols_array().to_vec(),
        _ => matrix.to_cols_array().to_vec(),
    }
}

fn set(program: &gl::Program, uniform: &Variable, numbers: &[f32]) -> Result<()> {
    let numbers = numbers.iter().copied().cycle().take(uniform.ty.components());
    Ok(program.set(&uniform.name, Value::new(uniform.ty, numbers))?)
}
