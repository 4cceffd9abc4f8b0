//! Setting the uniforms that the tools may guess, and those that the user has overruled.

use std::rc::Rc;

use anyhow::Result;
use glam::{Mat4, Vec4};

use super::controls::count;
use super::program::elements;
use super::state::{FrameInput, Viewpoint};
use super::{Adjustments, LinkedProgram, Session, Variation};
use crate::gl::{Scalar, Variable, classic};
use crate::lesson::frame::Widget;
use crate::mesh::Material;
use crate::tools::bind::{Role, Scene, first_index};
use crate::tools::driver::{Block, SamplerObject};
use crate::tools::glsl::names::Name;

/// One draw's worth of values on their way to a program, which is in use.
pub(super) struct Feed<'a> {
    pub session: &'a Session,
    pub linked: &'a LinkedProgram,
    /// Whether images go to the driver with their top row first.
    pub v_runs_down: bool,
    pub viewpoint: Viewpoint,
    pub sampler_objects: Vec<SamplerObject>,
    input: FrameInput,
    variation: Rc<Variation>,
    /// The uniform blocks that are guessed, each with its bytes.
    blocks: Vec<(&'a Block, Vec<u8>)>,
    /// What the lesson's uniforms held before they were overruled.
    overruled: Vec<(String, Vec<f64>)>,
}

impl<'a> Feed<'a> {
    pub fn new(session: &'a Session, linked: &'a LinkedProgram, viewpoint: Viewpoint) -> Self {
        let blocks = linked.bindings.blocks.iter().filter(|block| linked.guesses_block(block));
        let blocks = blocks.map(|block| (block, vec![0; block.size()])).collect();
        Self {
            session,
            linked,
            v_runs_down: false,
            viewpoint,
            sampler_objects: Vec::new(),
            input: session.frame_input(),
            variation: session.variation.borrow().clone(),
            blocks,
            overruled: Vec::new(),
        }
    }

    /// Sets all that is the same for the whole of a mesh.
    pub fn begin(session: &'a Session, linked: &'a LinkedProgram, viewpoint: Viewpoint) -> Self {
        let mut feed = Self::new(session, linked, viewpoint);
        let (input, material) = (feed.input.clone(), Material::default());
        let scene = feed.scene(&material, &input);
        if linked.guessing.any {
            feed.load_fixed(feed.fixed_scene(&material, &input));
        }
        for (matrix, note) in linked.bindings.folded.iter().filter(|_| linked.guessing.attributes) {
            if !linked.is_set_by_lesson(matrix) {
                session.report(note.clone());
            }
        }
        // A quad that fills the picture goes through no camera, but its shader may ask about one.
        let Viewpoint { camera, size, .. } = viewpoint;
        let (mut view, projection) =
            (camera.view(), camera.projection(size.x as f32 / size.y as f32));
        let projection = feed.adjustments().projection(&camera, projection);
        if linked.bindings.stand_ins.looks_at_sky {
            view.w_axis = Vec4::W;
        }
        let behind = if viewpoint.is_flat() { Scene { view, projection, ..scene } } else { scene };
        let is_reversed = feed.adjustments().reverses_light;
        for (uniform, role) in feed.unset().filter(|(_, role)| !role.is_of_material()) {
            let scene = if linked.bindings.places_vertices(uniform) { &scene } else { &behind };
            let role = &feed.role(uniform, role);
            let numbers = match role {
                Role::Image(_) | Role::File(_) => continue,
                Role::Constant(_) | Role::Initializer(_) if is_for_the_panel(uniform) => {
                    let default = scene.value(role, uniform);
                    let widget = widget(uniform, &default);
                    session.controls.borrow_mut().offer(&uniform.name, widget, &default)
                }
                Role::Initializer(_) => continue,
                &Role::Light { strength, falloff } => {
                    // Ambient light is dimmed only where the rest would fall below it.
                    let factor = feed.adjustments().brightness;
                    let least = (factor / Role::AMBIENT).min(1.0);
                    let strength = strength * if strength > Role::AMBIENT { factor } else { least };
                    scene.value(&Role::Light { strength, falloff }, uniform)
                }
                &Role::ToLight(space) if is_reversed => {
                    scene.value(&Role::LightDirection(space), uniform)
                }
                &Role::LightDirection(space) if is_reversed => {
                    scene.value(&Role::ToLight(space), uniform)
                }
                _ => scene.value(role, uniform),
            };
            feed.set(&uniform.name, uniform, &numbers);
        }
        feed
    }

