//! Weighted counts. Give each digit a score, such as 1 for a high digit and 0 for a low one. Every full house has
//! the same total score, so adding and subtracting houses leaves two sets of cells whose scores differ by a known
//! amount. With as many houses on each side, that is set equivalence. Each clue in those cells scores at least and at
//! most what its fillings do, and a candidate that puts the amount beyond those bounds is false.

use coverset_engine::Digit;
use rustc_hash::FxHashMap;

use super::cuts::Cut;
use super::program::Program;
use super::{FAMILY, MOST_OPEN_CELLS, offer_bounds};
use crate::clues::classes::classes;
use crate::clues::pieces::Piece;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "weighted-count",
        "Weighted Count",
        6.45,
        "Houses added and subtracted leave a number of some digits that the clues cannot make with a candidate.",
    ),
    find,
    describe: no_notation,
};

/// The warm start: per list of scores, solutions of earlier positions' linear programs.
#[derive(Default)]
struct Solutions(FxHashMap<Vec<i64>, Vec<Vec<f64>>>);

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    if position.layout().constraints().is_empty() || position.open_cells().count() > MOST_OPEN_CELLS {
        return Ok(());
    }
    let pieces = Piece::all(view)?;
    for scores in scorings(position).into_iter().filter(|_| !pieces.is_empty()) {
        view.interrupt.check()?;
        let score = |digit: Digit| {
            scores.get(digit.index()).copied().unwrap_or_else(|| position.board().value(digit))
        };
        let cuts = pieces.iter().map(|piece| Cut::of_piece(position, piece, score)).collect_vec();
        let Some(program) =
            Program::new(position, scores.clone()).filter(|_| cuts.iter().any(|own| !own.is_empty()))
        else {
            continue;
        };
        let program = program.with_clues(&cuts);
        view.with_warm_start(|Solutions(all)| {
            offer_bounds(view, findings, program, all.entry(scores).or_default(), usize::MAX)
        })?;
        if !findings.is_empty() && !findings.is_exhaustive() {
            break;
        }
    }
    Ok(())
}

/// The scores that are tried, the plainest first: values, then classes of digits, then how far a digit is above some
/// value.
fn scorings(position: &Position) -> Vec<Vec<i64>> {
    let (board, all) = (position.board(), position.board().digits());
    let values = all.iter().map(|digit| board.value(digit)).collect_vec();
    if values.iter().any(|value| value.abs() > 1000) {
        return Vec::new();
    }
    let with = |test: &dyn Fn(i64) -> bool| {
        all.iter().filter(|&digit| test(board.value(digit))).collect::<DigitSet>()
    };
    let pairs = position.constraints().filter(|one| one.1.is_pair()).map(|one| one.0).collect_vec();
    let thresholds = values.iter().map(|&least| with(&|value| value >= least));
    let classes = classes(position, &pairs)
        .into_iter()
        .chain(thresholds)
        .chain([with(&|value| value % 2 != 0)])
        .chain(all.iter().map(DigitSet::of));
    // A class and its complement say the same, and the smaller is easier to count.
    let smaller =
        classes.map(|class| std::cmp::min_by_key(class, all - class, |class| (class.len(), *class)));
    let counts = smaller
        .filter(|class| !class.is_empty())
        .unique()
        .map(|class| all.iter().map(|digit| i64::from(class.contains(digit))).collect());
    let excesses = values
        .iter()
        .sorted_unstable()
        .skip(1)
        .map(|&floor| values.iter().map(|value| (value - floor).max(0)).collect_vec());
    [Vec::new()]
        .into_iter()
        .chain(counts)
        .chain(excesses.filter(|scores| scores.iter().any(|&score| score > 1)))
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn whispers(variant: &str, lines: &[&str]) -> Case {
        let lines: Vec<_> =
            lines.iter().map(|cells| format!("{{ kind = 'whisper', cells = '{cells}' }}")).collect();
        Case::new("whisper")
            .extending(variant)
            .with(&format!("clues = [{}]", lines.join(", ")))
            .after("whole-clue")
    }

    /// Each has one low digit and one high.
    const ACROSS: [&str; 7] = ["r34c1", "r34c2", "r34c3", "r34c4", "r34c5", "r34c6", "r34c7"];

    #[test]
    fn seven_whispers_leave_two_rows_one_more_low_digit() {
        whispers("classic", &ACROSS).marks("r3c8:1234").removes("weighted-count", "-1234 r34c9,r4c8");
    }

    #[test]
    fn a_row_and_a_diagonal_are_counted_alike() {
        let lines = ["r1c2 r2c2", "r1c3 r3c3", "r1c4 r4c4", "r1c5 r5c5", "r1c6 r6c6", "r1c7 r7c7"];
        whispers("diagonal", &lines).marks("r1c1:1234").removes("weighted-count", "-1234 r1c89,r8c8,r9c9");
    }

    #[test]
    fn two_whispers_leave_room() {
        whispers("classic", &ACROSS[..2]).finds_nothing("weighted-count");
        Case::example("classic").finds_nothing("weighted-count");
    }
}
