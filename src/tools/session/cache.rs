//! Reading a lesson's files, and keeping them so that saving a shader does not read the mesh again.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use anyhow::Result;

use super::maps::Maps;
use super::prepared::Prepared;
use super::{Geometry, LinkedProgram, Session};
use crate::finding::{Finding, UsageError};
use crate::gl::{Stage, Texture};
use crate::lesson::files::Reader;
use crate::lesson::{Asset, NoTranslator};
use crate::mesh::{Map, Mesh};
use crate::picture::Picture;
use crate::tools::bind::layers::normals_of;
use crate::tools::formats::Raster;
use crate::tools::glsl::{self, Options, Prelude, Shader, Source};
use crate::tools::hlsl;
use crate::tools::intercept::observing;

#[derive(Default)]
pub(super) struct Cache {
    /// Each with the material libraries that it was made from.
    meshes: HashMap<(PathBuf, Form), (Rc<Mesh>, Vec<PathBuf>)>,
    geometry: Vec<Rc<Geometry>>,
    pictures: HashMap<PathBuf, Rc<Picture>>,
    rasters: HashMap<PathBuf, Rc<Raster>>,
    textures: HashMap<PathBuf, Rc<Texture>>,
    pub maps: Maps,
    /// The program that each pass has, by its name.
    passes: HashMap<String, Weak<LinkedProgram>>,
    /// Every file on disk that was asked for, whether or not it was there.
    touched: BTreeSet<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    AsRead,
    LessonsOwn,
    /// In the place of this one of the lesson's meshes.
    Replacing(usize),
}

impl Cache {
    pub fn touching(touched: BTreeSet<PathBuf>) -> Self {
        Self { touched, ..Self::default() }
    }

    /// A lesson may make a mesh for every frame.
    pub fn drop_unused_geometry(&mut self) {
        self.geometry.retain(|geometry| Rc::strong_count(&geometry.mesh) > 1);
    }
}

impl Reader for Session {
    fn find(&self, folder: &str, name: &str) -> Asset {
        self.assets.find(folder, name)
    }

    fn shader(&self, file: &Asset) -> Result<String> {
        if file.is_hlsl() {
            hlsl::tools::installed().map_err(|missing| NoTranslator(missing.to_string()))?;
        }
        let text = self.text_at(file)?;
        self.compiling.borrow_mut().texts.push((file.clone(), text.clone()));
        Ok(text)
    }

    fn mesh(
        &self,
        file: &Asset,
        replaces: Option<usize>,
        adapt: &dyn Fn(&Mesh) -> Mesh,
    ) -> Result<Rc<Mesh>> {
        let mesh =
            self.mesh_in(file, replaces.map_or(Form::LessonsOwn, Form::Replacing), |mesh| {
                adapt(&mesh)
            })?;
        if replaces == Some(0) && self.inputs.files.keep_coordinates {
            let geometry = self.geometry_of(&mesh);
            self.record().framed.push(geometry);
        }
        Ok(mesh)
    }

    fn picture(&self, file: &Asset) -> Result<Rc<Picture>> {
        self.touch(file);
        let pictures = &mut self.cache.borrow_mut().pictures;
        if !pictures.contains_key(&file.path) {
            let picture = self.loading.borrow_mut().picture(file, self.longest_side())?;
            pictures.insert(file.path.clone(), Rc::new(picture));
        }
        Ok(pictures[&file.path].clone())
    }

    fn deep_texture(&self, file: &Asset) -> Result<Option<Texture>> {
        let make = || Ok(Texture::of_raster(&self.gl, &*self.raster(file)?)?);
        Raster::is_deep(file).then(make).transpose()
    }

    fn normals(&self, map: &Map, picture: Rc<Picture>) -> Rc<Picture> {
        normals_of(map, Picture::clone(&picture)).map_or(picture, Rc::new)
    }

    fn report(&self, finding: Finding) {
        Session::report(self, finding);
    }
}

impl Session {
    pub fn text_at(&self, file: &Asset) -> Result<String, Finding> {
        self.touch(file);
        self.assets.shader_text(file)
    }

