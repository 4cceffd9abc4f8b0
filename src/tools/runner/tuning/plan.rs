//! Which parts of the scene are glprimer's own, and so may be changed to suit a shader.

use super::adjust::{self, Change};
use crate::tools::bind::{Attribute, Basis, Bindings, Image, Role, Subject};
use crate::tools::runner::config::Settings;
use crate::tools::session::Session;

#[derive(Default, PartialEq)]
pub struct Plan {
    /// What may be reversed, and the mean level below which that is tried.
    pub reversed: Option<(&'static str, f32)>,
    pub may_expose: bool,
    pub may_frame: bool,
    pub checks_filter: bool,
    /// What may be dimmed if the picture is washed out.
    pub dimmed: Vec<&'static str>,
    /// What is tried if it is flat.
    pub cures: Vec<Change>,
}

impl Plan {
    pub fn new(session: &Session, settings: &Settings, bindings: &Bindings) -> Self {
        let stand_ins = bindings.stand_ins;
        // A mesh or an image of the user's may be meant to be dark, and may be large.
        let has_mesh = !session.inputs.files.meshes.is_empty();
        let is_made_up = !has_mesh && !session.inputs.has_images();
        let is_solid = bindings.subject == Subject::Sphere;
        let may_move = !has_mesh && settings.eye.or(settings.look_at).is_none();

        let is_direction = |role: &Role| matches!(role, Role::ToLight(_) | Role::LightDirection(_));
        let mut directions = bindings.uniforms.iter().filter(|(_, role)| is_direction(role));
        let is_told = directions.any(|(it, _)| bindings.basis(&it.name) == Some(Basis::Told));
        let has_own_light = bindings.attributes.iter().any(|it| it.role == Some(Attribute::Normal))
            && !bindings.has_any(|it| matches!(it, Role::LightPosition(_)));
        let checks_filter = is_made_up
            && stand_ins.is_post_process
            && bindings.has_any(|it| *it == Role::Image(Image::Color));
        let adds_colors = stand_ins.adds_to_vertex_color || !bindings.added_colors.is_empty();
        let may_grow = may_move && stand_ins.depends_on_size;
        let reads_mouse = bindings.has_any(|it| matches!(it, Role::Mouse | Role::MouseFraction));
        Self {
            reversed: match () {
                _ if !is_made_up || !is_solid || is_told => None,
                _ if bindings.has_any(is_direction) => Some((adjust::REVERSED_LIGHT, 0.4)),
                // A light that is written into the shader cannot be moved, but the camera can.
                _ if has_own_light && may_move => Some((adjust::FROM_BEHIND, 0.1)),
                _ => None,
            },
            may_expose: is_made_up && is_solid && bindings.has_any(is_light),
            may_frame: may_move && stand_ins.moves_vertices,
            checks_filter,
            dimmed: allowed([
                (is_made_up && adds_colors, adjust::COLOR_BRIGHTNESS),
                (is_made_up && stand_ins.adds_images, adjust::IMAGE_BRIGHTNESS),
            ]),
            cures: allowed([
                (checks_filter, (adjust::HDR_IMAGES, 1.0)),
                (checks_filter, (adjust::REPEATS_IMAGES, 1.0)),
                (stand_ins.shows_depth, (adjust::TIGHT_DEPTH, 1.0)),
                (stand_ins.shows_depth, (adjust::WIDE_DEPTH, 1.0)),
                (reads_mouse, (adjust::POINTER_ASIDE, 1.0)),
                (may_grow, (adjust::MESH_SIZE, 20.0)),
                (may_grow, (adjust::MESH_SIZE, 60.0)),
                (may_grow, (adjust::MESH_SIZE, 200.0)),
            ]),
        }
    }
}

pub fn is_light(role: &Role) -> bool {
    matches!(role, Role::Light { .. } | Role::LightPosition(_))
}

fn allowed<T>(all: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    all.into_iter().filter_map(|(is_allowed, it)| is_allowed.then_some(it)).collect()
}
