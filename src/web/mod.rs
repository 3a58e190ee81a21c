//! The workbench: a page, and a server on loopback that answers its questions and keeps no state.

mod answers;
mod guard;
mod messages;
mod server;

use std::time::Duration;

use coverset_engine::search::Simd;
pub use server::serve;

#[derive(Clone, Copy)]
pub struct Settings {
    pub port: u16,
    /// For one question.
    pub timeout: Duration,
    pub simd: Simd,
    /// For a thread that answers.
    pub stack_bytes: usize,
}
