//! Making puzzles.

use std::ops::RangeInclusive;

use coverset_engine::notation::counted;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::answer::Nothing;
use super::rules::Usual;
use super::{Answer, Control, Document, Error, Question, Rules, Session, Status};
use crate::generate::{Band, Failure, Givens, Made, Order, Plan, Seen, Symmetry, Target, no_place};

/// Makes a puzzle with exactly one solution. It keeps the session's own givens and clues. The same request
/// gives the same puzzles on any machine.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Generate {
    /// Chooses the sequence of puzzles.
    pub seed: u64,
    /// How the clues are arranged.
    pub symmetry: Symmetry,
    /// The rating to have. A target that cannot be met is sought until the work is stopped.
    #[serde(deserialize_with = "range_or_band")]
    #[schemars(with = "Option<Ratings>")]
    pub rating: Option<RangeInclusive<f64>>,
    /// A rule or family that solving must use, because the simpler ones get stuck.
    pub needs: Option<String>,
    /// How many digits the grid may show.
    pub givens: Option<RangeInclusive<usize>>,
    /// The cells that show them: a list, or a grid with `.` for each other cell.
    pub mask: Option<String>,
    /// Finishes a draft with more clues of these kinds. It then gets no more givens, unless `givens` or `mask` allows them.
    pub add: Vec<String>,
    /// Covers as much of the grid with fog as leaves no guess. A puzzle's own fog is made fair in any case.
    pub fog: bool,
    /// The rules that `rating` and `needs` are judged by. Without those, they must finish the puzzle. If nothing is
    /// chosen, a person can finish a puzzle with clues.
    pub rules: Rules,
}

/// Ratings as a request in JSON names them.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a rating is a range, or one of easy, medium, hard, expert and extreme")]
enum Ratings {
    Range(RangeInclusive<f64>),
    Band(Band),
}

fn range_or_band<'de, D: Deserializer<'de>>(json: D) -> Result<Option<RangeInclusive<f64>>, D::Error> {
    Ok(Option::deserialize(json)?.map(|ratings| match ratings {
        Ratings::Range(range) => range,
        Ratings::Band(band) => band.range(),
    }))
}

/// A puzzle that was made, or with another status than `ok` the nearest miss.
#[derive(Clone, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Generated {
    /// Its rating, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    /// The technique that sets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub technique: Option<String>,
    /// Its document, with the seed, the solution and any rating in `meta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Document>,
    #[serde(skip)]
    pub(super) made: Option<Made>,
}

/// The puzzles of one seed. Threads may share it, and make different places at once.
pub struct Series(Plan);

/// The different puzzles among those of a series, taken in the order of their places.
pub struct Collection {
    seen: Seen,
    count: usize,
    wanted: usize,
}

impl Generate {
    /// Refuses a target that cannot be asked for, whatever the variant.
    pub fn check(&self) -> Result<(), Error> {
        self.target().map(drop)
    }

    /// Prepares to make many puzzles.
    pub fn series(&self, session: &Session) -> Result<Series, Error> {
        let Self { seed, symmetry, rating, needs, givens, add, fog, .. } = self;
        let description = format!("{symmetry:?} {rating:?} {needs:?} {add:?} {fog}");
        let counted = givens.clone().map_or(Givens::Usual, Givens::Counted);
        let givens = self.mask.as_deref().map_or(counted, Givens::Masked);
        let order = Order {
            symmetry: *symmetry,
            givens,
            target: self.target()?,
            add,
            fog: *fog,
            seed: *seed,
            description,
        };
        Ok(Series(Plan::new((*session.puzzle).clone(), order)?))
    }

