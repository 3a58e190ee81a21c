//! How hard a puzzle should be, and how far one is from that.

use std::ops::RangeInclusive;

use coverset_engine::search::Simd;
use coverset_engine::solve::{Ending, Path, Profile, SolutionCounter, Solver};
use coverset_engine::{Cell, Interrupt, Interrupted, Setup};
use coverset_rules::profiles;
use coverset_variants::{Diagnostic, Puzzle};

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

/// The polls that the rating of a printed puzzle may take: a few seconds.
const PRINTING_BUDGET: usize = 400_000;

/// `hard (4.2)`: the rating in the puzzle's `meta`, or else one that is found without long work.
pub fn difficulty(puzzle: &Puzzle, interrupt: Interrupt) -> Option<String> {
    difficulty_given(puzzle.noted("rating").and_then(|rating| rating.as_f64()), puzzle, interrupt)
}

/// The same, from a known rating or else from a new one.
pub fn difficulty_given(known: Option<f64>, puzzle: &Puzzle, interrupt: Interrupt) -> Option<String> {
    let rated = || {
        let polls = std::cell::Cell::new(0);
        let is_over = || polls.replace(polls.get() + 1) >= PRINTING_BUDGET || interrupt.check().is_err();
        let profile = profiles::explainer().up_to(*Band::Expert.range().end());
        let setup = Setup { placed: Vec::new(), ..puzzle.setup.clone() };
        let rating = solver(&profile, Interrupt(&is_over)).rate(&setup);
        is_done(&rating.path).ok().map(|is_done| if is_done { rating.value } else { f64::INFINITY })
    };
    let rating = known.or_else(rated)?;
    let bands = [Band::Extreme, Band::Expert, Band::Hard, Band::Medium];
    let band = bands.into_iter().find(|band| rating >= *band.range().start()).unwrap_or(Band::Easy);
    let figure = if rating.is_finite() { format!(" ({rating:?})") } else { String::new() };
    Some(format!("{band:?}{figure}").to_lowercase())
}

/// What is asked of a puzzle beyond one solution.
#[derive(Clone, Default)]
pub struct Target {
    rating: Option<Scale>,
    needs: Option<Need>,
    /// The rules that must be enough to finish it.
    finisher: Option<Profile>,
}

#[derive(Clone)]
struct Scale {
    range: RangeInclusive<f64>,
    profile: Profile,
    /// The rules of the profile that are not too heavy.
    within: Profile,
}

#[derive(Clone)]
struct Need {
    /// The ids of which the path must use one.
    ids: Vec<String>,
    profile: Profile,
    /// The weight of the heaviest of them.
    weight: f64,
}

/// How a puzzle with one solution compares with the target.
#[derive(Clone, Default)]
pub struct Grade {
    /// The rating and the technique that sets it, if they are known.
    pub rating: Option<(f64, String)>,
    /// How far it is from the target, in thousandths of a weight.
    pub distance: u64,
    /// If it is too hard, cells where that shows.
    pub obstacle: Option<Vec<Cell>>,
}

impl Grade {
    pub fn is_met(&self) -> bool {
        self.distance == 0
    }

    fn too_hard(open: Vec<Cell>) -> Self {
        Self { rating: None, distance: u64::MAX, obstacle: Some(open) }
    }
}

fn thousandths(gap: f64) -> u64 {
    (gap * 1000.0).ceil() as u64
}

fn solver<'a>(profile: &'a Profile, interrupt: Interrupt<'a>) -> Solver<'a> {
    Solver::new(profile, SolutionCounter { simd: Simd::Auto, interrupt })
}

/// Whether a path reached its end.
fn is_done(path: &Path) -> Result<bool, Interrupted> {
    if path.ending == Ending::Interrupted { Err(Interrupted) } else { Ok(path.ending == Ending::Done) }
}

impl Target {
    /// Asks for a rating by `profile`.
    pub fn rated(self, range: RangeInclusive<f64>, profile: Profile) -> Result<Self, Diagnostic> {
        let within = profile.up_to(*range.end());
        if range.is_empty() || within.entries().is_empty() {
            let flaw = if range.is_empty() { "it ends before it starts" } else { "every rule weighs more" };
            let message = format!("no puzzle rates from {} to {}: {flaw}", range.start(), range.end());
            return Err(Diagnostic::new("bad-value", message));
        }
        Ok(Self { rating: Some(Scale { range, profile, within }), ..self })
    }

