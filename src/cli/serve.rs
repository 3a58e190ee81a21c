//! `coverset serve`.

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::Context;
use clap::Args;

use super::batch;
use super::options::{parse_seconds, simd};
use super::printout::{Exit, Printout};
use crate::web::{self, Settings};

#[derive(Args)]
pub struct Serve {
    /// The port on 127.0.0.1, or 0 for any free one. The browser keeps your work per port
    #[arg(long, value_name = "N", default_value_t = 8045)]
    port: u16,
    /// Give up on a question after this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_seconds)]
    timeout: Duration,
}

impl Serve {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port))
            .with_context(|| format!("cannot listen on port {} (choose another with --port)", self.port))?;
        let port = listener.local_addr()?.port();
        batch::single(Printout::text(
            format!("The workbench is at http://127.0.0.1:{port}/ until you press Ctrl-C.\n"),
            Exit::Success,
        ))?;
        let settings =
            Settings { port, timeout: self.timeout, simd: simd(), stack_bytes: crate::api::STACK_BYTES };
        web::serve(listener, settings).context("the server cannot start")?;
        Ok(Exit::Success)
    }
}
