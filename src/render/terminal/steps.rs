//! A path as numbered lines, with runs of singles folded and a gap between moves.

use coverset_engine::reasons::Stated;
use coverset_engine::solve::{Path, Tier};
use coverset_engine::{Position, Step};
use itertools::Itertools;

use super::{printable, style};
use crate::render::wording::{technique, told};

const SINGLES_PER_LINE: usize = 10;
/// Sentences are wrapped at this many characters.
const TEXT_WIDTH: usize = 88;

/// The step numbers, the technique and its tier, and the lines of text.
struct Row(String, String, Tier, Vec<String>);

/// `starts` has the first step of each move. With `words`, even the steps that have a notation are in sentences.
pub fn steps(path: &Path, starts: &[usize], words: bool) -> String {
    let (board, mut stated) = (path.start.board(), Stated::default());
    let mut lines = |step: &Step, position: &Position| {
        if step.is_single() || !words && step.has_notation(position) {
            return step.render(position).lines().map(printable).collect_vec();
        }
        let sentences = told(step, position, &mut stated, words).into_iter();
        sentences
            .flat_map(|(depth, text)| wrapped(&text.render(position), 2 * depth.saturating_sub(1)))
            .collect()
    };
    let (texts, lit): (Vec<_>, Vec<_>) =
        path.replay(|step, position| (lines(step, position), position.lit_by(&step.outcome))).unzip();
    let numbered = (1..).zip(&path.steps).collect_vec();
    let are_folded =
        |a: &(usize, &Step), b: &(usize, &Step)| a.1.is_single() && b.1.is_single() && !path.side_by_side;
    let rows = numbered.chunk_by(are_folded).map(|run| {
        let mut row = match run {
            &[(number, step)] => {
                Row(number.to_string(), technique(step), step.rule.info().tier, texts[number - 1].clone())
            }
            _ => {
                let placements = run
                    .iter()
                    .flat_map(|(_, step)| &step.outcome.place)
                    .map(|&one| board.placement_name(one));
                let lines = placements
                    .chunks(SINGLES_PER_LINE)
                    .into_iter()
                    .map(|mut line| printable(&line.join(" ")))
                    .collect();
                Row(
                    format!("{}-{}", run[0].0, run[run.len() - 1].0),
                    "Singles".to_owned(),
                    Tier::Pattern,
                    lines,
                )
            }
        };
        let lit = run.iter().flat_map(|(number, _)| &lit[number - 1]).copied().collect_vec();
        if !lit.is_empty() {
            row.3.extend(wrapped(&format!("The fog lifts from {}.", board.cells_name(lit)), 0));
        }
        (run[0].0 - 1, row)
    });
    let rows = rows.collect_vec();
    let number_width = rows.iter().map(|(_, row)| row.0.len()).max().unwrap_or(0);
    let name_width = rows.iter().map(|(_, row)| row.1.len()).max().unwrap_or(0);
    let next_line = format!("\n{}", " ".repeat(number_width + name_width + 4));
    // Steps of one line each read well without gaps.
    let has_gaps = words || !path.start.layout().clues().is_empty();
    let line = |(first, Row(numbers, name, tier, text)): &(usize, Row)| {
        let gap = if has_gaps && *first > 0 && starts.contains(first) { "\n" } else { "" };
        let name = format!("{:name_width$}", printable(name));
        let name = if *tier == Tier::Pattern { style::accent(&name) } else { style::notable(&name) };
        format!(
            "{gap}{}  {name}  {}\n",
            style::faint(&format!("{numbers:>number_width$}")),
            text.join(&next_line)
        )
    };
    rows.iter().map(line).collect()
}

/// The lines of a summary, each wrapped.
pub fn summary<'a>(stages: impl Iterator<Item = &'a str>) -> String {
    stages.flat_map(|stage| wrapped(stage, 0)).map(|line| line + "\n").collect()
}

/// A sentence in lines, all but the first of which hang in further.
fn wrapped(sentence: &str, indent: usize) -> Vec<String> {
    let (first, further) = (" ".repeat(indent), " ".repeat(indent + 1));
    let options = textwrap::Options::new(TEXT_WIDTH).initial_indent(&first).subsequent_indent(&further);
    let options = options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(sentence), options).into_iter().map(String::from).collect()
}
