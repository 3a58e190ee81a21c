//! The workbench: a page, and a server on loopback that answers its questions and keeps no state.

mod guard;
mod server;

use std::time::Duration;

pub use server::serve;

#[derive(Clone, Copy)]
pub struct Settings {
    pub port: u16,
    /// For one question.
    pub timeout: Duration,
    /// Whether the search keeps to portable code.
    pub is_portable: bool,
    /// For a thread that answers.
    pub stack_bytes: usize,
}
