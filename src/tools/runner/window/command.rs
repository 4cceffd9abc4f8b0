//! The command line that brings back what a window shows.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::path::Path;

use glam::{UVec2, Vec2};

use crate::gl::{Profile, Stage};
use crate::lesson::Replacements;
use crate::tools::bind::without_indices;
use crate::tools::glsl;
use crate::tools::runner::{Maker, Overlays, Player, Settings};
use crate::tools::session::Inputs;

/// What the window knows of a picture, and the player does not.
pub struct Moment {
    pub size: UVec2,
    /// These two are `None` if the picture does not depend on them.
    pub time: Option<f64>,
    pub mouse: Option<Vec2>,
    pub is_paused: bool,
    pub hides_panel: bool,
}

/// The arguments that follow `view`, or the name of a lesson.
pub fn arguments(player: &Player, moment: &Moment) -> Vec<OsString> {
    let mut line = Line::default();
    line.inputs(&player.config.inputs);
    for (name, numbers) in values(player) {
        line.option("--set", format!("{name}={}", list(numbers.into_iter().map(shortest))));
    }
    line.settings(player, moment);
    line.0
}

#[derive(Default)]
struct Line(Vec<OsString>);

// These name every field, so that a new one cannot be forgotten here.
impl Line {
    fn inputs(&mut self, inputs: &Inputs) {
        let Inputs {
            files: Replacements { shaders, meshes, images, by_name, keep_coordinates },
            textures,
            channels,
            posts,
            wraps,
            filters,
            roles,
            glsl: glsl::Options { defines, folders, host, .. },
            values: _,
            print_source: _,
            print_table: _,
            is_proof: _,
            wants_fresh_logs: _,
            repairs: _,
            guesses: _,
            staging: _,
        } = inputs;
        shaders.iter().for_each(|(stage, path)| self.shader(*stage, path));
        for mesh in meshes {
            match (mesh.embedded, mesh.path.file_stem()) {
                (Some(_), Some(name)) => self.option("--mesh", name),
                _ => self.file(&mesh.path),
            }
        }
        images.iter().for_each(|path| self.file(path));
        posts.iter().for_each(|path| self.option("--post", path));
        by_name.iter().for_each(|(name, path)| self.named("--swap", name, path));
        self.flag("--no-fit", *keep_coordinates);
        defines.iter().for_each(|(name, value)| self.named("-D", name, value));
        folders.iter().for_each(|folder| self.option("-I", folder));
        host.iter().for_each(|host| self.option("--host", host.name));
        for (name, path) in textures.iter().chain(channels) {
            self.named("--texture", name, path);
        }
        for (option, modes) in [("--wrap", wraps), ("--filter", filters)] {
            for (name, mode) in modes {
                match name {
                    Some(name) => self.named(option, name, mode_name(*mode)),
                    None => self.option(option, mode_name(*mode)),
                }
            }
        }
        roles.iter().for_each(|(name, role)| self.named("--bind", name, role));
    }

    fn settings(&mut self, player: &Player, moment: &Moment) {
        let Settings {
            pass,
            samples,
            eye,
            look_at,
            up,
            fov,
            background,
            opacity,
            blend,
            labels,
            profile,
            watch,
            overlays: Overlays { wireframe, normals },
            size: _,
            time: _,
            still_time: _,
            trace: _,
        } = &player.config.settings;
        let (usual, UVec2 { x: width, y: height }) = (Settings::default(), moment.size);
        let moved = player.moved_camera.map(|it| [it.eye, it.target, it.up].map(Some));
        let camera = moved.unwrap_or([*eye, *look_at, *up]);
        for (option, vector) in ["--eye", "--look-at", "--up"].into_iter().zip(camera) {
            vector.iter().for_each(|vector| self.option(option, list(vector.to_array())));
        }
        fov.iter().for_each(|fov| self.option("--fov", fov.to_string()));
        moment.time.iter().for_each(|time| self.option("--time", time.to_string()));
        self.flag("--paused", moment.is_paused);
        moment.mouse.iter().for_each(|at| self.option("--mouse", list(at.to_array())));
        if moment.size != Settings::SIZE {
            self.option("--size", format!("{width}x{height}"));
        }
        if *samples != usual.samples {
            self.option("--samples", samples.to_string());
        }
        if (*background, *opacity) != (usual.background, usual.opacity) {
            self.option("--background", list(background.extend(*opacity).to_array()));
        }
        self.flag("--blend", *blend == Some(true));
        self.flag("--no-blend", *blend == Some(false));
        self.flag("--no-labels", !labels);
        profile.iter().for_each(|profile| self.option("--profile", profile_name(*profile)));
        pass.iter().for_each(|pass| self.option("--pass", pass));
        let watch = watch.as_ref().filter(|_| player.is_watching());
        watch.iter().for_each(|watch| self.option("--watch", watch.to_string()));
        self.flag("--wireframe", *wireframe);
        self.flag("--normals", *normals);
        self.flag("--no-panel", moment.hides_panel);
    }