    /// Sets the rest, for the part of a mesh that is drawn next.
    pub fn material(&mut self, own: Option<&Material>) -> Result<()> {
        let (session, linked) = (self.session, self.linked);
        let input = self.input.clone();
        let own = own.filter(|_| self.variation.material.is_none());
        let changed = own.and_then(|own| linked.bindings.without_unread_maps(own));
        let own = changed.as_ref().or(own);
        let plain = self.variation.material.clone().unwrap_or_default();
        let material = own.unwrap_or(&plain);
        let (scene, fixed_scene) =
            (self.scene(material, &input), self.fixed_scene(material, &input));
        let has_material = session.state.borrow().fixed.has_called("glMaterialfv");
        if let Some(driver) =
            session.gl.fixed_function().filter(|_| linked.guessing.any && !has_material)
        {
            scene.load_fixed_material(driver);
        }
        for uniform in linked.bindings.fixed.iter().filter(|u| !linked.is_set_by_lesson(&u.name)) {
            // The lesson's matrices must reach its own shader too, now that it has been ported.
            if linked.guessing.any || session.stands_in() && uniform.ty.columns > 1 {
                self.set(&uniform.name, uniform, &fixed_scene.fixed_value(uniform));
            }
        }
        for (uniform, role) in self.unset().filter(|(_, role)| role.is_of_material()) {
            let numbers = scene.value(role, uniform);
            // What the user chooses on the panel overrules this, for every material.
            if matches!(role, Role::Roughness | Role::Metallic) && is_for_the_panel(uniform) {
                let slider = Widget::Slider(0.0..=1.0);
                session.controls.borrow_mut().offer(&uniform.name, slider, &numbers);
            }
            self.set(&uniform.name, uniform, &numbers);
        }
        self.samplers(own)?;
        self.overrule();
        let buffers = self
            .blocks
            .iter()
            .map(|(block, bytes)| block.feed(&session.gl, &linked.program, bytes));
        linked.block_buffers.replace(buffers.collect::<Result<_, _>>()?);
        for (stage, function) in linked.bindings.subroutines.iter().filter(|_| linked.guessing.any)
        {
            linked.program.choose_subroutine(*stage, function);
        }
        Ok(())
    }

    /// Gives the lesson back the values that were overruled for this draw.
    pub fn end(self) {
        for (name, numbers) in self.overruled.iter().rev() {
            self.linked.program.set_numbers(name, numbers);
        }
    }

    pub fn scene<'m>(&self, material: &'m Material, clock: &'m FrameInput) -> Scene<'m> {
        let Viewpoint { model, view, projection, camera, size } = self.viewpoint;
        let light_distance =
            self.linked.bindings.light_distance * self.adjustments().light_distance;
        let lamp = self.session.controls.borrow().lamp(self.variation.lamp);
        let depth_range = self.adjustments().depth_range(&camera);
        Scene {
            model,
            view,
            projection,
            camera,
            depth_range,
            size,
            light_distance,
            resting_pointer: self.adjustments().pointer,
            material,
            lamp,
            clock,
        }
    }

    /// The scene as the built-ins see it: through the matrices that the lesson has loaded. Where it
    /// has loaded none, a vertex shader that it was not written for gets the frame's.
    fn fixed_scene<'m>(&self, material: &'m Material, clock: &'m FrameInput) -> Scene<'m> {
        let (scene, fixed) = (self.scene(material, clock), &self.session.state.borrow().fixed);
        let usual = |matrix| if self.linked.guessing.attributes { matrix } else { Mat4::IDENTITY };
        let view = fixed.model_view.unwrap_or(usual(scene.view * scene.model));
        let projection = fixed.projection.unwrap_or(usual(scene.projection));
        Scene { model: Mat4::IDENTITY, view, projection, ..scene }
    }

