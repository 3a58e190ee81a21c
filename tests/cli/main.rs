//! The built command, driven as users and scripts drive it.

mod batches;
mod commands;
mod compatibility;
mod convert;
mod docs;
mod faults;
mod generate;
mod graph;
#[cfg(unix)]
mod hardening;
mod help;
mod logic;
mod pictures;
mod rate;
mod serve;
mod setters;
mod uniqueness;
mod verify;

use serde_json::Value;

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
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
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
