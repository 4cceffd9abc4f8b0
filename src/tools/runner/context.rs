//! Getting an OpenGL context from the system, with a window or without one.

#![allow(unsafe_code)]

use std::cell::OnceCell;
use std::error::Error;
use std::num::NonZeroU32;

use anyhow::{Context as _, Result, anyhow};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext,
    Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::event_loop::EventLoop;
use winit::window::{Window, WindowAttributes};

use crate::finding::Finding;
use crate::gl::{Gl, Profile};

/// The contexts to try, best first. `None` takes whichever profile the driver has.
fn attempts(
    profile: Option<Profile>,
    window: Option<RawWindowHandle>,
) -> impl Iterator<Item = ContextAttributes> {
    // Mesa gives its newest version whatever is asked for, but others give just that one.
    let desktop = |kind| {
        [(4, 6), (4, 5), (4, 3), (4, 1), (3, 3)].map(|(major, minor)| {
            let api = ContextApi::OpenGl(Some(Version::new(major, minor)));
            ContextAttributesBuilder::new().with_context_api(api).with_profile(kind)
        })
    };
    let es = ContextApi::Gles(Some(Version::new(3, 0)));
    [
        (Profile::Compatibility, desktop(GlProfile::Compatibility).to_vec()),
        (Profile::Core, desktop(GlProfile::Core).to_vec()),
        (Profile::Es, vec![ContextAttributesBuilder::new().with_context_api(es)]),
    ]
    .into_iter()
    .filter(move |(kind, _)| profile.is_none_or(|wanted| wanted == *kind))
    .flat_map(move |(_, builders)| builders.into_iter().map(move |builder| builder.build(window)))
}

/// macOS gives a core context whatever is asked for, and Windows with no driver gives OpenGL 1.1.
fn confirm(gl: Gl, wanted: Option<Profile>) -> Result<Gl, Finding> {
    let version = glow::HasContext::version(&**gl.raw());
    if (version.major, version.minor) < if version.is_embedded { (3, 0) } else { (3, 3) } {
        Err(no_driver(format!("it has only OpenGL {}.{}", version.major, version.minor)))
    } else if wanted.is_some_and(|wanted| wanted != gl.profile()) {
        Err(Finding::error("this driver has no context of that profile")
            .help("leave out --profile"))
    } else {
        Ok(gl)
    }
}

pub fn no_driver(cause: impl std::fmt::Display) -> Finding {
    Finding::error(format!("no usable OpenGL driver: {cause}"))
        .help("glprimer needs OpenGL 3.3 or OpenGL ES 3.0: install your graphics card's driver")
        .help("on Debian or Ubuntu, Mesa also draws with no card: sudo apt install libegl1 libgl1 libgl1-mesa-dri")
}

/// Runs `work` with a context that shows nothing: through EGL, which needs no display server,
/// or else in a hidden window.
///
/// The context ends with the call, so `work` must keep no GL object, nor call this again.
pub fn with_context<T>(profile: Option<Profile>, work: impl FnOnce(&Gl) -> Result<T>) -> Result<T> {
    #[cfg(not(any(windows, target_vendor = "apple")))]
    if let Some((gl, _context)) = surfaceless(profile) {
        return work(&gl);
    }
    thread_local! {
        /// winit allows a process only one.
        static EVENT_LOOP: OnceCell<Result<EventLoop<()>, String>> = const { OnceCell::new() };
    }
    let screen = EVENT_LOOP.with(|cell| {
        let event_loop = cell.get_or_init(|| EventLoop::new().map_err(|error| error.to_string()));
        let event_loop = event_loop
            .as_ref()
            .map_err(|_| no_driver("EGL gave no context, and there is no display"))?;
        let hidden = Window::default_attributes().with_visible(false);
        Screen::open(hidden, profile, |builder, template| {
            builder.build(event_loop, template, plainest)
        })
    })?;
    work(&screen.gl)
}

/// macOS has no EGL. On Windows it is at best some program's copy of ANGLE, which has only ES.
#[cfg(not(any(windows, target_vendor = "apple")))]
fn surfaceless(profile: Option<Profile>) -> Option<(Gl, impl Sized)> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::ConfigSurfaceTypes;

    Device::query_devices().ok()?.find_map(|device| {
        let template =
            ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        // SAFETY: no native display or window is involved, and the caller keeps the context
        // current for as long as it uses the `Gl`.
        unsafe {
            let display = Display::with_device(&device, None).ok()?;
            let config = display.find_configs(template).ok()?.next()?;
            let context = attempts(profile, None)
                .find_map(|attempt| display.create_context(&config, &attempt).ok())?;
            let context = context.make_current_surfaceless().ok()?;
            Some((Gl::load(&|name| display.get_proc_address(name)), context))
        }
    })
}

/// A window with a current context. The fields are in the order in which they must be dropped.
pub struct Screen {
    pub gl: Gl,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub window: Window,
}

type Opened = Result<(Option<Window>, Config), Box<dyn Error>>;

impl Screen {
    /// `build` calls [`DisplayBuilder::build`] on whichever kind of event loop the caller has.
    pub fn open(
        attributes: WindowAttributes,
        profile: Option<Profile>,
        build: impl FnOnce(DisplayBuilder, ConfigTemplateBuilder) -> Opened,
    ) -> Result<Self> {
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let template =
            ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let (window, config) = build(builder, template).map_err(no_driver)?;
        let window = window.context("the system made no window")?;
        let (display, handle) = (config.display(), window.window_handle()?.as_raw());
        // SAFETY: the window outlives the surface and the context, which stays current until the
        // screen is dropped.
        unsafe {
            let context = attempts(profile, Some(handle))
                .find_map(|attempt| display.create_context(&config, &attempt).ok())
                .ok_or_else(|| no_driver("it has no context of that version and profile"))?;
            let surface = display.create_window_surface(
                &config,
                &window.build_surface_attributes(Default::default())?,
            )?;
            let context = context.make_current(&surface)?;
            // A driver that cannot wait for the monitor still draws.
            let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
            Ok(Self {
                gl: confirm(Gl::load(&|name| display.get_proc_address(name)), profile)?,
                surface,
                context,
                window,
            })
        }
    }

    pub fn fit_surface(&self) {
        self.window.resize_surface(&self.surface, &self.context);
    }

    pub fn present(&self) -> Result<()> {
        self.window.pre_present_notify();
        self.surface
            .swap_buffers(&self.context)
            .map_err(|error| anyhow!("cannot show the picture: {error}"))
    }
}

/// The window only receives a finished picture. It must not be see-through, and a copy into it
/// fails if it has samples of its own.
pub fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let cost = |config: &Config| {
        let eight_bits = glutin::config::ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 };
        let see_through = config.supports_transparency() == Some(true);
        let unusual = config.color_buffer_type() != Some(eight_bits);
        (
            !config.hardware_accelerated(),
            config.num_samples(),
            see_through,
            unusual,
            config.alpha_size(),
        )
    };
    configs.min_by_key(cost).expect("glutin reports an error when it has no config to offer")
}
