//! Leaves nothing temporary behind when the user interrupts a command.

#[cfg(unix)]
pub fn clean_up_on_signal() {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // This stays locked to the end, so that nothing more is made.
            let pending = crate::output::Cleanup::pending();
            pending.iter().rev().for_each(|(path, remove)| _ = remove(path));
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
pub fn clean_up_on_signal() {}
