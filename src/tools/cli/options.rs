//! The options that every drawing command shares.

use std::path::PathBuf;

use anyhow::Result;
use glam::{UVec2, Vec2, Vec3, Vec4};

use super::values;
use crate::finding::UsageError;
use crate::gl::Profile;
use crate::lesson::{Asset, Replacements};
use crate::tools::glsl::watch::Watch;
use crate::tools::glsl::{self, Host, Stage};
use crate::tools::passes;
use crate::tools::runner::Maker;
use crate::tools::runner::headless::{self, Job};
use crate::tools::runner::reference::Reference;
use crate::tools::runner::{Config, Overlays, Settings, window};
use crate::tools::session::{Assets, Chapter, Inputs};

/// What to draw, and how.
#[derive(clap::Args, Clone, Debug)]
pub struct Scene {
    /// A vertex shader, whatever its name
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    vert: Vec<PathBuf>,
    /// A fragment shader, whatever its name
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    frag: Vec<PathBuf>,
    /// A geometry shader, whatever its name
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    geom: Vec<PathBuf>,
    /// A filter to run over the picture, with its depth and normals; can be given several times
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    post: Vec<PathBuf>,
    /// Replace one file of a lesson that has several
    #[arg(long, value_name = "NAME=FILE", value_parser = values::named::<PathBuf>, help_heading = "Files")]
    swap: Vec<(String, PathBuf)>,
    /// A shipped model: sphere, cube, quad, torus, knot, terrain, vase or courtyard
    #[arg(long, value_name = "NAME", help_heading = "Files")]
    mesh: Option<String>,
    /// Keep the coordinates of a mesh, which a lesson otherwise moves and scales to where its own was
    #[arg(long, help_heading = "Files")]
    no_fit: bool,
    /// Define a macro in every shader; with no value it is 1
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]", value_parser = values::define, help_heading = "Files")]
    define: Vec<(String, String)>,
    /// A further folder to look in for #include
    #[arg(short = 'I', long, value_name = "DIR", value_parser = values::folder, help_heading = "Files")]
    include: Vec<PathBuf>,
    /// The program that the shaders were written for, such as p5.js, or none [default: recognised]
    #[arg(long, value_name = "NAME", value_parser = values::host, help_heading = "Files")]
    host: Option<&'static Host>,

    /// The value of a uniform or slider, also a[2] and lights[0].color
    #[arg(long, value_name = "NAME=V[,V...]", value_parser = values::setting, help_heading = "Inputs")]
    #[allow(rustdoc::broken_intra_doc_links)]
    set: Vec<(String, Vec<f64>)>,
    /// The image of a sampler, or a pass or `self`; PASS:NAME is the sampler of one pass
    #[arg(long, value_name = "NAME=FILE", value_parser = values::named::<PathBuf>, help_heading = "Inputs")]
    texture: Vec<(String, PathBuf)>,
    /// What lies beyond the edges of an image: repeat, mirror or clamp
    #[arg(long, value_name = "[NAME=]MODE", value_parser = values::wrap, help_heading = "Inputs")]
    wrap: Vec<(Option<String>, u32)>,
    /// How an image is sampled, with no mipmaps: nearest or linear
    #[arg(long, value_name = "[NAME=]MODE", value_parser = values::filter, help_heading = "Inputs")]
    filter: Vec<(Option<String>, u32)>,
    /// What an attribute or uniform means, when the guess is wrong
    #[arg(long, value_name = "NAME=ROLE", value_parser = values::named::<String>, help_heading = "Inputs")]
    bind: Vec<(String, String)>,
    /// The clock at the start, in seconds [default: 0, or 1 for a still picture of feedback]
    #[arg(long, value_name = "S", value_parser = values::finite, allow_hyphen_values = true, help_heading = "Inputs")]
    time: Option<f64>,

    /// Where the camera is
    #[arg(long, value_name = "X,Y,Z", value_parser = values::vec3, allow_hyphen_values = true, help_heading = "Camera")]
    eye: Option<Vec3>,
    /// What the camera looks at
    #[arg(long, value_name = "X,Y,Z", value_parser = values::vec3, allow_hyphen_values = true, help_heading = "Camera")]
    look_at: Option<Vec3>,
    /// The direction that is up in the picture [default: 0,1,0]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::direction, allow_hyphen_values = true, help_heading = "Camera")]
    up: Option<Vec3>,
    /// The vertical field of view [default: 45]
    #[arg(long, value_name = "DEG", value_parser = values::fov, help_heading = "Camera")]
    fov: Option<f32>,

    /// The size in pixels [default: 960x600]
    #[arg(long, value_name = "WxH", value_parser = values::size, help_heading = "Picture")]
    size: Option<UVec2>,
    /// Samples for each pixel, up to what the driver has; 1 turns multisampling off [default: 4]
    #[arg(long, value_name = "N", value_parser = values::samples, help_heading = "Picture")]
    samples: Option<u32>,
    /// The clear colour, from 0 to 1; an alpha below 1 makes a PNG transparent
    #[arg(long, value_name = "R,G,B[,A]", value_parser = values::color, help_heading = "Picture")]
    background: Option<Vec4>,
    /// Turn alpha blending on
    #[arg(long, help_heading = "Picture")]
    blend: bool,
    /// Keep it off, even for a shader whose effect is in its alpha
    #[arg(long, conflicts_with = "blend", help_heading = "Picture")]
    no_blend: bool,
    /// Leave out a lesson's labels
    #[arg(long, help_heading = "Picture")]
    no_labels: bool,
    /// The kind of context [default: compat, where the driver has it]
    #[arg(long, help_heading = "Picture")]
    profile: Option<ProfileName>,

    /// Draw or probe an expression's value after that line, in place of the colour
    #[arg(long, value_name = "FILE:LINE:EXPR", help_heading = "Inspect")]
    watch: Option<Watch>,
    /// Show the buffer of this pass in place of the picture
    #[arg(long, value_name = "NAME", help_heading = "Inspect")]
    pass: Option<String>,
    /// Draw the edges of the triangles over the picture
    #[arg(long, help_heading = "Inspect")]
    wireframe: bool,
    /// Draw the normal of each vertex over the picture
    #[arg(long, help_heading = "Inspect")]
    normals: bool,
    /// Print the text that the driver gets
    #[arg(long, help_heading = "Inspect")]
    print_source: bool,
    /// Exit 1 if the picture differs from this one
    #[arg(long, value_name = "FILE.png", help_heading = "Inspect")]
    compare: Option<PathBuf>,
    /// How far a channel may be off in a comparison, out of 255
    #[arg(long, value_name = "N", default_value = "2", help_heading = "Inspect")]
    tolerance: u8,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum ProfileName {
    Compat,
    Core,
    Es,
}

