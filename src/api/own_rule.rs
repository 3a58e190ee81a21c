//! A user's own technique, and how it becomes a rule of the engine.

use std::cell::RefCell;
use std::sync::Arc;

use coverset_engine::check::{Rejection, check_sketch};
use coverset_engine::solve::{self, Findings, RuleInfo, Tier, View};
use coverset_engine::{
    self as engine, Interrupted, Item, JoinText, Outcome, Premises, Proof, Reasoning, notation, text,
};
use coverset_rules::workbench::sets_text;
use itertools::Itertools;

use super::plain::{Candidate, Cell};

/// A technique of your own, for [`Solver::rule`](crate::Solver::rule).
///
/// It names the truths that give each conclusion, and the checker verifies that before the step is taken.
/// So it cannot make a solve wrong: one bad deduction ends it as [`Status::Error`](crate::Status::Error), with
/// the code `check-failed`.
///
/// ```
/// use coverset::{Deduction, Position, Puzzle, Rule, Solver, Status};
///
/// struct LastPlace;
///
/// impl Rule for LastPlace {
///     fn name(&self) -> &'static str {
///         "Last Place"
///     }
///
///     fn weight(&self) -> f64 {
///         0.5
///     }
///
///     fn find(&self, position: &Position) -> Vec<Deduction> {
///         let mut found = Vec::new();
///         for house in position.houses().filter(|house| house.is_full) {
///             for digit in position.digits() {
///                 let places = house.cells.iter().filter(|&&cell| position.marks(cell).contains(&digit));
///                 if let [cell] = places.collect::<Vec<_>>()[..] {
///                     found.push(Deduction::from_truths(format!("{digit}{}", house.name)).place(cell.with(digit)));
///                 }
///             }
///         }
///         found
///     }
/// }
///
/// let solve = Solver::new().rule(LastPlace).solve(&Puzzle::parse("12.4 ...2 .... 43.1")?);
/// assert_eq!(solve.status, Status::Solved);
/// assert_eq!((&*solve.steps[0].rule, &*solve.steps[0].text), ("last-place", "1 truth {3r1} => r1c3=3"));
/// # Ok::<(), coverset::Error>(())
/// ```
pub trait Rule: Send + Sync {
    /// Its name for people. In small letters and with hyphens, that is its id.
    fn name(&self) -> &'static str;

    /// One sentence on what it finds, for the first level of a hint.
    fn summary(&self) -> &'static str {
        "Some truths leave no other way."
    }

    /// How hard it is beside the other rules: a single weighs 1 to 1.5, an X-Wing 3.3 and a chain 6.
    fn weight(&self) -> f64;

    /// What it sees in a position, which may have any number of solutions. The deduction with the fewest
    /// truths is taken.
    fn find(&self, position: &Position) -> Vec<Deduction>;
}

/// A puzzle at one moment of its solving, as a [`Rule`] sees it.
pub struct Position<'a>(&'a engine::Position);

/// Cells that all differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct House {
    /// As the names of sets spell it: `5` and `r1` make `5r1`.
    pub name: String,
    /// Such as `row`, `box`, `diagonal` or `cage`.
    pub kind: String,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// Whether it holds every digit, so that each digit in it is a truth.
    pub is_full: bool,
}

/// Conclusions with the sets that prove them, written as for [`Logic`](crate::Logic).
#[derive(Clone, Debug, Default)]
pub struct Deduction {
    truths: String,
    links: Option<String>,
    place: Vec<Candidate>,
    eliminate: Vec<Candidate>,
}

impl Position<'_> {
    /// The values of the digits.
    pub fn digits(&self) -> impl Iterator<Item = i64> {
        self.0.board().digits().iter().map(|digit| self.0.board().value(digit))
    }

    /// Every cell in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.board().cells().map(|cell| Cell::of(self.0.board(), cell))
    }

    /// Every house, with the hidden ones that steps have found.
    pub fn houses(&self) -> impl Iterator<Item = House> {
        let layout = self.0.layout();
        layout.houses().map(|(id, house)| House {
            name: house.name.replace(char::is_whitespace, "_"),
            kind: house.kind.clone(),
            cells: house.cells.iter().map(|&cell| Cell::of(layout.board(), cell)).collect(),
            is_full: layout.is_full(id),
        })
    }

    /// The digit that a cell holds, if it is filled.
    pub fn digit(&self, cell: Cell) -> Option<i64> {
        Some(self.0.board().value(self.0.digit(self.find(cell)?)?))
    }

    /// The candidates of a cell, or none if it is filled.
    pub fn marks(&self, cell: Cell) -> Vec<i64> {
        let digits = self.find(cell).into_iter().flat_map(|cell| self.0.marks(cell).iter());
        digits.map(|digit| self.0.board().value(digit)).collect()
    }

    /// Whether a house or a pair makes two cells differ.
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        self.find(a).zip(self.find(b)).is_some_and(|(a, b)| self.0.layout().sees(a, b))
    }

    fn find(&self, cell: Cell) -> Option<engine::Cell> {
        self.0.board().cell_at(cell.row, cell.column)
    }
}

