//! Threads with room for deep recursion.

use std::cell::Cell;
use std::{panic, thread};

/// glsl-lang's tree is as deep as the longest list with commas, and is dropped recursively.
/// Only the pages that get used cost anything.
const STACK: usize = 512 << 20;

thread_local! {
    static HAS_STACK: Cell<bool> = const { Cell::new(false) };
}

/// Starts a thread that can parse without starting another. While a driver is being loaded, a new
/// thread has to wait for it.
pub fn spawn_reader(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    thread::Builder::new().stack_size(STACK).spawn(|| on_large_stack(work)).map(drop)
}

/// Runs a walk of the tree. In a debug build, a deep one needs more than the main thread's stack.
pub fn with_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    if HAS_STACK.get() {
        return work();
    }
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK);
        match builder.spawn_scoped(scope, || on_large_stack(&work)) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
            Err(_) => work(),
        }
    })
}

fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    HAS_STACK.set(true);
    work()
}