impl Scene {
    pub fn config(
        &self,
        title: &str,
        maker: Maker,
        assets: Assets,
        files: &[PathBuf],
    ) -> Result<Config> {
        Ok(Config {
            title: title.to_owned(),
            maker,
            inputs: self.inputs(&assets, files)?,
            assets,
            settings: self.settings()?,
        })
    }

    pub fn tolerance(&self) -> u8 {
        self.tolerance
    }

    pub fn reference(&self) -> Result<Option<Reference>> {
        self.compare.as_ref().map(|path| Reference::load(path, self.tolerance)).transpose()
    }

    fn inputs(&self, assets: &Assets, files: &[PathBuf]) -> Result<Inputs> {
        let is_image = |(name, file): &(String, PathBuf)| {
            !name.contains(':') && !passes::read::may_be_pass(file)
        };
        let (textures, channels) = self.texture.iter().cloned().partition(is_image);
        let mut inputs = Inputs {
            files: Replacements {
                by_name: self.swap.clone(),
                keep_coordinates: self.no_fit,
                ..Default::default()
            },
            textures,
            channels,
            posts: self.post.clone(),
            wraps: self.wrap.clone(),
            filters: self.filter.clone(),
            roles: self.bind.clone(),
            values: self.set.clone(),
            glsl: glsl::Options {
                defines: self.define.clone(),
                folders: self.include.clone(),
                host: self.host,
                ..Default::default()
            },
            print_source: self.print_source,
            ..Inputs::default()
        };
        files.iter().try_for_each(|file| inputs.add(file))?;
        for (stage, paths) in [
            (Stage::Vertex, &self.vert),
            (Stage::Geometry, &self.geom),
            (Stage::Fragment, &self.frag),
        ] {
            inputs.files.shaders.extend(paths.iter().map(|path| (stage, path.clone())));
        }
        // Opening a pipe reads it, before `check` starts its workers. Any error is met again later.
        inputs.files.shaders.iter().for_each(|(_, path)| _ = Asset::on_disk(path).open());
        for (_, image) in &inputs.textures {
            Asset::on_disk(image.clone()).open()?;
        }
        if let Some(name) = &self.mesh {
            inputs.files.meshes.push(shipped_mesh(assets, name)?);
        }
        Ok(inputs)
    }