impl Deduction {
    /// It is proved by trying every way to meet these truths, under the cages and clues that they fill.
    pub fn from_truths(truths: impl Into<String>) -> Self {
        Self { truths: truths.into(), ..Self::default() }
    }

    /// Proves it by counting these links instead, as large subsets and fish must.
    #[must_use]
    pub fn links(self, links: impl Into<String>) -> Self {
        Self { links: Some(links.into()), ..self }
    }

    /// Concludes that a candidate is true.
    #[must_use]
    pub fn place(mut self, candidate: Candidate) -> Self {
        self.place.push(candidate);
        self
    }

    /// Concludes that a candidate is false.
    #[must_use]
    pub fn eliminate(mut self, candidate: Candidate) -> Self {
        self.eliminate.push(candidate);
        self
    }

    fn resolve(&self, position: &engine::Position) -> Result<(Outcome, Reasoning), String> {
        let sets =
            |names: &str| notation::parse_sets(position.layout(), names).map_err(|error| error.to_string());
        let [place, eliminate] =
            [&self.place, &self.eliminate].map(|list| Candidate::find_all(list, position.board()));
        let outcome =
            Outcome { place: place?.into_iter().unique().collect(), ..Outcome::eliminating(eliminate?) };
        let truths = sets(&self.truths)?;
        if let Some(links) = &self.links {
            return Ok((outcome, Reasoning::counting(truths, sets(links)?)));
        }
        let is_met =
            |&cell: &engine::Cell| !position.is_open(cell) || truths.contains(&engine::Set::Cell(cell));
        let filled = position.constraints().filter(|(_, one)| {
            one.cells.iter().all(is_met) && one.cells.iter().any(|&cell| position.is_open(cell))
        });
        let constraints = filled.map(|(id, _)| id).collect_vec();
        let reasoning = Reasoning::new(Proof::Enumeration(Premises {
            truths: truths.clone(),
            constraints: constraints.clone(),
        }));
        Ok((
            outcome,
            reasoning
                .roles("base", truths.into_iter().map(Item::Set))
                .roles("cage", constraints.into_iter().map(Item::Constraint)),
        ))
    }
}

thread_local! {
    /// Why a user's rule ended the work on this thread. The engine lets a rule say only that it ends.
    static REJECTION: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub(super) fn take_rejection() -> Option<String> {
    REJECTION.take()
}

struct Adopted<R> {
    rule: R,
    id: String,
}

pub(super) fn adopt(rule: impl Rule + 'static) -> solve::RuleRef {
    let id = rule.name().to_lowercase().split_whitespace().join("-");
    solve::RuleRef::Shared(Arc::new(Adopted { rule, id }))
}

impl<R: Rule> solve::Rule for Adopted<R> {
    fn info(&self) -> RuleInfo<'_> {
        let Self { rule, id } = self;
        let (name, summary, weight) = (rule.name(), rule.summary(), rule.weight());
        RuleInfo { id, family: "own", name, summary, tier: Tier::Pattern, weight }
    }

    fn find(&self, view: &View, findings: &mut Findings) -> Result<(), Interrupted> {
        for deduction in self.rule.find(&Position(view.position)) {
            let reject = |cause: String| {
                REJECTION.set(Some(format!(
                    "a step of {} from `{}` fails the check: {cause}",
                    self.rule.name(),
                    deduction.truths
                )));
                Interrupted
            };
            let (outcome, reasoning) = deduction.resolve(view.position).map_err(reject)?;
            match check_sketch(view.position, &outcome, &reasoning.proof, view.interrupt) {
                Ok(()) => findings.offer(
                    reasoning.roles.iter().filter(|(role, _)| *role == "base").count(),
                    outcome,
                    |_| reasoning,
                ),
                Err(Rejection::NoConclusion) => {}
                Err(Rejection::Interrupted(_)) => return Err(Interrupted),
                Err(rejection) => return Err(reject(rejection.to_string())),
            }
        }
        Ok(())
    }

    fn describe(&self, step: &engine::Step, position: &engine::Position) -> Option<engine::Text> {
        let side = |(role, noun)| {
            let sets = step.sets(role).cloned().collect_vec();
            (!sets.is_empty())
                .then(|| text!("{} {{{}}}", notation::counted(sets.len(), noun), sets_text(position, &sets)))
        };
        Some([("base", "truth"), ("cover", "link")].into_iter().filter_map(side).joined(" in "))
    }
}
