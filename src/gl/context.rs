//! The handle through which every call reaches the driver.

use std::ffi::{CStr, c_void};
use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;

use super::double::Doubles;
use super::subroutine::Subroutines;
use super::{Classic, Error, Result};

/// Finds a function of the driver by its C name, as `glXGetProcAddress` and its kin do.
pub(super) type Loader<'a> = &'a dyn Fn(&CStr) -> *const c_void;

/// Which of OpenGL's three variants a context speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Everything since OpenGL 1.0, the fixed-function pipeline included.
    Compatibility,
    /// Shaders and buffers only.
    Core,
    /// The subset that phones and browsers have.
    Es,
}

/// A current OpenGL context. Clones are cheap and all mean the same context.
///
/// A context belongs to one thread, and the `Rc` inside keeps this handle on it.
#[derive(Clone)]
pub struct Gl {
    pub(super) raw: Arc<glow::Context>,
    pub(super) doubles: Rc<Doubles>,
    pub(super) subroutines: Rc<Option<Subroutines>>,
    classic: Option<Rc<Classic>>,
}

impl Gl {
    /// Looks up the driver's functions.
    ///
    /// # Safety
    ///
    /// `loader` must belong to a context of OpenGL 3.3, OpenGL ES 3.0 or later, which stays
    /// current on this thread for as long as the handle or any object made from it lives.
    /// Every `unsafe` block in this layer rests on that.
    pub unsafe fn load(loader: &dyn Fn(&CStr) -> *const c_void) -> Self {
        // SAFETY: the caller promises a current context and its loader.
        unsafe {
            let raw = Arc::new(glow::Context::from_loader_function_cstr(loader));
            let compatible = !raw.version().is_embedded
                && raw.get_parameter_i32(glow::CONTEXT_PROFILE_MASK) as u32
                    != glow::CONTEXT_CORE_PROFILE_BIT;
            let classic = compatible.then(|| Classic::load(loader)).flatten().map(Rc::new);
            Self {
                raw,
                subroutines: Rc::new(Subroutines::load(loader)),
                doubles: Rc::new(Doubles::load(loader)),
                classic,
            }
        }
    }

    /// glow's bare functions, for calls that this layer does not wrap.
    pub fn raw(&self) -> &Arc<glow::Context> {
        &self.raw
    }

    /// The calls of OpenGL 1.x, which only a compatibility context has.
    pub fn classic(&self) -> Result<&Classic> {
        self.classic.as_deref().ok_or(Error::NoClassic)
    }

    pub fn profile(&self) -> Profile {
        if self.raw.version().is_embedded {
            Profile::Es
        } else if self.classic.is_some() {
            Profile::Compatibility
        } else {
            Profile::Core
        }
    }

    /// `glGetString`, for `RENDERER`, `VERSION` and the like.
    pub fn string(&self, name: u32) -> String {
        // SAFETY: the context is current.
        unsafe { self.raw.get_parameter_string(name) }
    }

    /// `glGetIntegerv`, for a limit of one number, such as `MAX_TEXTURE_SIZE`.
    pub fn limit(&self, name: u32) -> u32 {
        // No query answers with more than a matrix, so a wrong name cannot overrun this.
        let mut numbers = [0; 16];
        // SAFETY: the context is current, and the answer has room.
        unsafe { self.raw.get_parameter_i32_slice(name, &mut numbers) };
        numbers[0] as u32
    }

    /// `glGetError`. A call that OpenGL dislikes does nothing and only raises a flag, so ask.
    pub fn check(&self) -> Result<()> {
        // SAFETY: the context is current.
        let flag = match unsafe { self.raw.get_error() } {
            glow::NO_ERROR => return Ok(()),
            glow::INVALID_ENUM => "GL_INVALID_ENUM",
            glow::INVALID_VALUE => "GL_INVALID_VALUE",
            glow::INVALID_OPERATION => "GL_INVALID_OPERATION",
            glow::INVALID_FRAMEBUFFER_OPERATION => "GL_INVALID_FRAMEBUFFER_OPERATION",
            glow::OUT_OF_MEMORY => "GL_OUT_OF_MEMORY",
            _ => "an unknown error",
        };
        Err(Error::Refused(format!("the driver refused a call with {flag}")))
    }

    /// `glFlush`: has the GPU start on all that it was told, without waiting for it.
    pub fn flush(&self) {
        // SAFETY: the context is current.
        unsafe { self.raw.flush() }
    }

    /// `glFinish`: waits until the GPU has done all that it was told.
    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.raw.finish() }
    }
}