    pub fn source(&self, stage: Stage, file: &Asset) -> Result<Source, Finding> {
        Ok(Source { name: file.to_string(), stage, text: self.text_at(file)? })
    }

    pub(super) fn read_program(
        &self,
        sources: &[Source],
        prelude: &Prelude,
    ) -> Result<Vec<Shader>> {
        let prepared = if *prelude == Prelude::default() {
            self.loading.borrow_mut().program(sources, &self.inputs.glsl, &self.assets)
        } else {
            let options = Options { prelude: prelude.clone(), ..self.inputs.glsl.clone() };
            Prepared::new(sources, &options, &self.assets)
        };
        prepared.included.iter().for_each(|file| self.touch(file));
        prepared.shaders
    }

    /// Gives the pass that has just been linked the program object that it had before the reload,
    /// if its code is the same. A driver makes machine code at an object's first draw, which takes
    /// several times as long as compiling and linking.
    pub fn reuse(&self, pass: &str, mut linked: Rc<LinkedProgram>) -> Rc<LinkedProgram> {
        let passes = &mut self.cache.borrow_mut().passes;
        let is_same = |old: &Rc<LinkedProgram>| {
            let is_same = |(a, b): (&Shader, &Shader)| {
                a.stage == b.stage && (a.text == b.text || glsl::live_code(a) == glsl::live_code(b))
            };
            old.shaders.len() == linked.shaders.len()
                && old.shaders.iter().zip(&linked.shaders).all(is_same)
        };
        if let Some(old) = passes.get(pass).and_then(Weak::upgrade).filter(is_same) {
            // Only its one owner can change it.
            self.record().programs.retain(|other| !Rc::ptr_eq(other, &linked));
            Rc::get_mut(&mut linked).into_iter().for_each(|new| new.program = old.program.clone());
            self.record().programs.push(linked.clone());
        }
        passes.insert(pass.to_owned(), Rc::downgrade(&linked));
        linked
    }

    /// A source with the files that it includes, and nothing else added.
    pub fn expanded(&self, source: &Source) -> Result<Shader, Finding> {
        let read = |path: &Path| {
            self.text_at(&Asset::on_disk(path)).map_err(|it| std::io::Error::other(it.message))
        };
        Ok(glsl::expand(source, &self.inputs.glsl.folders, &read)?.0)
    }

    /// [`super::Assets::has_file`], for a file whose making later is a reason to reload.
    pub fn has_file(&self, path: &Path) -> bool {
        self.touch(&Asset::on_disk(path));
        self.assets.has_file(path)
    }

    /// A mesh just as its file has it.
    pub fn geometry_at(&self, file: &Asset) -> Result<Rc<Geometry>> {
        Ok(self.geometry_of(&self.mesh_in(file, Form::AsRead, |mesh| mesh)?))
    }

    pub fn geometry_of(&self, mesh: &Rc<Mesh>) -> Rc<Geometry> {
        let all = &mut self.cache.borrow_mut().geometry;
        let known = all.iter().find(|geometry| Rc::ptr_eq(&geometry.mesh, mesh)).cloned();
        known.unwrap_or_else(|| all.push_mut(Geometry::new(mesh.clone()).into()).clone())
    }

    fn mesh_in(
        &self,
        file: &Asset,
        form: Form,
        adapt: impl FnOnce(Mesh) -> Mesh,
    ) -> Result<Rc<Mesh>> {
        self.touch(file);
        let key = (file.path.clone(), form);
        if let Some((mesh, _)) = self.cache.borrow().meshes.get(&key) {
            return Ok(mesh.clone());
        }
        let loaded = self.loading.borrow_mut().mesh(file)?;
        loaded.findings.into_iter().for_each(|finding| self.report(finding));
        let mesh = Rc::new(adapt(loaded.mesh));
        let cache = &mut *self.cache.borrow_mut();
        cache.touched.extend(mesh.maps().chain(&loaded.libraries).cloned());
        cache.meshes.insert(key, (mesh.clone(), loaded.libraries));
        Ok(mesh)
    }

