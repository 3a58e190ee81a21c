//! Times a command puzzle by puzzle, over a pipe to one process.
//!
//! ```text
//! cargo bench --bench latency -- 'target/release/coverset solve - --json --jobs 1' puzzles.jsonl
//! ```
//!
//! The command must answer each line with one line. Lines that begin with `#` are left out.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// The command line, which runs in `sh`
    command: String,
    /// `cargo bench` passes this
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

fn milliseconds(command: &str, file: &Path) -> anyhow::Result<Vec<f64>> {
    let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let mut child =
        Command::new("sh").args(["-c", command]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = child.stdin.take().context("no pipe to the command")?;
    let mut output = BufReader::new(child.stdout.take().context("no pipe from the command")?);
    let mut times = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let start = Instant::now();
        input.write_all(format!("{line}\n").as_bytes())?;
        ensure!(output.skip_until(b'\n')? > 0, "`{command}` ended early on {}", file.display());
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    drop(input);
    child.wait()?;
    Ok(times)
}

fn main() -> anyhow::Result<()> {
    let Arguments { command, files, .. } = Arguments::parse();
    for file in &files {
        let mut times = milliseconds(&command, file)?;
        ensure!(!times.is_empty(), "{} holds no puzzle", file.display());
        times.sort_by(f64::total_cmp);
        let [median, ninth, slowest] = [50, 90, 100].map(|share| times[(times.len() - 1) * share / 100]);
        println!(
            "{}: median {median:.1} ms, 90% within {ninth:.1} ms, slowest {slowest:.1} ms",
            file.display()
        );
    }
    Ok(())
}
