//! The `coverset` command.

/// Rules allocate many short-lived lists, which this does far faster than the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    coverset::command_line()
}
