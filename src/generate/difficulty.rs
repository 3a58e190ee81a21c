//! Ratings in words.

use std::ops::RangeInclusive;

use coverset_engine::solve::Ending;
use coverset_engine::{Interrupt, Setup};
use coverset_rules::profiles;
use coverset_variants::Puzzle;
use itertools::Itertools;

use super::target::solver;

/// A named range of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Band {
    /// 1.0 to 2.3: singles
    Easy,
    /// 2.4 to 3.9: intersections and subsets
    Medium,
    /// 4.0 to 6.4: wings and uniqueness
    Hard,
    /// 6.5 to 8.4: chains
    Expert,
    /// 8.5 and up: dynamic chains
    Extreme,
}

impl Band {
    const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Its ratings.
    pub fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::Easy => 1.0..=2.3,
            Self::Medium => 2.4..=3.9,
            Self::Hard => 4.0..=6.4,
            Self::Expert => 6.5..=8.4,
            Self::Extreme => 8.5..=f64::INFINITY,
        }
    }
}

/// The ratings that a user names by a band, or by a range of which either end may be left out.
pub fn parse_ratings(text: &str) -> Result<RangeInclusive<f64>, String> {
    if let Some(band) = Band::ALL.iter().find(|band| band.name().eq_ignore_ascii_case(text.trim())) {
        return Ok(band.range());
    }
    let bound = |word: &str, open: f64| match word.trim() {
        "" => Some(open),
        word => word.parse().ok().filter(|bound: &f64| bound.is_finite()),
    };
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let range = bound(low, 0.0).zip(bound(high.trim_start_matches('='), f64::INFINITY));
    range.filter(|_| !text.trim().is_empty()).map(|(low, high)| low..=high).ok_or_else(|| {
        format!(
            "expected a range such as 4.5..6.2, or one of {}",
            Band::ALL.map(Band::name).iter().join(", ")
        )
    })
}

/// The polls that the rating of a printed puzzle may take: a few seconds.
const PRINTING_BUDGET: usize = 400_000;

/// `hard (4.2)`: the `known` rating, or else one that is found without long work.
pub fn difficulty(puzzle: &Puzzle, known: Option<f64>, interrupt: Interrupt) -> String {
    known.map_or_else(|| estimate(puzzle, PRINTING_BUDGET, interrupt), in_words)
}

/// The same from a new rating. One that takes more than these polls ends early, as `hard or harder`.
pub fn estimate(puzzle: &Puzzle, budget: usize, interrupt: Interrupt) -> String {
    let polls = std::cell::Cell::new(0);
    let is_over = || polls.replace(polls.get() + 1) >= budget || interrupt.check().is_err();
    let profile = profiles::explainer().up_to(*Band::Expert.range().end());
    let setup = Setup { placed: Vec::new(), ..puzzle.setup.clone() };
    let rating = solver(&profile, Interrupt(&is_over)).rate(&setup);
    match rating.path.ending {
        Ending::Done => in_words(rating.value),
        Ending::Stuck => Band::Extreme.name(),
        _ => format!("{} or harder", band_of(rating.value).name()),
    }
}

fn in_words(rating: f64) -> String {
    format!("{} ({rating:?})", band_of(rating).name())
}

fn band_of(rating: f64) -> Band {
    Band::ALL.into_iter().rfind(|band| rating >= *band.range().start()).unwrap_or(Band::Easy)
}
