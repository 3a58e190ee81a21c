//! The built command, driven as users and scripts drive it.

mod batches;
mod book;
mod commands;
mod compatibility;
mod conflicts;
mod convert;
#[cfg(unix)]
mod docs;
mod faults;
mod fog;
mod generate;
mod graph;
#[cfg(unix)]
mod hardening;
mod help;
mod human;
mod imports;
mod isomorphs;
mod layers;
mod links;
mod logic;
mod meanings;
mod pictures;
mod rate;
mod reasons;
#[cfg(unix)]
mod saving;
mod serve;
mod setters;
mod snapshots;
mod suggest;
mod tables;
mod uniqueness;
mod verify;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde_json::Value;

/// No test waits for the command longer than this.
const PATIENCE: Duration = Duration::from_secs(240);

/// Needs singles only.
const EASY: &str = "12.4...2....43.1";
/// Easter Monster, by JPF.
const EASTER_MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

struct Run {
    code: i32,
    out: String,
    err: String,
}

fn command(arguments: &[&str]) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_coverset"));
    command.args(arguments).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

fn run(arguments: &[&str], input: &str) -> Run {
    finish(command(arguments), input)
}

fn finish(command: std::process::Command, input: &str) -> Run {
    let output =
        assert_cmd::Command::from_std(command).timeout(PATIENCE).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

impl Run {
    fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn record(&self) -> Value {
        let mut records = self.records();
        assert_eq!(records.len(), 1, "{}{}", self.out, self.err);
        records.remove(0)
    }
}

/// The command while it runs, with its input open. It is killed when the test ends.
struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn start(arguments: &[&str]) -> Self {
        let mut child = command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (out, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || out.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// The next line of output, or none at its end.
    fn line(&self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout));
        line.ok()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn wait(child: &mut Child) -> ExitStatus {
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(10));
    }
    child.try_wait().unwrap().expect("the command should have ended")
}
