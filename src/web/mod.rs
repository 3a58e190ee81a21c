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
    /// The vectors that the search may use.
    pub simd: crate::api::Simd,
    /// For a thread that answers.
    pub stack_bytes: usize,
}