    /// Names the stage only where the file does not say it.
    fn shader(&mut self, stage: Stage, path: &Path) {
        let mut alone = Inputs::default();
        _ = alone.add(path);
        match stage {
            _ if alone.files.has(stage) && alone.files.shaders.len() == 1 => self.file(path),
            Stage::Vertex => self.option("--vert", path),
            Stage::Geometry => self.option("--geom", path),
            Stage::Fragment => self.option("--frag", path),
            _ => self.file(path),
        }
    }

    fn file(&mut self, path: &Path) {
        let folder = if has_dash(path.as_os_str()) { "." } else { "" };
        self.0.push(Path::new(folder).join(path).into());
    }

    fn option(&mut self, option: &str, value: impl AsRef<OsStr>) {
        match value.as_ref() {
            value if has_dash(value) => self.0.push(joined(option, value)),
            value => self.0.extend([option.into(), value.into()]),
        }
    }

    fn named(&mut self, option: &str, name: &str, value: impl AsRef<OsStr>) {
        self.option(option, joined(name, value.as_ref()));
    }

    fn flag(&mut self, option: &str, is_on: bool) {
        self.0.extend(is_on.then(|| option.into()));
    }
}

/// The user's choices, and also the values that were found by drawing: with another camera or
/// size, that search could end elsewhere.
fn values(player: &Player) -> BTreeMap<String, Vec<f64>> {
    let (controls, programs) = (player.session.controls.borrow(), player.session.programs());
    let mut values = controls.chosen.clone();
    // A save may have removed a uniform since it was set.
    values.retain(|name, _| {
        controls.sliders.contains(name)
            || programs.iter().any(|it| it.program.uniform(&it.spelling(name)).is_some())
            || controls.offered.iter().any(|control| control.name == *name)
    });
    let is_view = matches!(player.config.maker, Maker::Tool(_));
    if let Some(linked) = programs.last().filter(|_| is_view) {
        for (uniform, _) in &linked.bindings.uniforms {
            let name = without_indices(&uniform.name);
            let Some(open) = linked.bindings.open.iter().find(|it| it.name == name) else {
                continue;
            };
            let value = player.tuned.get(&name).copied().unwrap_or(open.values[open.first]);
            let numbers = vec![value; uniform.len * uniform.ty.components()];
            values.entry(uniform.name.clone()).or_insert(numbers);
        }
    }
    values
}

/// The fewest digits that give the same float. A whole number may be an integer's, and has all.
fn shortest(number: f64) -> String {
    if number.fract() == 0.0 { number.to_string() } else { (number as f32).to_string() }
}

fn list(numbers: impl IntoIterator<Item = impl Display>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

fn joined(name: &str, value: &OsStr) -> OsString {
    [name.as_ref(), "=".as_ref(), value].into_iter().collect()
}

fn has_dash(word: &OsStr) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

fn mode_name(mode: u32) -> &'static str {
    match mode {
        glow::REPEAT => "repeat",
        glow::MIRRORED_REPEAT => "mirror",
        glow::CLAMP_TO_EDGE => "clamp",
        glow::NEAREST => "nearest",
        _ => "linear",
    }
}

fn profile_name(profile: Profile) -> &'static str {
    match profile {
        Profile::Compatibility => "compat",
        Profile::Core => "core",
        Profile::Es => "es",
    }
}
