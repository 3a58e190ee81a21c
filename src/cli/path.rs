//! What `solve` and `hint` share: checking a path, and its record.

use coverset_engine::Interrupt;
use coverset_engine::check::{Rejection, check};
use coverset_engine::solve::Path;
use coverset_variants::Puzzle;

use super::options::BatchOptions;
use crate::json::{self, Record, Status};

/// How a path ended, without its steps. `done` is the status of one that got what was asked.
pub fn summary(puzzle: &Puzzle, path: &Path, done: Status, batch: &BatchOptions) -> Record {
    Record::of_path(puzzle, path, done, || batch.timeout_reason())
}

/// Runs the checker over a path, and changes its record if a proof fails or the time runs out.
pub fn check_proofs(path: &Path, record: &mut Record, interrupt: Interrupt, batch: &BatchOptions) {
    if let Some(prelude) = &path.prelude {
        check_proofs(prelude, record, interrupt, batch);
    }
    let verdicts =
        path.replay(|step, position| check(position, &step.outcome, &step.reasoning.proof, interrupt));
    match verdicts.enumerate().find_map(|(index, verdict)| Some((index, verdict.err()?))) {
        None => {}
        Some((_, Rejection::Interrupted(_))) => record.end(Status::Timeout, batch.timeout_reason()),
        Some((index, rejection)) => {
            record.reject(format!(
                "step {} ({}) fails the check: {rejection}",
                index + 1,
                path.steps[index].rule.info().id
            ));
        }
    }
}

/// Adds the steps and the puzzle, which is all that `verify` needs.
pub fn with_steps(record: Record, puzzle: &Puzzle, path: &Path) -> Record {
    let steps = |path: &Path| path.replay(json::Step::new).collect();
    let (after, side_by_side) = (path.prelude.as_deref().map(steps), path.side_by_side);
    Record { after, steps: Some(steps(path)), side_by_side, puzzle: Some(puzzle.document()), ..record }
}
