//! Loading for a lesson. Whatever the user swapped in takes the place of the lesson's own file.

use std::cell::{RefCell, RefMut};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use glam::UVec2;

use super::{Asset, Assets, Inputs, Loading, Model, Program, UsageError, is_llvmpipe};
use crate::finding::Finding;
use crate::gl::{Gl, Texture};
use crate::mesh::Mesh;
use crate::picture::Picture;
use crate::tools::glsl::{Shader, Source, Stage};

pub struct Files {
    pub(crate) gl: Gl,
    pub(crate) inputs: Inputs,
    pub(crate) assets: Assets,
    cache: RefCell<Cache>,
    loading: RefCell<Loading>,
    record: RefCell<Record>,
}

/// What outlives a reload, so that saving a shader does not read the mesh again.
#[derive(Default)]
struct Cache {
    /// Each with the files that it was made from.
    models: HashMap<PathBuf, (Model, Vec<PathBuf>)>,
    pictures: HashMap<PathBuf, Rc<Picture>>,
    /// `None` for a material's image that could not be read.
    textures: HashMap<PathBuf, Option<Rc<Texture>>>,
    /// Every file on disk that was asked for, whether or not it was there.
    touched: BTreeSet<PathBuf>,
}

/// What a lesson has asked for since its `new` began.
#[derive(Default)]
pub(crate) struct Record {
    /// The names of its own files.
    names: Vec<String>,
    /// The shaders of its first program, which are the ones that a FILE replaces.
    subject: Vec<String>,
    pub programs: Vec<Program>,
    pub models: Vec<Model>,
    images: usize,
    /// The models that the camera should frame, since the lesson's camera was not made for them.
    pub framed: Vec<Model>,
    pub(super) findings: Vec<Finding>,
    /// How many of the findings have been handed on.
    told: usize,
}

impl Files {
    pub fn new(gl: &Gl, assets: Assets, inputs: Inputs, loading: Loading) -> Self {
        let mut cache = Cache::default();
        cache.touched.extend(inputs.shaders.iter().map(|(_, path)| path.clone()));
        cache.touched.extend(inputs.meshes.iter().map(|place| place.path().to_owned()));
        cache.touched.extend(inputs.images.iter().cloned());
        cache
            .touched
            .extend(inputs.swaps.iter().chain(&inputs.textures).map(|(_, path)| path.clone()));
        Self {
            gl: gl.clone(),
            inputs,
            assets,
            cache: cache.into(),
            loading: loading.into(),
            record: RefCell::default(),
        }
    }

    /// Compiles and links files of `shaders/`.
    ///
    /// A shader on the command line replaces those of its stage in the lesson's first program.
    pub fn program(&self, names: &[&str]) -> Result<Program> {
        Program::build(self, &self.sources(names)?)
    }

    /// A mesh of `models/`. Meshes on the command line replace the lesson's, in order.
    pub fn model(&self, name: &str) -> Result<Model> {
        let nth = self.record().models.len();
        let swapped = self.swap(name).or_else(|| self.inputs.meshes.get(nth).cloned());
        let model = self.model_at(swapped.as_ref().unwrap_or(&self.assets.model(name)))?;
        if swapped.is_some() && nth == 0 {
            self.record().framed.push(model.clone());
        }
        Ok(model)
    }

    /// A mesh that the lesson made itself. One on the command line replaces it all the same.
    pub fn shape(&self, mesh: Mesh) -> Result<Model> {
        let nth = self.record().models.len();
        if let Some(given) = self.inputs.meshes.get(nth) {
            return self.model(&given.to_string());
        }
        let model = Model::new(&self.gl, mesh)?;
        self.record().models.push(model.clone());
        Ok(model)
    }

    /// An image of `models/`. Images on the command line replace the lesson's, in order.
    pub fn picture(&self, name: &str) -> Result<Rc<Picture>> {
        let given = self.spare_images().first().cloned().map(Asset::Disk);
        self.record().images += 1;
        self.picture_at(&self.swap(name).or(given).unwrap_or_else(|| self.assets.model(name)))
    }

    /// [`Self::picture`] as a texture that repeats and has mipmaps.
    pub fn texture(&self, name: &str) -> Result<Texture> {
        self.upload(&*self.picture(name)?)
    }

