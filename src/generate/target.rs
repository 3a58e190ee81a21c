//! How hard a puzzle should be, and how far one is from that.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use coverset_engine::search::Simd;
use coverset_engine::solve::{Ending, Path, Profile, SolutionCounter, Solver};
use coverset_engine::{Cell, Interrupt, Interrupted, Setup};
use coverset_rules::profiles;
use coverset_variants::Diagnostic;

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

pub(super) fn solver<'a>(profile: &'a Profile, interrupt: Interrupt<'a>) -> Solver<'a> {
    Solver::new(profile, SolutionCounter { simd: Simd::Auto, interrupt })
}

/// Whether a path reached its end.
fn is_done(path: &Path) -> Result<bool, Interrupted> {
    if path.ending == Ending::Interrupted { Err(Interrupted) } else { Ok(path.ending == Ending::Done) }
}

/// The rules of `human` up to these weights must finish a puzzle with clues, and one in fog. Heavier ones take long to get
/// stuck, and an easy puzzle can bear more fog.
const HEAVIEST_FOR_CLUES: f64 = 6.2;
const HEAVIEST_FOR_FOG: f64 = 4.0;

fn human(heaviest: f64) -> Profile {
    profiles::builtin("human").expect("it is built in").up_to(heaviest)
}

pub(super) static FOR_CLUES: LazyLock<Profile> = LazyLock::new(|| human(HEAVIEST_FOR_CLUES));

impl Target {
    /// Whether it says nothing of the difficulty.
    pub(super) fn is_open(&self) -> bool {
        self.rating.is_none() && self.needs.is_none() && self.finisher.is_none()
    }

    /// The same for a puzzle in fog.
    pub(super) fn in_fog(self) -> Self {
        if self.is_open() { self.finished_by(human(HEAVIEST_FOR_FOG)) } else { self }
    }

    /// The rules that may find the way through fog, lightest first.
    pub(super) fn fog_rules(&self) -> Vec<Profile> {
        self.finisher.clone().map_or_else(
            || vec![human(HEAVIEST_FOR_FOG), FOR_CLUES.clone(), profiles::default()],
            |own| vec![own],
        )
    }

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
