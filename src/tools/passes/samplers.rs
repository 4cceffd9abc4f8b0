//! The inputs that a sampler asks for by its name: the last frame, the scene, or a shadow map.

use std::rc::Rc;

use super::own::Own;
use super::{Channel, Input, Kind, Pass, Passes, Size, cube, shadow};
use crate::finding::Finding;
use crate::gl::{Scalar, Variable};
use crate::tools::bind::{Basis, Image, Role, Sampler, Subject};
use crate::tools::driver::{Filter, Sampling};
use crate::tools::glsl::names::{Name, split_words};
use crate::tools::session::{LinkedProgram, Session};

const SHADOW: &str = "shadow";
const SURFACE: [(&str, Kind); 3] =
    [("depth", Kind::Depth), ("normals", Kind::Normals), ("positions", Kind::Positions)];

/// What the name of a sampler for the last frame holds, without case and underscores.
const LAST_FRAME: [&str; 6] =
    ["backbuffer", "prevframe", "previousframe", "lastframe", "feedback", "prevbuffer"];

/// How the names begin of glslViewer's samplers that only a pass can fill.
const BUFFERS: [&str; 7] = [
    "u_buffer",
    "u_doubleBuffer",
    "u_scene",
    "u_pyramid",
    "u_convolutionPyramid",
    "u_poissonFill",
    "u_flood",
];

impl Passes {
    /// Adds a pass, with a channel for each sampler that it has left open and that asks for one.
    pub(super) fn push(&mut self, session: &Session, mut pass: Pass, is_filter: bool) {
        let Some(linked) = pass.program.clone() else { return self.list.push(pass) };
        let has_mesh = pass.kind == Kind::Scene
            && (!session.inputs.files.meshes.is_empty()
                || linked.bindings.subject == Subject::Sphere);
        let is_picture =
            |pass: &&Pass| pass.kind == Kind::Scene || self.filters.contains(&pass.name);
        let picture = self.list.iter().rfind(is_picture).map(|pass| pass.name.clone());
        let mut open = open_samplers(session, &linked);
        open.retain(|(it, _)| pass.channels.iter().all(|channel| channel.sampler != it.name));
        let colors = || open.iter().filter(|(it, image)| image.is_color() && !is_last_frame(it));
        let is_scene =
            |(it, _): &&(&Variable, Image)| Name::new(&it.name).is("scene|screen|diffuse|color");
        let color = colors().find(is_scene).or(colors().next()).map(|(it, _)| *it);

        for &(uniform, image) in &open {
            let is_plain = Sampler::of(uniform.ty) == Some(Sampler::PLAIN);
            let read = match (&*uniform.name, image) {
                _ if has_mesh && is_shadow_map(&linked, uniform, image) => {
                    self.add_shadow(session, &mut pass, uniform);
                    continue;
                }
                _ if !is_plain => None,
                _ if is_last_frame(uniform) => Some(&*pass.name),
                ("u_scene", _) if is_filter => picture.as_deref(),
                ("u_scene", _) if pass.kind == Kind::Fill => Some(super::SCENE),
                ("u_sceneDepth", _) if pass.kind == Kind::Fill => Some("depth"),
                ("u_sceneNormal", _) if pass.kind == Kind::Fill => Some("normals"),
                ("u_scenePosition", _) if pass.kind == Kind::Fill => Some("positions"),
                // glslViewer gives its filter the scene by those names alone.
                _ if !is_filter || pass.name == "POSTPROCESSING" => None,
                (_, Image::Depths) => Some("depth"),
                (_, Image::Normals | Image::NormalMap) => Some("normals"),
                (_, Image::Positions) => Some("positions"),
                _ => picture.as_deref().filter(|_| color == Some(uniform)),
            };
            match read.map(|name| Input::Pass(name.into())) {
                Some(input) => pass.channels.push(Channel::new(&uniform.name, input)),
                None if matches!(image, Image::Depths | Image::Positions)
                    && !is_of_glsl_viewer(uniform) =>
                {
                    let note = Finding::note(format!(
                        "`{}` gets a stand-in for an earlier pass",
                        uniform.name
                    ))
                    .help("for a real one, give this shader to --post over a mesh or a lesson");
                    session.report(at_declaration(&linked, uniform, note));
                }
                None => warn_of_stand_in(session, &linked, uniform),
            }
        }
        if is_filter && pass.channels.is_empty() {
            let warning =
                Finding::warning("this filter reads nothing of the scene, and so hides it")
                    .help("its first sampler2D gets the picture");
            session.report(warning.in_file(&linked.shaders[0].name));
        }
        self.filters.extend(is_filter.then(|| pass.name.clone()));
        self.list.push(pass);
    }

