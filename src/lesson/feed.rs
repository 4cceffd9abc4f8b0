//! Setting the uniforms that a lesson left unset, and those that the user overruled.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use glam::{Mat4, Vec2, Vec3};

use super::controls::count;
use super::{Asset, Frame, Program, Widget};
use crate::gl::{self, Block, Buffer, Scalar, Texture, Value, Variable};
use crate::mesh::Material;
use crate::tools::bind::{Clock, Image, Role, Sampler, Scene, Subject};
use crate::tools::glsl::names::Name;

/// The units below this one are the lesson's.
const FIRST_FREE_UNIT: usize = 8;

impl Clock for Frame<'_> {
    fn seconds(&self) -> f64 {
        self.exact_time()
    }

    fn pointer(&self) -> Vec2 {
        self.mouse()
    }
}

/// One draw's worth of values on their way to a program.
pub(super) struct Feed<'a> {
    frame: &'a Frame<'a>,
    program: &'a Program,
    /// The uniform blocks that the lesson has not bound, each with its bytes.
    blocks: Vec<(&'a Block, Vec<u8>)>,
}

impl<'a> Feed<'a> {
    /// Sets all that is the same for the whole of a mesh.
    pub fn begin(frame: &'a Frame<'a>, program: &'a Program) -> Result<Self> {
        frame.bind();
        program.bind();
        let blocks =
            program.bindings().blocks.iter().filter(|b| !program.is_set_by_lesson(&b.name));
        let blocks = blocks.map(|block| (block, vec![0; block.size])).collect();
        let mut feed = Self { frame, program, blocks };
        let material = Material::default();
        let scene = feed.scene(&material);
        if let Ok(classic) = frame.gl.classic() {
            scene.load_fixed(classic);
        }
        // A quad that fills the picture goes through no camera, but its shader may ask about one.
        let is_flat = frame.view == Mat4::IDENTITY && frame.projection == Mat4::IDENTITY;
        let (view, projection) = (frame.camera.view(), frame.camera.projection(frame.aspect()));
        let behind = if is_flat { Scene { view, projection, ..scene } } else { scene };
        for (uniform, role) in feed.unset().filter(|(_, role)| !role.is_of_material()) {
            let scene = if program.bindings().places_vertices(uniform) { &scene } else { &behind };
            let numbers = match role {
                Role::Image(_) => continue,
                Role::Constant(_) | Role::Initializer(_) if is_for_the_panel(uniform) => {
                    let default = scene.value(role, uniform);
                    frame.controls.borrow_mut().offer(
                        &uniform.name,
                        widget(uniform, &default),
                        &default,
                    )
                }
                Role::Initializer(_) => continue,
                _ => scene.value(role, uniform),
            };
            feed.set(&uniform.name, uniform, numbers)?;
        }
        Ok(feed)
    }

    /// Sets the rest, for the part of a mesh that is drawn next.
    pub fn material(&mut self, own: Option<&Material>) -> Result<()> {
        let plain = Material::default();
        let material = own.unwrap_or(&plain);
        if let Ok(classic) = self.frame.gl.classic() {
            self.scene(material).load_fixed_material(classic);
        }
        for uniform in &self.program.bindings().fixed {
            if !self.program.is_set_by_lesson(&uniform.name) {
                self.set(&uniform.name, uniform, self.scene(material).fixed_value(uniform))?;
            }
        }
        for (uniform, role) in self.unset().filter(|(_, role)| role.is_of_material()) {
            self.set(&uniform.name, uniform, self.scene(material).value(role, uniform))?;
        }
        self.samplers(own)?;
        self.overrule()?;
        for (block, bytes) in &self.blocks {
            self.program.hold_block(block, Buffer::new(self.frame.gl, bytes)?);
        }
        for (stage, function) in &self.program.bindings().subroutines {
            self.program.choose_subroutine(super::program::gl_stage(*stage), function);
        }
        Ok(())
    }

