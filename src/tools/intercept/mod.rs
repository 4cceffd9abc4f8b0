//! Stands between OpenGL's functions and their callers, as apitrace and RenderDoc do.
//!
//! [`load`] hands out a wrapper in place of each of the driver's functions. While an [`Observer`]
//! is set, every call goes through it, whether it came from the thin layer or from raw glow.

#![allow(unsafe_code)]

mod call;
mod trace;

use std::cell::Cell;
use std::ffi::{CStr, CString, c_void};
use std::mem::transmute;
use std::ptr::null;
use std::rc::Rc;

pub use call::{Argument, Call};
use call::{Function, Word};
pub use trace::Trace;

use crate::gl::classic::Loader;
use crate::gl::{Gl, Profile};

pub trait Observer {
    /// Answers a call. `forward` makes it on the driver, as often as is wanted. The calls that
    /// this function makes itself are not observed. It must not panic.
    fn call(&self, call: &Call, forward: &dyn Fn() -> Argument) -> Argument;
}

thread_local! {
    /// The driver's functions for this thread's context, in the order of `FUNCTIONS`.
    static DRIVER: [Cell<*const c_void>; COUNT] = const { [const { Cell::new(null()) }; COUNT] };
    static OBSERVER: Cell<Option<Rc<dyn Observer>>> = const { Cell::new(None) };
}

/// Runs `work` with this observer, or with none, and then puts the earlier one back.
pub fn observing<T>(observer: Option<Rc<dyn Observer>>, work: impl FnOnce() -> T) -> T {
    let earlier = OBSERVER.replace(observer);
    let outcome = work();
    OBSERVER.set(earlier);
    outcome
}

/// [`Gl::load`], through the wrappers. It has the calls of OpenGL 1.x on every profile: where the
/// driver lacks them they do nothing, and it is for an observer to stand in.
///
/// # Safety
///
/// As for [`Gl::load`].
pub unsafe fn load(loader: Loader) -> Gl {
    let look_up = |function: &Function| {
        let real = CString::new(function.name).map_or(null(), |name| loader(&name));
        // Some of Windows's drivers answer 1, 2, 3 or -1 for a function that they lack.
        if (8..usize::MAX).contains(&real.addr()) { real } else { null() }
    };
    let fill = |is_core: bool, is_there: bool| {
        for (index, function) in FUNCTIONS.iter().enumerate().filter(|(_, f)| f.is_core == is_core)
        {
            DRIVER.with(|driver| {
                driver[index].set(if is_there { look_up(function) } else { null() })
            });
        }
    };
    fill(true, true);
    // A system's loader may answer for any name, so only the profile tells whether these exist.
    let has_classic = |profile| {
        fill(false, profile == Profile::Compatibility);
        true
    };
    let wrapped = |name: &CStr| {
        let Some(index) = name.to_str().ok().and_then(index_of) else { return loader(name) };
        let is_classic = !FUNCTIONS[index].is_core || name == c"glPointSize";
        let is_lacking = !is_classic && DRIVER.with(|driver| driver[index].get().is_null());
        if is_lacking { null() } else { FUNCTIONS[index].wrapper }
    };
    // SAFETY: the caller's promise holds for the wrappers, which have the driver's signatures.
    unsafe { Gl::load_classic_if(has_classic, &wrapped) }
}

/// The address to call for a function that glow lacks.
pub fn address(name: &str) -> Option<*const c_void> {
    index_of(name).map(|index| FUNCTIONS[index].wrapper)
}

fn index_of(name: &str) -> Option<usize> {
    FUNCTIONS.binary_search_by_key(&name, |function| function.name).ok()
}

/// What every wrapper does. `invoke` calls the function at an address with the same arguments.
fn dispatch(
    index: usize,
    arguments: &[Argument],
    invoke: &dyn Fn(*const c_void) -> Argument,
) -> Argument {
    let real = DRIVER.with(|driver| driver[index].get());
    let forward = || if real.is_null() { Argument::Integer(0) } else { invoke(real) };
    // An object may be dropped while its thread ends, when the observer is gone already.
    let Ok(Some(observer)) = OBSERVER.try_with(Cell::take) else { return forward() };
    // SAFETY: these are the arguments that the function was called with.
    let result = observer.call(&unsafe { Call::new(&FUNCTIONS[index], arguments) }, &forward);
    OBSERVER.set(Some(observer));
    result
}

/// A wrapper for each number of arguments. Each `INDEX` makes a function with its own address.
macro_rules! wrappers {
    ($($name:ident($($argument:ident: $ty:ident)*))*) => {$(
        extern "system" fn $name<const INDEX: usize, R: Word, $($ty: Word),*>($($argument: $ty),*) -> R {
            R::from_argument(dispatch(INDEX, &[$($argument.argument()),*], &|real| {
                // SAFETY: the registry gives the wrapper the signature of the driver's function.
                let real = unsafe { transmute::<*const c_void, extern "system" fn($($ty),*) -> R>(real) };
                real($($argument),*).argument()
            }))
        }
    )*};
}

wrappers! {
    wrap0()
    wrap1(a:A)
    wrap2(a:A b:B)
    wrap3(a:A b:B c:C)
    wrap4(a:A b:B c:C d:D)
    wrap5(a:A b:B c:C d:D e:E)
    wrap6(a:A b:B c:C d:D e:E f:F)
    wrap7(a:A b:B c:C d:D e:E f:F g:G)
    wrap8(a:A b:B c:C d:D e:E f:F g:G h:H)
    wrap9(a:A b:B c:C d:D e:E f:F g:G h:H i:I)
    wrap10(a:A b:B c:C d:D e:E f:F g:G h:H i:I j:J)
    wrap11(a:A b:B c:C d:D e:E f:F g:G h:H i:I j:J k:K)
    wrap12(a:A b:B c:C d:D e:E f:F g:G h:H i:I j:J k:K l:L)
    wrap15(a:A b:B c:C d:D e:E f:F g:G h:H i:I j:J k:K l:L m:M n:N o:O)
}

include!(concat!(env!("OUT_DIR"), "/functions.rs"));
