//! A path as numbered lines, with runs of singles folded.

use coverset_engine::Step;
use coverset_engine::solve::{Path, Tier};
use itertools::Itertools;

use super::{printable, style};
use crate::render::wording::technique;

const SINGLES_PER_LINE: usize = 10;

/// The step numbers, the technique and its tier, and the text.
struct Row(String, String, Tier, String);

pub fn steps(path: &Path) -> String {
    let board = path.start.board();
    let is_single = |step: &Step| step.rule.info().family == "singles" && !path.side_by_side;
    let texts = path.replay(Step::render).collect_vec();
    let numbered = (1..).zip(&path.steps).collect_vec();
    let rows = numbered.chunk_by(|a, b| is_single(a.1) && is_single(b.1)).map(|run| match run {
        &[(number, step)] => {
            Row(number.to_string(), technique(step), step.rule.info().tier, texts[number - 1].clone())
        }
        _ => {
            let placements =
                run.iter().flat_map(|(_, step)| &step.outcome.place).map(|&one| board.placement_name(one));
            let lines =
                placements.chunks(SINGLES_PER_LINE).into_iter().map(|mut line| line.join(" ")).join("\n");
            Row(format!("{}-{}", run[0].0, run[run.len() - 1].0), "Singles".to_owned(), Tier::Pattern, lines)
        }
    });
    let rows = rows.collect_vec();
    let number_width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
    let name_width = rows.iter().map(|row| row.1.len()).max().unwrap_or(0);
    let next_line = format!("\n{}", " ".repeat(number_width + name_width + 4));
    let line = |Row(numbers, name, tier, text): &Row| {
        let name = format!("{name:name_width$}");
        let name = if *tier == Tier::Pattern { style::accent(&name) } else { style::notable(&name) };
        let text = text.lines().map(printable).join(&next_line);
        format!("{}  {name}  {text}\n", style::faint(&format!("{numbers:>number_width$}")))
    };
    rows.iter().map(line).collect()
}
