//! Times a command puzzle by puzzle, over a pipe to one process, and compares it with a peer.
//!
//! ```text
//! cargo bench --bench latency -- 'target/release/coverset solve - --json --jobs 1' puzzles.jsonl
//! ```
//!
//! A command must answer each line with one line. Lines that begin with `#` are left out. A peer that needs to
//! warm up may time itself, and answer `seconds=1.23`.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::Parser;
use itertools::Itertools;

/// A puzzle is slow if either command takes more milliseconds than this.
const SLOW: f64 = 50.0;

#[derive(Parser)]
struct Arguments {
    /// The command line, which runs in `sh`
    command: String,
    /// A peer's command line. It gets each puzzle after ours
    #[arg(long)]
    peer: Option<String>,
    /// `cargo bench` passes this
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    fn start(command: &str) -> anyhow::Result<Self> {
        let mut child =
            Command::new("sh").args(["-c", command]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().context("no pipe from the command")?);
        Ok(Self { child, output })
    }

    fn milliseconds(&mut self, puzzle: &str) -> anyhow::Result<f64> {
        let (start, mut answer) = (Instant::now(), String::new());
        self.child
            .stdin
            .as_mut()
            .context("no pipe to the command")?
            .write_all(format!("{puzzle}\n").as_bytes())?;
        ensure!(self.output.read_line(&mut answer)? > 0, "a command ended early");
        let own = answer.trim().strip_prefix("seconds=").and_then(|seconds| seconds.parse().ok());
        Ok(own.unwrap_or(start.elapsed().as_secs_f64()) * 1e3)
    }
}

/// Prints how we do on the slow puzzles and on the others, given our times and the peer's.
fn compare(ours: &[f64], theirs: &[f64]) {
    for (label, is_slow) in [("slow", true), ("quick", false)] {
        let pairs = ours.iter().zip(theirs).filter(|(ours, theirs)| (ours.max(**theirs) > SLOW) == is_slow);
        let ratios = pairs.map(|(ours, theirs)| theirs / ours).collect_vec();
        let Some(worst) = ratios.iter().copied().reduce(f64::min) else { continue };
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        let behind = ratios.iter().filter(|&&ratio| ratio < 0.5).count();
        println!(
            "  {} {label}: {mean:.2} times the peer's speed by the geometric mean, {worst:.2} at worst, {behind} below half",
            ratios.len()
        );
    }
}

fn main() -> anyhow::Result<()> {
    let Arguments { command, peer, files, .. } = Arguments::parse();
    for file in &files {
        let text =
            std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        let (mut ours, mut peer) =
            (Process::start(&command)?, peer.as_deref().map(Process::start).transpose()?);
        let (mut times, mut peer_times) = (Vec::new(), Vec::new());
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            times.push(ours.milliseconds(line)?);
            peer_times.extend(peer.as_mut().map(|peer| peer.milliseconds(line)).transpose()?);
        }
        peer.into_iter().chain([ours]).try_for_each(|mut process| process.child.wait().map(drop))?;
        ensure!(!times.is_empty(), "{} holds no puzzle", file.display());
        let sorted = times.iter().copied().sorted_by(f64::total_cmp).collect_vec();
        let [median, ninth, slowest] = [50, 90, 100].map(|share| sorted[(sorted.len() - 1) * share / 100]);
        println!(
            "{}: median {median:.1} ms, 90% within {ninth:.1} ms, slowest {slowest:.1} ms",
            file.display()
        );
        compare(&times, &peer_times);
    }
    Ok(())
}
