//! How a supposition fails, in a solver's words: its length and its text, both read off its proof.

use coverset_engine::model::Condition;
use coverset_engine::propagate::Marks;
use coverset_engine::{ConstraintId, Hypothesis, Inference};

use super::words;
use crate::technique::*;

/// The number of ends that a reader follows a refutation to.
pub(super) fn ends(proof: &Proof) -> usize {
    proof.parts().filter(|part| matches!(part, Proof::Enumeration(_))).count()
}

/// Its cases, and the cells that its inferences narrow. What a digit directly excludes through a pair is seen
/// with that digit, and counts only if it leaves a single.
pub(super) fn length(position: &Position, hypothesis: &Hypothesis, proof: &Proof) -> usize {
    fn from(position: &Position, mut marks: Marks, proof: &Proof) -> usize {
        let (layout, (inferences, end)) = (position.layout(), proof.opening());
        let mut length = 0;
        for inference in inferences {
            marks.draw(layout, inference);
            length += match inference {
                Inference::Single { .. } => 1,
                Inference::Narrowing { constraint, removed, .. } => {
                    let is_direct = |&cell: &Cell| {
                        let other = layout.pair_end(*constraint, cell).map(|end| end.0);
                        !marks.is_chosen(cell) && other.is_some_and(|other| marks.is_chosen(other))
                    };
                    removed.iter().map(|one| one.cell).dedup().filter(|cell| !is_direct(cell)).count()
                }
            };
        }
        let Proof::Split { cases, .. } = end else { return length };
        let case =
            |(option, proof): &(_, Proof)| Some(1 + from(position, marks.supposing(layout, *option)?, proof));
        length + cases.iter().filter_map(case).sum::<usize>()
    }
    Marks::new(position).under(position.layout(), hypothesis).map_or(0, |marks| from(position, marks, proof))
}

/// Words refutations in one position.
pub(super) struct Speaker<'a> {
    pub position: &'a Position,
    /// The constraints that the step has named already. Any other is named where it is used.
    pub subject: &'a [ConstraintId],
    /// Whether those are one clue, which can be called "it".
    pub is_one_clue: bool,
}