    fn target(&self) -> Result<Target, Error> {
        let (mut target, profile) = (Target::default(), |usual| (*self.rules.profile(usual)).clone());
        if let Some(range) = &self.rating {
            target = target.rated(range.clone(), profile(Usual::Explainer))?;
        }
        if let Some(rule) = &self.needs {
            target = target.needing(rule, self.rules.is_chosen().then(|| profile(Usual::Default)))?;
        }
        if self.rating.is_none() && self.needs.is_none() && self.rules.is_chosen() {
            target = target.finished_by(profile(Usual::Default));
        }
        if self.mask.is_some() && (self.givens.is_some() || self.symmetry != Symmetry::default()) {
            return Err(Error::new("bad-value", "--mask already says how many givens there are, and where"));
        }
        Ok(target)
    }
}

impl Question for Generate {
    type Body = Generated;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Generated>, Error> {
        Ok(self.series(session)?.make(0, control))
    }
}

impl Series {
    /// The puzzle at a place from 0. It may repeat an earlier one.
    pub fn make(&self, place: u64, control: &Control) -> Answer<Generated> {
        let answer = |made: Option<Made>| {
            let (rating, technique) = made.as_ref().and_then(Made::rating).unzip();
            let technique = technique.map(str::to_owned);
            let puzzle = made.as_ref().map(|made| Document::new(self.0.document(made)));
            Answer { body: Generated { rating, technique, puzzle, made }, ..Answer::default() }
        };
        match self.0.make(place, control.miss_watcher(), control.interrupt()) {
            Ok(made) => answer(Some(made)),
            Err(Failure::NoGrid) => {
                answer(None).ended(Status::Contradiction, "no grid satisfies this variant".to_owned())
            }
            Err(Failure::NoRegions) => answer(None).ended(
                Status::Stuck,
                "no irregular regions were found that suit the other rules: give `regions` yourself"
                    .to_owned(),
            ),
            Err(Failure::NoPlace(kind)) => {
                let error: Error =
                    no_place(&kind, "no cells in its style were found to meet its rule").into();
                Answer::<Nothing>::from(&error).with(Generated::default())
            }
            Err(Failure::Stopped(nearest)) => {
                let remark: String = nearest.iter().map(|made| format!("; {}", made.shortcoming())).collect();
                answer(nearest.map(|made| *made)).ended(Status::Stopped, control.reason() + &remark)
            }
        }
    }
}

impl Generated {
    /// The puzzle, ready for questions.
    pub fn session(&self) -> Option<Session> {
        self.made.as_ref().map(|made| Session::new(made.puzzle.clone()))
    }

    /// Its solution, one symbol per cell in reading order.
    pub fn solution(&self) -> Option<String> {
        self.made.as_ref().map(Made::solution_line)
    }

    /// False if a clue had to stay that one solution may not need.
    pub fn is_minimal(&self) -> bool {
        self.made.as_ref().is_some_and(Made::is_minimal)
    }
}

impl Collection {
    /// An empty collection that is to have this many.
    pub fn new(wanted: usize) -> Self {
        Self { seen: Seen::default(), count: 0, wanted }
    }

    /// How many different puzzles there have been.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The next answer of the series, unless it repeats a puzzle. One that is no success ends the collection:
    /// it says how far that came, or that the variant seems to have no further puzzle.
    pub fn admit(&mut self, mut answer: Answer<Generated>) -> Option<Answer<Generated>> {
        let Some(made) = answer.body.made.as_ref().filter(|_| answer.is_success()) else {
            if answer.status == Status::Stopped && self.wanted < usize::MAX {
                answer.reason = answer
                    .reason
                    .map(|reason| format!("{} of {} made, and the next {reason}", self.count, self.wanted));
            }
            return Some(answer);
        };
        if self.seen.admit(made) {
            self.count += 1;
            return Some(answer);
        }
        let reason = || format!("this variant seems to have only {}", counted(self.count, "such puzzle"));
        self.seen.is_exhausted().then(|| Answer::<Generated>::default().ended(Status::Stuck, reason()))
    }

    /// Whether so many repeats have come that there seems to be no other puzzle.
    pub fn is_exhausted(&self) -> bool {
        self.seen.is_exhausted()
    }
}
