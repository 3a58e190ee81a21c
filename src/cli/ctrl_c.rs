//! Ctrl-C stops the work but lets it report. A second one ends the process at once.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_PRESSED: AtomicBool = AtomicBool::new(false);

/// Starts to listen, unless the signal is ignored, as it is for a job in the background.
pub fn listen() {
    _ = ctrlc::try_set_handler(|| {
        if IS_PRESSED.swap(true, Ordering::Relaxed) {
            end_process();
        }
    });
}

pub fn is_pressed() -> bool {
    IS_PRESSED.load(Ordering::Relaxed)
}

/// Dies of the signal, so that a shell's loop around the command stops too.
pub fn end_process() -> ! {
    _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    std::process::exit(130)
}