impl Speaker<'_> {
    /// `r1c7=9 → no digit for r3c7`. Cases follow in brackets.
    pub fn failure(&self, hypothesis: &Hypothesis, proof: &Proof) -> Text {
        let marks = Marks::new(self.position).under(self.position.layout(), hypothesis);
        let twins = hypothesis.holds.first().and_then(|&supposed| self.twin_neighbours(supposed, proof));
        twins.or_else(|| Some(self.chain(marks?, proof))).unwrap_or_default()
    }

    /// `both its neighbours are 9`, if `supposed` fails because its two partners would need one digit.
    fn twin_neighbours(&self, supposed: Candidate, proof: &Proof) -> Option<Text> {
        let (position, layout) = (self.position, self.position.layout());
        let [first, second] = layout
            .pair_exclusions(supposed)
            .map(|(cell, _)| cell)
            .sorted_unstable()
            .dedup()
            .collect_array()?;
        let forced = |cell: Cell| (position.candidates(cell) - layout.excluded_in(supposed, cell)).single();
        let digit = forced(first).filter(|&digit| self.is_one_clue && forced(second) == Some(digit))?;
        let is_own = proof.premises().constraints.iter().all(|id| self.subject.contains(id));
        (is_own && layout.share_house(first, second))
            .then(|| text!("both its neighbours are {}", layout.board().name_of(first.with(digit))))
    }

    fn chain(&self, mut marks: Marks, proof: &Proof) -> Text {
        let (layout, (inferences, end)) = (self.position.layout(), proof.opening());
        let mut links = Vec::new();
        for inference in inferences {
            links.push(self.inference(&marks, inference));
            marks.draw(layout, inference);
        }
        let end = match end {
            Proof::Split { truth, cases, .. } => {
                let failure = |(option, proof): &(_, Proof)| {
                    Some((*option, self.chain(marks.supposing(layout, *option)?, proof)))
                };
                let failures = cases.iter().filter_map(failure).collect_vec();
                let branches = failures.iter().map(|(_, failure)| failure).unique().map(|failure| {
                    let alike =
                        failures.iter().filter(|one| one.1 == *failure).map(|one| one.0).collect_vec();
                    text!("{} (→ {})", words::suppositions(layout.board(), &alike).joined(" or "), failure)
                });
                match truth {
                    Set::Cell(_) => branches.joined(" or "),
                    _ => text!("{} needs {}", self.owner(truth), branches.joined(" or ")),
                }
            }
            clash => self.clash(clash),
        };
        links.into_iter().filter(|link| !link.is_empty()).chain([end]).joined(" → ")
    }

    /// `r1c12 are {13}`, with its clue if that is new. Emptying a cell is left to the clash.
    fn inference(&self, marks: &Marks, inference: &Inference) -> Text {
        let board = self.position.board();
        let (constraint, pairs, removed) = match inference {
            Inference::Single { truth: Set::Cell(_), candidate } => {
                return notation::placement(board, *candidate);
            }
            Inference::Single { truth, candidate } => {
                return text!(
                    "{} (last place in {})",
                    notation::placement(board, *candidate),
                    self.owner(truth)
                );
            }
            Inference::Narrowing { constraint, pairs, removed } => (constraint, pairs, removed),
        };
        let left = removed.chunk_by(|a, b| a.cell == b.cell).map(|alike| {
            (alike[0].cell, marks.digits(alike[0].cell) - alike.iter().map(|one| one.digit).collect())
        });
        let others = [constraint].into_iter().chain(pairs).filter(|id| !self.subject.contains(id));
        let others =
            others.map(|&id| Text::from(id)).unique_by(|name| name.render(self.position)).joined(", ");
        let left = left.filter(|(_, kept)| !kept.is_empty() || !others.is_empty()).collect_vec();
        let clauses = left.chunk_by(|a, b| a.1 == b.1 && a.1.len() > 1).map(|alike| {
            match (alike[0], alike[0].1.single()) {
                ((cell, _), Some(digit)) => notation::placement(board, cell.with(digit)),
                ((cell, DigitSet::EMPTY), _) => text!("{} has nothing that fits", cell),
                ((_, kept), _) => {
                    let verb = if alike.len() == 1 { "is" } else { "are" };
                    text!(
                        "{} {} {}",
                        Text::cells(alike.iter().map(|one| one.0)),
                        verb,
                        words::digits(board, alike[0].0, kept)
                    )
                }
            }
        });
        clauses.joined(", ") + (!others.is_empty()).then(|| text!(" ({})", others))
    }

    /// The house or the cells in which a truth lies.
    fn owner(&self, truth: &Set) -> Text {
        match truth {
            Set::House(id, _) if self.position.layout().is_full(*id) => words::house(self.position, *id),
            _ => Text::cells(self.position.live(truth).map(|member| member.cell)),
        }
    }

    fn clash(&self, clash: &Proof) -> Text {
        let (position, board, premises) = (self.position, self.position.board(), clash.premises());
        let Some(&id) = premises.constraints.first() else {
            return match the(premises.truths.iter()) {
                Set::Cell(cell) => {
                    text!("no {} for {}", if board.is_drawn(*cell) { "digit" } else { "value" }, cell)
                }
                truth => {
                    let digits = board.names_of(position.live(truth));
                    text!("no place for {} in {}", digits, self.owner(truth))
                }
            };
        };
        let (constraint, is_named) = (position.constraint(id), self.subject.contains(&id));
        let name = if is_named && self.is_one_clue { "it".into() } else { words::clue(position, id) };
        match (&constraint.condition, &constraint.cells[..]) {
            (Condition::Pair(_), &[a, b]) => {
                text!("{} has no partner in {}", a, b) + (!is_named).then(|| text!(" ({})", id))
            }
            (Condition::Sum(_), _) => text!("{} cannot add up", name),
            (Condition::Connected(connection), _) => {
                text!("{} are cut apart", words::members(board, connection))
            }
            _ => text!("{} cannot be completed", name),
        }
    }
}
