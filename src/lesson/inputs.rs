//! What the user brings to a lesson: files to swap in, and values to set.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Asset;
use crate::finding::Finding;
use crate::tools::glsl::Stage;

#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub shaders: Vec<(Stage, PathBuf)>,
    pub meshes: Vec<Asset>,
    pub images: Vec<PathBuf>,
    /// `--swap`: the name of a lesson's file, and what replaces it.
    pub swaps: Vec<(String, PathBuf)>,
    /// `--texture`: a sampler and its image.
    pub textures: Vec<(String, PathBuf)>,
    /// `--bind`: an attribute or uniform, and its role.
    pub roles: Vec<(String, String)>,
    /// `--set`: a slider or uniform, and its numbers.
    pub values: Vec<(String, Vec<f64>)>,
    /// `--print-source`.
    pub print_source: bool,
    /// Whether `view` says what it bound.
    pub print_table: bool,
    /// Compile once more, so that the warnings do not depend on the driver's cache.
    pub wants_fresh_logs: bool,
}

impl Inputs {
    /// Files a path under its kind, which comes from its name or else from its content.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let refuse = |reason: &str| Err(Finding::error(reason).in_file(path.display()).into());
        let place = Asset::Disk(path.to_owned());
        place.open()?;
        match ending.as_str() {
            "obj" => self.meshes.push(place),
            "png" | "jpg" | "jpeg" | "tga" | "bmp" => self.images.push(path.to_owned()),
            "mtl" => return refuse("this is a material library: give the OBJ file that names it"),
            "fbx" | "gltf" | "glb" | "ply" | "stl" | "dae" | "3ds" | "blend" => {
                return refuse("glprimer reads meshes in OBJ format: export this one as OBJ");
            }
            "gif" | "webp" | "tif" | "tiff" | "dds" | "hdr" | "exr" | "ktx" => {
                return refuse("glprimer reads PNG, JPEG, TGA and BMP images: convert this one");
            }
            _ => {
                let stage = match Stage::from_name(path) {
                    Some(stage) => stage,
                    None => Stage::from_content(&place.shader_text()?),
                };
                self.shaders.push((stage, path.to_owned()));
            }
        }
        Ok(())
    }

    /// Takes over the files of `other`, each in place of those of its kind.
    pub fn replace_files(&mut self, other: Self) {
        self.shaders.retain(|(stage, _)| other.shaders.iter().all(|(new, _)| new != stage));
        self.shaders.extend(other.shaders);
        if !other.meshes.is_empty() {
            self.meshes = other.meshes;
        }
        if !other.images.is_empty() {
            self.images = other.images;
        }
    }
}

/// A mistake on the command line rather than in a file. The exit status for it is 2.
#[derive(Clone, Debug)]
pub struct UsageError(pub String);

impl UsageError {
    /// Complains of a name that is none of the `known` ones, and suggests the nearest.
    pub fn unknown<'a>(
        complaint: String,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut known: Vec<_> = known.into_iter().collect();
        known.sort_unstable();
        known.dedup();
        Self(match crate::finding::nearest(name, known.iter().copied()) {
            Some(near) => format!("{complaint}\ndid you mean `{near}`?"),
            None if known.is_empty() || known.len() > 40 => complaint,
            None => format!("{complaint}\nthe choices are: {}", known.join(", ")),
        })
    }
}

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}