    /// The text of a program's shaders, after any swaps.
    pub fn sources(&self, names: &[&str]) -> Result<Vec<Source>> {
        let is_first = self.record().subject.is_empty();
        if is_first {
            self.record().subject = names.iter().map(|name| name.to_string()).collect();
        }
        let mut places = Vec::new();
        let mut replaced = Vec::new();
        for name in names {
            let stage = Stage::from_name(Path::new(name)).unwrap_or(Stage::Fragment);
            let is_given = self.inputs.shaders.iter().any(|(given, _)| *given == stage);
            match self.swap(name) {
                Some(place) => places.push((stage, place)),
                None if is_given && self.record().subject.iter().any(|own| own == name) => {
                    replaced.push(stage)
                }
                None => places.push((stage, self.assets.shader(name))),
            }
        }
        let given =
            self.inputs.shaders.iter().filter(|(stage, _)| is_first || replaced.contains(stage));
        places.extend(given.map(|(stage, path)| (*stage, Asset::Disk(path.clone()))));
        let source = |(stage, place): (Stage, Asset)| {
            self.touch(&place);
            Ok(place.source(stage)?)
        };
        places.into_iter().map(source).collect()
    }

    /// Tells the user something, in the terminal.
    pub fn note(&self, text: impl Into<String>) {
        self.report(Finding::note(text));
    }

    /// Passes on a warning or a note. Saying the same thing twice says it once.
    pub fn report(&self, finding: Finding) {
        let findings = &mut self.record().findings;
        if !findings.contains(&finding) {
            findings.push(finding);
        }
    }

    /// The file that `--swap` puts in the place of `name`, which may go without its folder.
    fn swap(&self, name: &str) -> Option<Asset> {
        self.record().names.push(name.to_owned());
        let (_, path) =
            self.inputs.swaps.iter().rfind(|(swapped, _)| Path::new(name).ends_with(swapped))?;
        Some(Asset::Disk(path.clone()))
    }

    fn upload(&self, picture: &Picture) -> Result<Texture> {
        if !is_llvmpipe(&self.gl) {
            let size = UVec2::new(picture.width, picture.height);
            return Ok(Texture::image(&self.gl, size, &picture.pixels)?);
        }
        // Its `glGenerateMipmap` takes several times as long as halving here.
        let smaller: Vec<_> = std::iter::successors(picture.halved(), Picture::halved).collect();
        let levels = std::iter::once(picture).chain(&smaller);
        let levels = levels.map(|level| (UVec2::new(level.width, level.height), &level.pixels[..]));
        Ok(Texture::from_mipmaps(&self.gl, &levels.collect::<Vec<_>>())?)
    }

    fn touch(&self, place: &Asset) {
        if let Asset::Disk(path) = place {
            self.cache.borrow_mut().touched.insert(path.clone());
        }
    }
}

/// Loading by place, for the rest of glprimer.
impl Files {
    pub(crate) fn text_at(&self, place: &Asset) -> Result<String, Finding> {
        self.touch(place);
        place.shader_text()
    }

    pub(super) fn read_program(&self, sources: &[Source]) -> Result<Vec<Shader>> {
        let prepared = self.loading.borrow_mut().program(sources, &self.assets);
        prepared.included.iter().for_each(|place| self.touch(place));
        prepared.shaders
    }

    pub(crate) fn model_at(&self, place: &Asset) -> Result<Model> {
        self.touch(place);
        let cache = &mut *self.cache.borrow_mut();
        if !cache.models.contains_key(place.path()) {
            let loaded = self.loading.borrow_mut().mesh(place)?;
            loaded.findings.into_iter().for_each(|finding| self.report(finding));
            let maps = loaded
                .mesh
                .materials
                .iter()
                .flat_map(|m| [&m.diffuse_map, &m.specular_map, &m.normal_map]);
            cache.touched.extend(maps.flatten().chain(&loaded.libraries).cloned());
            let model = Model::new(&self.gl, loaded.mesh)?;
            cache.models.insert(place.path().to_owned(), (model, loaded.libraries));
        }
        let (model, _) = &cache.models[place.path()];
        self.record().models.push(model.clone());
        Ok(model.clone())
    }