    /// Tells the driver of the lights, fog and matrices, but leaves what the lesson has set.
    fn load_fixed(&self, scene: Scene) {
        let Some(driver) = self.session.gl.fixed_function() else { return };
        let fixed = &self.session.state.borrow().fixed;
        if !fixed.has_called("glLightfv") {
            scene.load_fixed_lights(driver);
        }
        if !fixed.has_called("glFogfv") {
            scene.load_fixed_fog(driver);
        }
        driver.load_matrix(classic::PROJECTION, scene.projection);
        driver.load_matrix(classic::MODELVIEW, scene.view);
    }

    pub fn adjustments(&self) -> Adjustments {
        self.variation.adjustments
    }

    pub fn role(&self, uniform: &Variable, usual: &Role) -> Role {
        let state = self.session.state.borrow();
        let mut of_pass = state.wiring.iter().flat_map(|wiring| &wiring.roles);
        let of_pass = of_pass.find(|(name, _)| *name == uniform.name).map(|(_, role)| role);
        of_pass.or(self.variation.roles.get(&uniform.name)).unwrap_or(usual).clone()
    }

    /// The uniforms that are left to the tools.
    pub fn unset(&self) -> impl Iterator<Item = &'a (Variable, Role)> + use<'a> {
        let linked = self.linked;
        let uniforms = linked.bindings.uniforms.iter();
        uniforms.filter(|(u, _)| linked.is_guessed(&u.name) && !linked.is_set_by_lesson(&u.name))
    }

    /// `name` is the uniform's, or that of an element to start from.
    pub fn set(&mut self, name: &str, uniform: &Variable, numbers: &[f64]) {
        for (block, bytes) in &mut self.blocks {
            if let Some(member) = block.members.iter().find(|member| member.variable == *uniform) {
                let index = name[uniform.name.len()..].trim_matches(['[', ']']).parse();
                return member.write(bytes, index.unwrap_or(0), numbers);
            }
        }
        self.linked.program.set_numbers(name, numbers);
    }

    /// The same for a uniform that may be the lesson's, which then gets its own value back.
    pub fn set_for_this_draw(&mut self, name: &str, uniform: &Variable, numbers: &[f64]) {
        let linked = self.linked;
        if linked.is_set_by_lesson(&uniform.name) || !linked.is_guessed(&uniform.name) {
            let held = |name: String| {
                Some((name.clone(), linked.program.numbers(&self.session.gl, &name)?))
            };
            self.overruled.extend(elements(uniform).filter_map(held));
        }
        self.set(name, uniform, numbers);
    }

    /// Gives uniforms the values that the user chose, whoever else has set them.
    fn overrule(&mut self) {
        let (linked, controls) = (self.linked, &mut *self.session.controls.borrow_mut());
        for (name, numbers) in controls.chosen.clone() {
            let spelt = linked.spelling(&name);
            let uniform =
                linked.program.uniform(&spelt).filter(|_| !controls.sliders.contains(&name));
            let Some(uniform) = uniform else { continue };
            controls.passed_on.insert(name.clone());
            match mismatch(uniform, &numbers) {
                Some(reason) => controls.refuse(&name, reason),
                None => self.set_for_this_draw(&spelt, uniform, &numbers),
            }
        }
    }
}

/// Of an array of structs, the panel shows only the first.
pub(super) fn is_for_the_panel(uniform: &Variable) -> bool {
    uniform.len == 1
        && !uniform.ty.is_sampler()
        && uniform.ty.columns == 1
        && first_index(&uniform.name) == 0
}

pub(super) fn widget(uniform: &Variable, default: &[f64]) -> Widget {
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
fn mismatch(uniform: &Variable, numbers: &[f64]) -> Option<String> {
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