    /// An image with all the precision of its file.
    pub fn raster(&self, file: &Asset) -> Result<Rc<Raster>, Finding> {
        self.touch(file);
        let rasters = &mut self.cache.borrow_mut().rasters;
        if !rasters.contains_key(&file.path) {
            let raster = self.loading.borrow_mut().raster(file, self.longest_side())?;
            rasters.insert(file.path.clone(), Rc::new(raster));
        }
        Ok(rasters[&file.path].clone())
    }

    /// The same for an image that is about to become a texture, and so need not be kept.
    pub(super) fn take_raster(&self, file: &Asset) -> Result<Rc<Raster>, Finding> {
        let raster = self.raster(file)?;
        // A sky becomes a cube map as well.
        if !raster.is_panorama() {
            self.cache.borrow_mut().rasters.remove(&file.path);
        }
        Ok(raster)
    }

    pub(super) fn longest_side(&self) -> u32 {
        observing(None, || self.gl.limit(glow::MAX_TEXTURE_SIZE))
    }

    /// A texture that all who sample this image share.
    pub fn texture_at(&self, file: &Asset) -> Result<Rc<Texture>> {
        if let Some(texture) = self.cache.borrow().textures.get(&file.path) {
            return Ok(texture.clone());
        }
        let texture = Rc::new(Texture::of_raster(&self.gl, &*self.take_raster(file)?)?);
        self.cache.borrow_mut().textures.insert(file.path.clone(), texture.clone());
        Ok(texture)
    }

    /// The images on the command line that the lesson has not taken.
    pub(super) fn spare_images(&self) -> &[PathBuf] {
        self.inputs.files.images.get(self.requests.borrow().images..).unwrap_or_default()
    }

    /// Complains of a `--swap` that names no file of the lesson's.
    pub fn check_swaps(&self) -> Result<(), UsageError> {
        let names = &self.requests.borrow().names;
        for (swapped, _) in &self.inputs.files.by_name {
            if !names.iter().any(|name| Path::new(name).ends_with(swapped)) {
                let known = names.iter().filter_map(|name| name.rsplit('/').next());
                let complaint = format!("--swap: no file `{swapped}` is in use");
                return Err(UsageError::unknown(complaint, swapped, known));
            }
        }
        Ok(())
    }

    /// Takes over the meshes and images that another has read.
    pub fn inherit(&self, other: &Self) {
        self.cache.swap(&other.cache);
    }

    /// Every file on disk that the picture depends on.
    pub fn touched(&self) -> BTreeSet<PathBuf> {
        let mut touched = self.cache.borrow().touched.clone();
        touched.retain(|path| !Asset::piped().contains_key(path));
        touched
    }

    /// Drops all that was made from a file that has changed, and starts to read its meshes again.
    pub fn forget(&self, changed: &Path) {
        let cache = &mut *self.cache.borrow_mut();
        self.loading.borrow_mut().forget(changed);
        cache.pictures.remove(changed);
        cache.rasters.remove(changed);
        cache.textures.remove(changed);
        cache.maps.forget(changed);
        // A replacement was fitted to the lesson's own mesh.
        let is_lessons = cache.meshes.contains_key(&(changed.to_owned(), Form::LessonsOwn));
        let stale = cache.meshes.extract_if(|(path, form), (_, libraries)| {
            path == changed
                || libraries.iter().any(|library| library == changed)
                || is_lessons && matches!(form, Form::Replacing(_))
        });
        let mut stale: BTreeSet<_> = stale.map(|((path, _), _)| path).collect();
        let given = self.inputs.files.meshes.iter().map(|mesh| mesh.path.clone());
        stale.extend(given.filter(|path| path == changed));
        for path in stale.into_iter().filter(|path| cache.touched.contains(path)) {
            cache.maps.forget(&path);
            self.loading.borrow_mut().start(&Asset::on_disk(path));
        }
    }

    /// From 0 to 1, while a mesh is being read. A lesson's `new` would wait for it.
    pub fn progress(&self) -> Option<f32> {
        self.loading.borrow().progress()
    }

    fn touch(&self, file: &Asset) {
        if file.embedded.is_none() {
            self.cache.borrow_mut().touched.insert(file.path.clone());
        }
    }
}
