//! The `coverset` command. Only this binary prints, opens files, or reads the clock or the environment.

mod cli;
mod generate;
mod json;
mod plain;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

/// Rules allocate many short-lived lists, which this does far faster than the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match cli::Arguments::parse().run() {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(error) => {
            terminal::complain(&format!("{error:#}"));
            ExitCode::from(cli::Exit::BadInput as u8)
        }
    }
}