    /// Warns of each sampler that wants a pass, in a shader that replaces a lesson's. What the
    /// lesson binds itself is known only once it has drawn.
    pub fn warn_of_swapped(&self, session: &Session) {
        let is_listed = |linked: &Rc<LinkedProgram>| {
            self.list.iter().flat_map(|pass| &pass.program).any(|it| Rc::ptr_eq(it, linked))
        };
        for linked in session.programs().iter().filter(|linked| !is_listed(linked)) {
            for (uniform, image) in open_samplers(session, linked) {
                let name = &uniform.name;
                if !linked.is_guessed(name) || linked.is_set_by_lesson(name) {
                    continue;
                } else if is_last_frame(uniform)
                    || is_of_glsl_viewer(uniform)
                    || is_shadow_map(linked, uniform, image)
                {
                    let warning = format!("`{name}` wants a pass that this lesson does not have");
                    let warning = Finding::warning(warning).help("`glprimer view` can supply it");
                    session.report(at_declaration(linked, uniform, warning));
                }
            }
        }
    }

    fn add_shadow(&mut self, session: &Session, scene: &mut Pass, map: &Variable) {
        let Some(linked) = &scene.program else { return };
        let compares = map.ty.scalar == Scalar::Sampler(glow::SAMPLER_2D_SHADOW);
        let is_known =
            compares || cube::is_cube(map) || Sampler::of(map.ty) == Some(Sampler::PLAIN);
        let is_second = cube::is_cube(map) && self.index_of_kind(Kind::LightDepths).is_some();
        let lack = if !is_known || is_second || map.len > 1 {
            "glprimer draws one sampler2D or sampler2DShadow, and one samplerCube"
        } else if cube::is_cube(map) && has_light(linked, map) {
            return scene.channels.push(self.add_point_shadow(linked, map));
        } else if cube::is_cube(map) {
            "no uniform is its light's position: name one with --bind NAME=light_position"
        } else if !has_light(linked, map) {
            "no matrix leads into it: name one with --bind NAME=light_view_projection or shadow_matrix"
        } else {
            if self.index_of_kind(Kind::Shadow).is_none() {
                self.is_light_biased = shadow::expects_bias(linked, &map.name);
                let pass = Pass::new(SHADOW, Kind::Shadow);
                self.list.push(Pass { size: Size::Fixed(shadow::SIZE), ..pass });
            }
            let filter = Filter::of(if compares { glow::LINEAR } else { glow::NEAREST });
            let comparison = compares.then_some(glow::COMPARE_REF_TO_TEXTURE);
            let filter = Some(Filter { comparison, ..filter });
            let channel = Channel::new(&map.name, Input::Pass(SHADOW.into()));
            return scene
                .channels
                .push(Channel { sampling: Sampling { filter, ..Sampling::LINEAR }, ..channel });
        };
        let warning = format!("the shadow map `{}` is left empty, so all is lit", map.name);
        session.report(at_declaration(linked, map, Finding::warning(warning).help(lack)));
    }

    /// Adds the scene's depth, normals and positions after it, as far as any pass reads them.
    pub(super) fn add_surface(&mut self) {
        let Some(scene) = self.index_of_kind(Kind::Scene) else { return };
        for (name, kind) in SURFACE.into_iter().rev() {
            if self.list.iter().any(|pass| pass.reads(name)) {
                let depth = Channel::new(Own::INPUT, Input::Pass("depth".into()));
                let channels = if kind == Kind::Depth { Vec::new() } else { vec![depth] };
                self.list.insert(scene + 1, Pass { channels, ..Pass::new(name, kind) });
            }
        }
        // A depth between two texels is that of no surface, and OpenGL ES refuses to give one.
        let channels = self.list.iter_mut().flat_map(|pass| &mut pass.channels);
        channels
            .filter(|it| it.pass() == Some("depth"))
            .for_each(|it| it.sampling = Sampling::NEAREST);
    }
}