    pub(crate) fn picture_at(&self, place: &Asset) -> Result<Rc<Picture>> {
        self.touch(place);
        let pictures = &mut self.cache.borrow_mut().pictures;
        if !pictures.contains_key(place.path()) {
            let limit = self.gl.limit(glow::MAX_TEXTURE_SIZE);
            let picture = self.loading.borrow_mut().picture(place, limit)?;
            pictures.insert(place.path().to_owned(), Rc::new(picture));
        }
        Ok(pictures[place.path()].clone())
    }

    /// A texture that all who sample this image share.
    pub(crate) fn texture_at(&self, place: &Asset) -> Result<Rc<Texture>> {
        if let Some(Some(texture)) = self.cache.borrow().textures.get(place.path()) {
            return Ok(texture.clone());
        }
        let texture = Rc::new(self.upload(&*self.picture_at(place)?)?);
        let cache = &mut *self.cache.borrow_mut();
        cache.pictures.remove(place.path());
        cache.textures.insert(place.path().to_owned(), Some(texture.clone()));
        Ok(texture)
    }

    /// The image of a material. A broken one is only a warning: the mesh draws without it.
    pub(crate) fn material_texture(&self, path: &Path) -> Option<Rc<Texture>> {
        if let Some(known) = self.cache.borrow().textures.get(path) {
            return known.clone();
        }
        let warn = |error: anyhow::Error| {
            self.cache.borrow_mut().textures.insert(path.to_owned(), None);
            for finding in Finding::from_error(&error) {
                self.report(Finding { level: crate::finding::Level::Warning, ..finding });
            }
        };
        self.texture_at(&Asset::Disk(path.to_owned())).map_err(warn).ok()
    }

    /// The images on the command line that the lesson has not taken.
    pub(crate) fn spare_images(&self) -> &[PathBuf] {
        self.inputs.images.get(self.record().images..).unwrap_or_default()
    }
}

/// What a host does before and after a lesson's `new`.
impl Files {
    pub(crate) fn record(&self) -> RefMut<'_, Record> {
        self.record.borrow_mut()
    }

    /// Takes over the meshes and images that another has read.
    pub(crate) fn inherit(&self, other: Self) {
        self.cache.swap(&other.cache);
    }

    /// Complains of anything on the command line for which the lesson had no place.
    pub(crate) fn check_swaps(&self) -> Result<(), UsageError> {
        let names = self.record().names.clone();
        for (swapped, _) in &self.inputs.swaps {
            if !names.iter().any(|name| Path::new(name).ends_with(swapped)) {
                let known = names.iter().filter_map(|name| name.rsplit('/').next());
                return Err(UsageError::unknown(
                    format!("--swap: no file `{swapped}` is in use"),
                    swapped,
                    known,
                ));
            }
        }
        let models = self.record().models.len();
        for mesh in self.inputs.meshes.iter().skip(models) {
            self.report(Finding::warning("this lesson has no place for this mesh").in_file(mesh));
        }
        Ok(())
    }

    /// The findings that have come up since the last call.
    pub(crate) fn new_findings(&self) -> Vec<Finding> {
        let record = &mut *self.record();
        let told = std::mem::replace(&mut record.told, record.findings.len());
        record.findings[told..].to_vec()
    }

    /// Every file on disk that the picture depends on.
    pub(crate) fn touched(&self) -> BTreeSet<PathBuf> {
        self.cache.borrow().touched.clone()
    }

    /// Drops all that was made from a file that has changed, and starts to read its meshes again.
    pub(crate) fn forget(&self, changed: &Path) {
        let cache = &mut *self.cache.borrow_mut();
        self.loading.borrow_mut().forget(changed);
        cache.pictures.remove(changed);
        cache.textures.remove(changed);
        let is_stale = |path: &PathBuf, (_, libraries): &mut (Model, Vec<PathBuf>)| {
            path == changed || libraries.iter().any(|library| library == changed)
        };
        let mut stale: BTreeSet<_> =
            cache.models.extract_if(is_stale).map(|(path, _)| path).collect();
        stale.extend(
            self.inputs
                .meshes
                .iter()
                .map(|mesh| mesh.path().to_owned())
                .filter(|path| path == changed),
        );
        for path in stale {
            self.loading.borrow_mut().start(&Asset::Disk(path));
        }
    }

    /// From 0 to 1, while a mesh is being read. A lesson's `new` would wait for it.
    pub(crate) fn progress(&self) -> Option<f32> {
        self.loading.borrow().progress()
    }
}