    /// Asks that a solve uses a rule or a family: by `profile`, or else by a built-in one that has it.
    pub fn needing(self, rules: &str, profile: Option<Profile>) -> Result<Self, Diagnostic> {
        let wanted =
            profiles::of_rules(rules).map_err(|error| Diagnostic::new("unknown-rule", error.message))?;
        let ids: Vec<_> = wanted.entries().iter().map(|(rule, _)| rule.info().id.to_owned()).collect();
        let need = |profile: Profile| {
            let weights =
                profile.entries().iter().filter(|(rule, _)| ids.iter().any(|id| id == rule.info().id));
            let weight = weights.map(|&(_, weight)| weight).max_by(f64::total_cmp)?;
            Some(Need { ids: ids.clone(), profile, weight })
        };
        let choices =
            profile.map_or_else(|| vec![profiles::default(), profiles::explainer()], |chosen| vec![chosen]);
        let needs = choices.into_iter().find_map(need);
        let needs = needs
            .ok_or_else(|| Diagnostic::new("unknown-rule", format!("the profile does not run `{rules}`")))?;
        Ok(Self { needs: Some(needs), ..self })
    }

    /// Asks that the rules of `profile` finish the puzzle.
    pub fn finished_by(self, profile: Profile) -> Self {
        Self { finisher: Some(profile), ..self }
    }

    /// Runs no rule that is heavier than the target allows.
    pub(super) fn grade(&self, setup: &Setup, interrupt: Interrupt) -> Result<Grade, Interrupted> {
        let mut grade = Grade::default();
        if let Some(profile) = &self.finisher {
            let path = solver(profile, interrupt).solve(setup);
            if !is_done(&path)? {
                return Ok(Grade::too_hard(path.end.open_cells().collect()));
            }
        }
        if let Some(scale) = &self.rating {
            grade = scale.grade(&scale.within, setup, interrupt)?;
        }
        if let Some(need) = self.needs.as_ref().filter(|_| grade.obstacle.is_none()) {
            // With a rating, that decides how hard the rest of the path may be.
            let mut path = solver(&need.profile.up_to(need.weight), interrupt).solve(setup);
            if is_done(&path)? {
                path.prune(&need.profile, interrupt)?;
            } else if self.rating.is_none() {
                return Ok(Grade::too_hard(path.end.open_cells().collect()));
            }
            if !path.steps.iter().any(|step| need.ids.iter().any(|id| id == step.rule.info().id)) {
                let hardest =
                    path.steps.iter().map(|step| need.profile.weight_of(&*step.rule)).fold(0.0, f64::max);
                grade.distance += 1 + thousandths(need.weight - hardest);
            }
        }
        Ok(grade)
    }

    /// The grade of a puzzle that is too hard, with its rating if one was asked for.
    pub(super) fn grade_in_full(&self, setup: &Setup, interrupt: Interrupt) -> Result<Grade, Interrupted> {
        self.rating
            .as_ref()
            .map_or(Ok(Grade::too_hard(Vec::new())), |scale| scale.grade(&scale.profile, setup, interrupt))
    }
}

impl Scale {
    fn grade(&self, profile: &Profile, setup: &Setup, interrupt: Interrupt) -> Result<Grade, Interrupted> {
        let rating = solver(profile, interrupt).rate(setup);
        if !is_done(&rating.path)? {
            return Ok(Grade::too_hard(rating.path.end.open_cells().collect()));
        }
        let (below, above) = (self.range.start() - rating.value, rating.value - self.range.end());
        let hardest = rating.hardest.as_ref();
        Ok(Grade {
            rating: Some((rating.value, hardest.map_or(String::new(), |(step, _)| step.name().into_owned()))),
            distance: thousandths(below.max(above)),
            obstacle: hardest.filter(|_| above > 0.0).map(|(_, position)| position.open_cells().collect()),
        })
    }
}