/// Whether the scene has a shadow map to fill.
pub fn has_shadow_map(session: &Session, linked: &LinkedProgram) -> bool {
    let is_one = |&(it, image): &_| is_shadow_map(linked, it, image) && has_light(linked, it);
    open_samplers(session, linked).iter().any(is_one)
}

/// Whether the uniform is there that says from where a shadow map is drawn.
fn has_light(linked: &LinkedProgram, map: &Variable) -> bool {
    linked.bindings.uniforms.iter().any(|(_, role)| match role {
        Role::LightPosition(_) => cube::is_cube(map),
        Role::LightMatrix { .. } => !cube::is_cube(map),
        _ => false,
    })
}

/// The samplers for which the user has named no image, each with what it seems to want.
fn open_samplers<'a>(session: &Session, linked: &'a LinkedProgram) -> Vec<(&'a Variable, Image)> {
    let open = |(uniform, role): &'a (Variable, Role)| {
        let Role::Image(image) = role else { return None };
        let is_named = session.inputs.textures.iter().any(|(name, _)| *name == uniform.name);
        let is_told = linked.bindings.basis(&uniform.name) == Some(Basis::Told);
        let is_of_scene =
            matches!(image, Image::Color | Image::Depths | Image::Normals | Image::Positions);
        (!is_named && (!is_told || is_of_scene)).then_some((uniform, *image))
    };
    linked.bindings.uniforms.iter().filter_map(open).collect()
}

fn is_of_glsl_viewer(sampler: &Variable) -> bool {
    // `u_bufferTexture` is some other program's.
    let is_own = |rest: &str| !rest.ends_with("Texture");
    BUFFERS.iter().any(|start| sampler.name.strip_prefix(start).is_some_and(is_own))
}

fn is_last_frame(sampler: &Variable) -> bool {
    let name = split_words(&sampler.name).concat();
    LAST_FRAME.iter().any(|words| name.contains(words))
}

fn is_shadow_map(linked: &LinkedProgram, sampler: &Variable, image: Image) -> bool {
    let is_compared = linked.bindings.basis(&sampler.name) == Some(Basis::Use);
    sampler.ty.to_string().contains("Shadow")
        || Name::new(&sampler.name).is("shadow !offset|noise|random|ramp|color|mask")
        || image == Image::White && (is_compared || Name::new(&sampler.name).is("depth"))
}

/// Warns where a sampler is plainly meant for a pass that there is not. Any other of Shadertoy's
/// channels gets a note, since a buffer and an image are read in the same way.
fn warn_of_stand_in(session: &Session, linked: &LinkedProgram, sampler: &Variable) {
    let name = &sampler.name;
    let is_channel =
        name.starts_with("iChannel") && Sampler::of(sampler.ty) == Some(Sampler::PLAIN);
    if !(is_channel || is_of_glsl_viewer(sampler)) || !session.inputs.files.images.is_empty() {
        return;
    }
    let says = |words: &str| linked.reachable.iter().any(|shader| shader.text.contains(words));
    let signs =
        [&format!("texelFetch({name}"), &format!("texelFetch( {name}"), "Buffer A", "Buf A"];
    let is_likely = signs.into_iter().any(says) || says("iFrame") && says("iResolution.xy");
    let finding = match is_likely || !is_channel {
        true => Finding::warning(format!(
            "`{name}` seems to read a pass that is not here, and gets a stand-in"
        )),
        false => {
            Finding::note(format!("`{name}` gets a stand-in, but it may be meant for a buffer"))
        }
    };
    let finding = finding.help(match is_channel {
        true => format!(
            "name the project's other tabs before this one, or --texture {name}=self, a shader or an image"
        ),
        false => {
            "of glslViewer's passes, glprimer runs BUFFER_n, DOUBLE_BUFFER_n and POSTPROCESSING".into()
        }
    });
    session.report(at_declaration(linked, sampler, finding));
}

fn at_declaration(linked: &LinkedProgram, uniform: &Variable, finding: Finding) -> Finding {
    let place = linked.reachable.iter().find_map(|shader| {
        let declared = shader.syntax()?.uniforms().find(|it| it.name == uniform.name)?;
        Some(shader.point(declared.name_span.clone(), finding.clone()))
    });
    place.unwrap_or_else(|| finding.in_file(&linked.shaders[0].name))
}
