//! Several passes in one frame, each with a program, its inputs and a buffer for its target.
//!
//! Every host's convention only fills the list: [`read`] goes by the files, and `samplers` by the
//! names in a linked program. A pass that reads a buffer which has not yet been drawn in this
//! frame gets the last frame's.

mod buffers;
mod cube;
mod draw;
mod link;
mod media;
mod own;
mod point_shadow;
pub mod read;
mod rewire;
mod run;
mod samplers;
mod shadow;
mod surface;
mod trial;
mod warm_up;
mod work;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use glam::UVec2;

pub use buffers::Schedule;
pub use draw::{Aim, Purpose};
pub use samplers::has_shadow_map;
pub use trial::detail;

use self::media::Medium;
use crate::camera::Camera;
use crate::gl::Texture;
use crate::tools::bind::Image;
use crate::tools::driver::Sampling;
use crate::tools::glsl::Stage;
use crate::tools::glsl::syntax::Syntax;
use crate::tools::session::{Drawable, LinkedProgram};

/// The name of the pass that draws a lesson, or the shaders and meshes of the command line.
const SCENE: &str = "scene";

/// All that is drawn for one frame. Mostly that is the scene alone.
pub struct Passes {
    scene: Box<dyn Drawable>,
    /// In the order in which they run. The last one's target is the picture.
    list: Vec<Pass>,
    /// The names of those that filter the picture so far.
    filters: Vec<String>,
    /// Whether the scene expects its light matrix to lead to 0..1, where its use of it shows that.
    is_light_biased: Option<bool>,
    /// The number by which the scene multiplies what it reads from a cube shadow map.
    distance_scale: f64,
    buffers: Rc<RefCell<buffers::Buffers>>,
    own: own::Programs,
    playback: media::Playback,
}

struct Pass {
    name: String,
    kind: Kind,
    /// `None` for a lesson, and for a pass that glprimer adds.
    program: Option<Rc<LinkedProgram>>,
    channels: Vec<Channel>,
    size: Size,
    /// Whether its buffer keeps the last frame where its shader discards, even if nothing reads that.
    persists: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Kind {
    #[default]
    Scene,
    /// The program runs once for each pixel.
    Fill,
    /// The scene's depth, seen from the light.
    Shadow,
    /// The same all around a point light, and the distances that those depths stand for.
    LightDepths,
    LightDistances,
    /// The scene's depth, and its normals and positions in eye space.
    Depth,
    Normals,
    Positions,
}

/// A sampler, and what it reads.
#[derive(Clone)]
struct Channel {
    sampler: String,
    input: Input,
    sampling: Sampling,
    /// The input's texture, once it has been made.
    texture: Option<Rc<Texture>>,
    is_guessed: bool,
    /// For a guessed channel, its input in each of the next likeliest wirings.
    alternatives: Vec<Input>,
}

#[derive(Clone)]
enum Input {
    /// The buffer of the pass of this name.
    Pass(String),
    File(PathBuf),
    /// An image whose top is at v = 0.
    TopRowFirst(PathBuf),
    /// The images of a cube map, from +X to -Z.
    Faces(Vec<PathBuf>),
    StandIn(Image),
    Medium(Medium),
    /// Zeros.
    Empty,
}

/// The size of a pass's buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Size {
    #[default]
    Picture,
    Scaled(f32),
    Fixed(UVec2),
    /// The six faces of a cube map that is this wide, in two rows of three.
    Faces(u32),
}

impl From<Box<dyn Drawable>> for Passes {
    fn from(scene: Box<dyn Drawable>) -> Self {
        let list = vec![Pass::new(SCENE, Kind::Scene)];
        Self {
            scene,
            list,
            filters: Vec::new(),
            is_light_biased: None,
            distance_scale: 1.0,
            buffers: Rc::default(),
            own: own::Programs::default(),
            playback: media::Playback::default(),
        }
    }
}

impl Passes {
    pub fn camera(&self) -> Camera {
        self.scene.camera()
    }

    pub fn has_edges(&self) -> bool {
        self.scene.has_edges()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(|pass| &*pass.name)
    }

    /// Whether the scene drawn alone shows what its uniforms do.
    pub fn scene_stands_alone(&self) -> bool {
        let scenes = self.list.iter().filter(|pass| pass.kind == Kind::Scene);
        let mut read = scenes.flat_map(|pass| &pass.channels).filter_map(Channel::pass);
        let maps = [Kind::Shadow, Kind::LightDistances].map(|kind| self.index_of_kind(kind));
        read.all(|name| maps.contains(&self.index_of(name)))
    }

    /// Whether a frame depends on the one before it.
    pub fn feeds_back(&self) -> bool {
        (0..self.list.len()).any(|index| self.is_read_back(index))
    }

    pub fn has_guessed_channel(&self) -> bool {
        self.channels().any(|channel| channel.is_guessed)
    }

    pub fn reads_keyboard(&self) -> bool {
        self.channels().any(|channel| matches!(channel.input, Input::Medium(Medium::Keyboard)))
    }

    fn channels(&self) -> impl Iterator<Item = &Channel> {
        self.list.iter().flat_map(|pass| &pass.channels)
    }

    /// Whether this pass or an earlier one reads its buffer, and so gets the last frame's.
    fn is_read_back(&self, index: usize) -> bool {
        let own = &self.list[index];
        own.persists || self.list[..=index].iter().any(|pass| pass.reads(&own.name))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.names().position(|other| other == name)
    }

    fn index_of_kind(&self, kind: Kind) -> Option<usize> {
        self.list.iter().position(|pass| pass.kind == kind)
    }
}

impl Pass {
    fn new(name: &str, kind: Kind) -> Self {
        let (name, channels) = (name.into(), Vec::new());
        Self { name, kind, program: None, channels, size: Size::Picture, persists: false }
    }

    /// The code that runs for each of its pixels.
    fn trees(&self) -> impl Iterator<Item = &Syntax> {
        let shaders = self.program.iter().flat_map(|program| &program.reachable);
        shaders.filter(|it| it.stage == Stage::Fragment).flat_map(|it| it.syntax())
    }

    fn reads(&self, name: &str) -> bool {
        self.channels.iter().any(|channel| channel.pass() == Some(name))
    }
}

impl Channel {
    fn new(sampler: impl Into<String>, input: Input) -> Self {
        let sampling =
            if matches!(input, Input::Pass(_)) { Sampling::LINEAR } else { Sampling::IMAGE };
        let (sampler, alternatives) = (sampler.into(), Vec::new());
        Self { sampler, input, sampling, texture: None, is_guessed: false, alternatives }
    }

    fn pass(&self) -> Option<&str> {
        if let Input::Pass(name) = &self.input { Some(name) } else { None }
    }
}

impl Size {
    fn in_pixels(self, picture: UVec2) -> UVec2 {
        match self {
            Self::Picture => picture,
            Self::Scaled(scale) => (picture.as_vec2() * scale).as_uvec2().max(UVec2::ONE),
            Self::Fixed(size) => size,
            Self::Faces(side) => side * UVec2::new(3, 2),
        }
    }
}