    fn settings(&self) -> Result<Settings, UsageError> {
        if self.eye.is_some() && self.eye == self.look_at {
            return Err(UsageError(
                "--eye and --look-at are the same point, so the camera has no direction".into(),
            ));
        }
        let Self { size, time, samples, eye, look_at, up, fov, blend, .. } = *self;
        let samples = samples.unwrap_or(Settings::default().samples);
        let background = self.background.unwrap_or(Settings::default().background.extend(1.0));
        let profile = self.profile.map(|name| match name {
            ProfileName::Compat => Profile::Compatibility,
            ProfileName::Core => Profile::Core,
            ProfileName::Es => Profile::Es,
        });
        let watch = self.watch.clone();
        let overlays = Overlays { wireframe: self.wireframe, normals: self.normals };
        Ok(Settings {
            size,
            time: time.unwrap_or_default(),
            still_time: time,
            pass: self.pass.clone(),
            samples,
            eye,
            look_at,
            up,
            fov,
            background: background.truncate(),
            opacity: background.w,
            blend: (blend || self.no_blend).then_some(blend),
            labels: !self.no_labels,
            profile,
            watch,
            overlays,
            trace: false,
        })
    }
}

fn shipped_mesh(assets: &Assets, name: &str) -> Result<Asset, UsageError> {
    let names =
        Assets::models().files().filter_map(|file| file.path().to_str()?.strip_suffix(".obj"));
    let names: Vec<_> = names.collect();
    if names.contains(&name) {
        Ok(assets.find("models", &format!("{name}.obj")))
    } else if crate::tools::formats::is_mesh(name.as_ref()) {
        Ok(Asset::on_disk(name))
    } else {
        Err(UsageError::unknown(format!("--mesh: no model `{name}` is shipped"), name, names))
    }
}

/// A scene, and where its picture goes.
#[derive(clap::Args, Clone, Debug)]
pub struct Options {
    /// Draw with no window or display, into a PNG, a GIF or an MP4
    #[arg(long, short, value_name = "FILE", value_parser = values::out, help_heading = "Output")]
    out: Option<PathBuf>,
    /// Draw exactly this many frames; f.png becomes f_0000.png and so on [default for a GIF or an MP4: 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000), help_heading = "Output")]
    frames: Option<u32>,
    /// Frames for each second of the clock
    #[arg(long, value_name = "F", default_value = "30", value_parser = values::fps, help_heading = "Output")]
    fps: f64,
    /// Turn the camera once round the scene over the frames of a film, so that it loops
    #[arg(long, help_heading = "Output")]
    turntable: bool,
    /// Print a pixel as unclamped floats, with no window; X,Y counts from the top left
    #[arg(long, value_name = "X,Y", value_parser = values::pixel, help_heading = "Output")]
    probe: Vec<UVec2>,
    /// Print the OpenGL calls of the load and of one frame, as C spells them
    #[arg(long, help_heading = "Inspect")]
    trace: bool,
    /// Start with the panel hidden
    #[arg(long, help_heading = "Output")]
    no_panel: bool,
    /// Start with the window's clock paused
    #[arg(long, help_heading = "Output")]
    paused: bool,
    /// Where the cursor is, in pixels from the top left
    #[arg(long, value_name = "X,Y", value_parser = values::vec2, allow_hyphen_values = true, help_heading = "Inputs")]
    mouse: Option<Vec2>,
    #[command(flatten)]
    pub scene: Scene,
}

impl Options {
    /// Runs it in a window, unless an option asks for a file or for numbers.
    pub fn play(&self, mut config: Config, course: Vec<Chapter>) -> Result<()> {
        config.settings.trace = self.trace;
        let Self { frames, fps, turntable, mouse, .. } = *self;
        let job = Job {
            out: self.out.clone(),
            frames,
            fps,
            turntable,
            mouse,
            probes: self.probe.clone(),
            compare: self.scene.reference()?,
        };
        let is_headless = job.out.is_some() || !job.probes.is_empty() || job.compare.is_some();
        if turntable && !(is_headless && job.length().is_some()) {
            let help = "add --out film.gif, --out film.mp4, or --out f.png --frames N";
            Err(UsageError(format!("--turntable is for a film\n{help}")).into())
        } else if is_headless {
            headless::run(config, &job)
        } else {
            window::run(
                config,
                window::Options {
                    course,
                    hide_panel: self.no_panel,
                    is_paused: self.paused,
                    mouse,
                    may_draft: self.scene.samples.is_none(),
                    frames,
                    fps,
                    ..Default::default()
                },
            )
        }
    }
}
