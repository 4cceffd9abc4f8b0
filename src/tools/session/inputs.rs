//! What the user brings to a lesson: files to swap in, and values to set.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Staging;
use crate::finding::Finding;
use crate::gl::Stage;
use crate::lesson::{Asset, Replacements};
use crate::tools::bind::Repairs;
use crate::tools::glsl;

#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub files: Replacements,
    /// `--texture`: a sampler and its image.
    pub textures: Vec<(String, PathBuf)>,
    /// `--wrap` and `--filter`: a sampler, or `None` for all, and OpenGL's constant.
    pub wraps: Vec<(Option<String>, u32)>,
    pub filters: Vec<(Option<String>, u32)>,
    /// `--texture` for a pass: `[PASS:]SAMPLER`, and a pass or a file.
    pub channels: Vec<(String, PathBuf)>,
    /// `--post`.
    pub posts: Vec<PathBuf>,
    /// `--bind`: an attribute or uniform, and its role.
    pub roles: Vec<(String, String)>,
    /// `--set`: a slider or uniform, and its numbers.
    pub values: Vec<(String, Vec<f64>)>,
    /// `-D`, `-I` and `--host`.
    pub glsl: glsl::Options,
    /// `--print-source`.
    pub print_source: bool,
    /// Whether `view` says what it bound.
    pub print_table: bool,
    /// Whether the picture is for the proof of a port.
    pub is_proof: bool,
    /// Compile once more, so that the warnings do not depend on the driver's cache.
    pub wants_fresh_logs: bool,
    /// The only repairs to make: those that the reference needed.
    pub repairs: Option<Repairs>,
    /// With these, no guess is checked by drawing. They go by the checksums of the uniforms' names.
    pub guesses: Option<BTreeMap<u32, f64>>,
    /// What the solution is drawn on, where there is one.
    pub staging: Option<Staging>,
}

impl Inputs {
    /// Whether the user has given an image, for a named sampler or for any.
    pub fn has_images(&self) -> bool {
        !self.files.images.is_empty() || !self.textures.is_empty()
    }

    /// Files a path under its kind, which comes from its name or else from its content.
    pub fn add(&mut self, path: &Path) -> Result<(), Finding> {
        // No geometry shader has a `gl_FragColor`, whatever its file is called.
        if Stage::from_name(path) == Some(Stage::Geometry)
            && let Ok(text) = Asset::on_disk(path).shader_text()
            && text.contains("gl_FragColor")
            && Stage::all_in(&text) == [Stage::Fragment]
        {
            self.files.shaders.push((Stage::Fragment, path.to_owned()));
            return Ok(());
        }
        let mut further = Vec::new();
        self.files.add(path, |file| {
            let text = file.shader_text()?;
            further = Stage::all_in(&text);
            Ok(further.remove(0))
        })?;
        self.files.shaders.extend(further.into_iter().map(|stage| (stage, path.to_owned())));
        Ok(())
    }

    /// Whether the name is that of an image, of a kind that can be read.
    pub fn is_image(path: &Path) -> bool {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ["png", "jpg", "jpeg", "tga", "bmp", "hdr"].contains(&ending.as_str())
    }

    /// Takes over the files of `other`, each in place of those of its kind.
    pub fn replace_files(&mut self, other: Replacements) {
        self.files.shaders.retain(|(stage, _)| !other.has(*stage));
        self.files.shaders.extend(other.shaders);
        if !other.meshes.is_empty() {
            self.files.meshes = other.meshes;
        }
        if !other.images.is_empty() {
            self.files.images = other.images;
        }
    }

    /// The names of uniforms and attributes on the command line, each with its option.
    pub fn names(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let values = self.values.iter().map(|(name, _)| ("--set", name));
        let textures = self.textures.iter().map(|(name, _)| ("--texture", name));
        let roles = self.roles.iter().map(|(name, _)| ("--bind", name));
        let wraps = self.wraps.iter().filter_map(|(name, _)| Some(("--wrap", name.as_ref()?)));
        let filters =
            self.filters.iter().filter_map(|(name, _)| Some(("--filter", name.as_ref()?)));
        values.chain(textures).chain(roles).chain(wraps).chain(filters)
    }

    /// Whether this shader came from the command line.
    pub(super) fn has_shader(&self, path: &Path) -> bool {
        let swapped = self.files.by_name.iter().map(|(_, given)| given);
        self.files.shaders.iter().map(|(_, given)| given).chain(swapped).any(|given| given == path)
    }

    /// Every file that is named.
    pub(super) fn paths(&self) -> BTreeSet<PathBuf> {
        let Replacements { shaders, meshes, images, by_name, .. } = &self.files;
        let named = by_name.iter().chain(&self.textures).map(|(_, path)| path);
        let meshes = meshes.iter().map(|file| &file.path);
        shaders
            .iter()
            .map(|(_, path)| path)
            .chain(meshes)
            .chain(images)
            .chain(named)
            .cloned()
            .collect()
    }
}