    fn scene<'m>(&self, material: &'m Material) -> Scene<'m>
    where
        'a: 'm,
    {
        let Frame { model, view, projection, camera, size, .. } = *self.frame;
        let far_lights = self.program.bindings().far_lights;
        Scene { model, view, projection, camera, size, far_lights, material, clock: self.frame }
    }

    fn unset(&self) -> impl Iterator<Item = &'a (Variable, Role)> + use<'a> {
        let program = self.program;
        program
            .bindings()
            .uniforms
            .iter()
            .filter(|(uniform, _)| !program.is_set_by_lesson(&uniform.name))
    }

    /// `name` is the uniform's, or that of an element to start from.
    fn set(&mut self, name: &str, uniform: &Variable, numbers: Vec<f64>) -> Result<()> {
        for (block, bytes) in &mut self.blocks {
            if let Some(member) = block.members.iter().find(|member| member.variable == *uniform) {
                let index = name[uniform.name.len()..].trim_matches(['[', ']']).parse();
                member.write(bytes, index.unwrap_or(0), &numbers);
                return Ok(());
            }
        }
        Ok(gl::Program::set(self.program, name, Value::new(uniform.ty, numbers))?)
    }

    /// Gives uniforms the values that the user chose, whoever else has set them.
    fn overrule(&mut self) -> Result<()> {
        let controls = &mut *self.frame.controls.borrow_mut();
        for (name, numbers) in controls.chosen.clone() {
            let spelt = self.program.spelling(&name);
            let Some(uniform) =
                self.program.uniform(&spelt).filter(|_| !controls.sliders.contains(&name))
            else {
                continue;
            };
            match misfit(uniform, &numbers) {
                Some(reason) => controls.refuse(&name, reason),
                None => self.set(&spelt, uniform, numbers)?,
            }
        }
        Ok(())
    }

    /// Each sampler gets the image named for it, else the next on the command line, else the
    /// material's, else a test image.
    fn samplers(&mut self, material: Option<&Material>) -> Result<()> {
        let (files, program) = (self.frame.files, self.program);
        let mut samplers = Vec::new();
        for (uniform, role) in &program.bindings().uniforms {
            let (Role::Image(image), Some(sampler)) = (role, Sampler::of(uniform.ty)) else {
                continue;
            };
            let sampler =
                program.uniform(&uniform.name).map_or(sampler, |u| sampler.stored_for(u.ty));
            for index in 0..uniform.len {
                let element = if uniform.len > 1 {
                    format!("{}[{index}]", uniform.name)
                } else {
                    uniform.name.clone()
                };
                let is_for_it = |name: &str| {
                    name == element || index == 0 && name.trim_end_matches("[0]") == uniform.name
                };
                let named = files
                    .inputs
                    .textures
                    .iter()
                    .rfind(|(name, _)| is_for_it(&program.spelling(name)));
                if named.is_some() || !program.is_set_by_lesson(&uniform.name) {
                    samplers.push((element, sampler, *image, named.map(|(_, path)| path)));
                }
            }
        }
        // An image with no name is meant for a sampler of colour before any other.
        samplers
            .sort_by_key(|(_, _, image, _)| !matches!(image, Image::Color | Image::SecondColor));
        let mut spare = files.spare_images().iter();
        let mut bound: Vec<Rc<Texture>> = Vec::new();
        for (name, sampler, image, named) in samplers {
            let texture = match named.or_else(|| spare.next()) {
                Some(path) => self.picture(sampler, &Asset::Disk(path.clone()))?,
                None => self.default_texture(sampler, sampler.suited(image), material)?,
            };
            let shared = bound.iter().position(|other| Rc::ptr_eq(other, &texture));
            let unit = FIRST_FREE_UNIT + shared.unwrap_or(bound.len());
            texture.bind(unit as u32);
            self.set_image_size(&name, &texture)?;
            bound.extend(shared.is_none().then_some(texture));
            gl::Program::set(program, &name, unit as i32)?;
        }
        Ok(())
    }

    fn set_image_size(&mut self, sampler: &str, texture: &Texture) -> Result<()> {
        for (uniform, role) in self.unset() {
            let Role::ImageSize(stem) = role else { continue };
            let name = match sampler.strip_prefix(stem).map(|index| (index, index.parse::<usize>()))
            {
                Some(("", _)) => uniform.name.clone(),
                Some((_, Ok(index))) if index < uniform.len => format!("{}[{index}]", uniform.name),
                _ => continue,
            };
            let size = texture.size().as_dvec2().extend(1.0).extend(1.0).to_array();
            self.set(&name, uniform, size[..uniform.ty.rows].to_vec())?;
        }
        Ok(())
    }

    fn default_texture(
        &self,
        sampler: Sampler,
        image: Image,
        material: Option<&Material>,
    ) -> Result<Rc<Texture>> {
        let (files, bindings) = (self.frame.files, self.program.bindings());
        let map: Option<&PathBuf> =
            material.filter(|_| sampler == Sampler::PLAIN).and_then(|material| match image {
                Image::Color => material.diffuse_map.as_ref(),
                Image::Specular => material.specular_map.as_ref(),
                Image::NormalMap => material.normal_map.as_ref(),
                _ => None,
            });
        if let Some(texture) = map.and_then(|path| files.material_texture(path)) {
            return Ok(texture);
        }
        // A material with a colour and no map is that colour, if the shader reads it.
        let reads_color = bindings.uniforms.iter().any(|(_, role)| *role == Role::Diffuse);
        let image = match (image, material) {
            (Image::Color, Some(_)) if reads_color => Image::White,
            (Image::Specular, Some(material)) if material.specular == Vec3::ZERO => Image::Black,
            _ => image,
        };
        let is_volume = sampler != Sampler::PLAIN;
        let shipped = match image {
            Image::Color => Some("grid.png"),
            Image::SecondColor if bindings.subject == Subject::Sphere => Some("bricks.png"),
            Image::SecondColor => Some("landscape.png"),
            Image::NormalMap if material.is_none() && !is_volume => Some("bricks_normal.png"),
            Image::Noise | Image::Height if !is_volume => Some("noise.png"),
            _ => None,
        };
        match shipped {
            Some(name) => self.picture(sampler, &files.assets.model(name)),
            None => Ok(bindings.textures.get_or_make(sampler, format!("{image:?}"), || {
                sampler.of_formula(self.frame.gl, image)
            })?),
        }
    }

    fn picture(&self, sampler: Sampler, place: &Asset) -> Result<Rc<Texture>> {
        let Frame { files, gl, .. } = *self.frame;
        if sampler == Sampler::PLAIN {
            return files.texture_at(place);
        }
        let make = || Ok(sampler.of_picture(gl, &*files.picture_at(place)?)?);
        self.program.bindings().textures.get_or_make(sampler, place.to_string(), make)
    }
}

/// Of an array of structs, the panel shows only the first.
fn is_for_the_panel(uniform: &Variable) -> bool {
    uniform.len == 1
        && uniform.ty.columns == 1
        && uniform.name.split(['[', ']']).nth(1).is_none_or(|index| index == "0")
}

fn widget(uniform: &Variable, default: &[f64]) -> Widget {
    let most = default.iter().fold(0.0, |most: f64, number| most.max(2.0 * number.abs()));
    let least = if default.iter().any(|number| *number < 0.0) { -most } else { 0.0 };
    match uniform.ty.scalar {
        Scalar::Bool => Widget::Switch,
        Scalar::Int | Scalar::Uint => Widget::Steps(least..=most.max(8.0)),
        _ if uniform.ty.rows > 2 && most <= 2.0 && Name::new(&uniform.name).is("color|tint") => {
            Widget::Color
        }
        _ => Widget::Slider(
            least..=if most == 0.0 || most > 0.1 { most.max(1.0) } else { 5.0 * most },
        ),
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
    } else if !numbers.len().is_multiple_of(ty.components())
        || (len == 1 && numbers.len() > ty.components())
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
