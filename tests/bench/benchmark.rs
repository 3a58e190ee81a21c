//! Times coverset beside peers on puzzle files, as whole processes taking turns, and compares the answers.
//!
//! ```text
//! cargo bench --bench benchmark -- --ours 'target/release/coverset count - --limit 2 --jobs 1' \
//!     --peer 'other-solver' puzzles.txt
//! ```
//!
//! Each command runs in `sh`, with the file on standard input and its path in `$FILE`. A peer that needs
//! to warm up may time itself, and write a line `seconds=1.23` on standard error.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::Parser;
use itertools::Itertools;
use regex_lite::Regex;
use tempfile::NamedTempFile;
use wait4::Wait4;

#[derive(Parser)]
struct Arguments {
    /// Our command line
    #[arg(long)]
    ours: String,
    /// A peer's command line; may be repeated
    #[arg(long)]
    peer: Vec<String>,
    /// Runs of each command per file. The median counts
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Finds the answer in a line of output: its first group, or else the match. The default is a full grid
    #[arg(long, value_name = "REGEX", default_value = "[0-9A-Z]{16,}")]
    answer: Regex,
    /// The percentage of the answers that must agree. With 0, only their number must
    #[arg(long, value_name = "PERCENT", default_value_t = 100.0)]
    agreement: f64,
    /// `cargo bench` passes this
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

struct Run {
    seconds: f64,
    peak_bytes: u64,
    answers: Vec<String>,
}

fn run(line: &str, file: &Path, answer: &Regex) -> anyhow::Result<Run> {
    let input = File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
    let (out, err) = (NamedTempFile::new()?, NamedTempFile::new()?);
    let mut command = Command::new("sh");
    command.args(["-c", line]).env("FILE", file).stdin(input).stdout(out.reopen()?).stderr(err.reopen()?);
    let start = Instant::now();
    let usage = command.spawn()?.wait4()?;
    let elapsed = start.elapsed().as_secs_f64();
    let [out, err] =
        [fs::read(out)?, fs::read(err)?].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    ensure!(usage.status.success(), "`{line}` failed on {}: {}\n{err}", file.display(), usage.status);
    let own = err.lines().find_map(|line| line.strip_prefix("seconds=")?.parse().ok());
    let found = out.lines().filter_map(|line| answer.captures(line));
    let answers =
        found.filter_map(|groups| Some(groups.get(1).or(groups.get(0))?.as_str().to_owned())).collect();
    Ok(Run { seconds: own.unwrap_or(elapsed), peak_bytes: usage.rusage.maxrss, answers })
}

/// The median time, with the highest peak. Every run must give the same answers.
fn summary(line: &str, mut runs: Vec<Run>) -> anyhow::Result<Run> {
    ensure!(runs.iter().map(|run| &run.answers).all_equal(), "`{line}` changes its answers from run to run");
    ensure!(!runs[0].answers.is_empty(), "`{line}` wrote nothing that matches --answer");
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let peak_bytes = runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0);
    Ok(Run { peak_bytes, ..runs.swap_remove(runs.len() / 2) })
}

fn main() -> anyhow::Result<()> {
    let Arguments { ours, peer, runs, answer, agreement, files, .. } = Arguments::parse();
    let lines = [vec![ours], peer].concat();
    let cost = |run: &Run| format!("{:.1} ms, {:.0} MB", run.seconds * 1e3, run.peak_bytes as f64 / 1e6);
    for file in &files {
        let mut all = lines.iter().map(|_| Vec::new()).collect_vec();
        for (_, (place, line)) in (0..runs).cartesian_product(lines.iter().enumerate()) {
            all[place].push(run(line, file, &answer)?);
        }
        let results: Vec<Run> =
            lines.iter().zip(all).map(|(line, runs)| summary(line, runs)).try_collect()?;
        let (ours, count) = (&results[0], results[0].answers.len());
        println!("{}: {count} answers, {}", file.display(), cost(ours));
        for (line, theirs) in lines.iter().zip(&results).skip(1) {
            ensure!(
                theirs.answers.len() == count,
                "`{line}` gave {} answers, not {count}",
                theirs.answers.len()
            );
            let differing = ours.answers.iter().zip(&theirs.answers).positions(|(a, b)| a != b).collect_vec();
            let share = 100.0 * (count - differing.len()) as f64 / count as f64;
            println!(
                "  {:.2} times the speed of `{line}` ({}), {share:.1}% agree",
                theirs.seconds / ours.seconds,
                cost(theirs)
            );
            if let Some(&first) = differing.first().filter(|_| share < agreement) {
                anyhow::bail!(
                    "answer {} is {}, but `{line}` says {}",
                    first + 1,
                    ours.answers[first],
                    theirs.answers[first]
                );
            }
        }
    }
    Ok(())
}
