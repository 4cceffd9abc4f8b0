//! Where the course's own files are: in a folder, or else inside the binary.

use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::Course;
use crate::finding::Finding;
use crate::picture::Picture;
use crate::tools::glsl::{Source, Stage};

static MODELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/models");

/// The most bytes in one shader file.
const LARGEST_SHADER: u64 = 16 << 20;

#[derive(Clone, Debug, Default)]
pub struct Assets {
    /// A checkout, or a copy that `glprimer init` wrote.
    pub folder: Option<PathBuf>,
    /// Only the binary embeds the shaders, so that editing one does not rebuild this library.
    pub course: Option<Course>,
}

impl Assets {
    /// Uses the course folder that the working directory is in, if it is in one.
    pub fn around_here(course: Course) -> Self {
        let depth = std::env::current_dir().ok().and_then(|here| {
            here.ancestors().position(|dir| dir.join("shaders/01_compile_link").is_dir())
        });
        let folder = depth.map(|depth| std::iter::repeat_n("..", depth).collect());
        Self { folder, course: Some(course) }
    }

    /// Uses the checkout that this library was built from.
    pub fn checkout() -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let is_here = std::env::current_dir().is_ok_and(|here| here == folder);
        Self {
            folder: Some(if is_here { PathBuf::new() } else { folder.to_owned() }),
            course: None,
        }
    }

    /// A file of `shaders/`, such as `08_gouraud/gouraud.vert`.
    pub fn shader(&self, name: &str) -> Asset {
        self.find("shaders", self.course.map(|course| course.shaders), name)
    }

    /// A mesh or an image of `models/`.
    pub fn model(&self, name: &str) -> Asset {
        self.find("models", Some(&MODELS), name)
    }

    /// The shipped meshes and images.
    pub fn models() -> &'static Dir<'static> {
        &MODELS
    }

    fn find(&self, subfolder: &str, embedded: Option<&'static Dir>, name: &str) -> Asset {
        let relative = Path::new(subfolder).join(name);
        let on_disk = self.folder.as_ref().map(|folder| folder.join(&relative));
        match (on_disk, embedded.and_then(|dir| dir.get_file(name))) {
            (Some(path), _) if path.exists() => Asset::Disk(path),
            (_, Some(file)) => Asset::Embedded(relative, file.contents()),
            (on_disk, None) => Asset::Disk(on_disk.unwrap_or(relative)),
        }
    }
}

/// A file, wherever it is.
#[derive(Clone, Debug)]
pub enum Asset {
    Disk(PathBuf),
    Embedded(PathBuf, &'static [u8]),
}

impl Asset {
    pub fn path(&self) -> &Path {
        let (Self::Disk(path) | Self::Embedded(path, _)) = self;
        path
    }

    pub fn open(&self) -> Result<Box<dyn Read>, Finding> {
        match self {
            Self::Disk(path) if path.is_dir() => {
                Err(Finding::error("this is a folder, not a file").in_file(self))
            }
            Self::Disk(path) => {
                Ok(Box::new(std::fs::File::open(path).map_err(|error| self.unreadable(error))?))
            }
            Self::Embedded(_, bytes) => Ok(Box::new(*bytes)),
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Finding> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes).map_err(|error| self.unreadable(error))?;
        Ok(bytes)
    }

    pub fn shader_text(&self) -> Result<String, Finding> {
        let mut bytes = self.open()?.take(LARGEST_SHADER + 1);
        let text = crate::text::read(&mut bytes).map_err(|error| self.unreadable(error))?;
        if bytes.limit() == 0 {
            let limit = LARGEST_SHADER >> 20;
            return Err(Finding::error(format!(
                "at over {limit} MB, this is too large to be a shader"
            ))
            .in_file(self));
        }
        Ok(text)
    }

    pub fn source(&self, stage: Stage) -> Result<Source, Finding> {
        Ok(Source { name: self.to_string(), stage, text: self.shader_text()? })
    }

    pub fn picture(&self, max_side: u32) -> Result<Picture, Finding> {
        Picture::decode(&self.to_string(), &self.bytes()?, max_side)
    }

    fn unreadable(&self, error: io::Error) -> Finding {
        Finding::unreadable(error).in_file(self)
    }
}

impl fmt::Display for Asset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path().display().fmt(f)
    }
}
