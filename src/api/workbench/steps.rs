//! Steps as the page shows them.

use coverset_engine::reasons::Stated;
use coverset_engine::solve::{Ending, Path};
use coverset_engine::{Item, Position, Proof, Set, Step, notation};
use itertools::Itertools;
use serde::Serialize;

use super::Desk;
use super::messages::{Reply, Work};
use super::phrases::{Phrase, phrases};
use super::terms::terms_in;
use crate::api::rules::Usual;
use crate::render::picture::{Scene, Transparency};
use crate::render::wording;

/// Of a longer list of steps, only the first are drawn: as many as show this many cells between them.
const MOST_CELLS_DRAWN: usize = 81 * 1000;
/// Of steps side by side, only the simplest are.
const MOST_ALTERNATIVES: usize = 200;

/// A step.
#[derive(Serialize)]
pub struct Found {
    name: String,
    /// What its technique is.
    summary: &'static str,
    /// Whether it is beyond the `basic` rules.
    hard: bool,
    /// Where to look.
    focus: Vec<Phrase>,
    /// A question that leads to it, and then its claim. Either may be empty.
    leads: [Vec<Phrase>; 2],
    /// In the community's notation, if it has one.
    notation: Vec<Phrase>,
    /// Each with its depth.
    sentences: Vec<(usize, Vec<Phrase>)>,
    terms: Vec<[&'static str; 2]>,
    overlay: Transparency,
    work: Work,
    /// Ways to state it under Analyse, the plainest first. Not each gives all that it concludes.
    sets: Vec<Sets>,
}

#[derive(PartialEq, Serialize)]
struct Sets {
    truths: String,
    links: String,
    clues: Vec<String>,
}

/// Its base and cover, and all that its proof cites.
fn sets(step: &Step, position: &Position) -> Vec<Sets> {
    let names =
        |sets: Vec<&Set>| sets.into_iter().map(|set| notation::set_name(position.layout(), set)).join(" ");
    let premises = step.reasoning.proof.premises();
    let roles = step
        .reasoning
        .roles
        .iter()
        .filter_map(|(_, item)| if let Item::Constraint(id) = item { Some(id) } else { None });
    let clues = roles.chain(&premises.constraints).filter(|&&id| id < position.next_constraint_id());
    let clues = clues.map(|&id| notation::constraint_name(position, id)).unique().collect_vec();
    let derives_houses = step.reasoning.proof.parts().any(|part| matches!(part, Proof::Lemma { .. }));
    let is_declared = |set: &&Set| {
        !derives_houses
            || !matches!(set, Set::House(house, _) if house.index() >= position.layout().houses().count())
    };
    let all = [
        (names(step.sets("base").collect()), names(step.sets("cover").collect())),
        (names(premises.truths.iter().filter(is_declared).collect()), String::new()),
    ];
    let all = all.into_iter().filter(|(truths, _)| !truths.is_empty() || !clues.is_empty());
    all.map(|(truths, links)| Sets { truths, links, clues: clues.clone() }).dedup().collect()
}

impl Desk<'_> {
    pub(super) fn steps(&self, path: &Path) -> Reply {
        self.steps_with(path, false)
    }

    pub(super) fn steps_with(&self, path: &Path, is_hint: bool) -> Reply {
        let basic = Usual::Basic.profile();
        let found = |step: &Step, position: &Position| {
            let (name, summary) = (wording::technique(step), step.rule.info().summary);
            let told = wording::told(step, position, &mut Stated::default(), true);
            let words = told.iter().map(|(_, text)| text.render(position)).join(" ");
            let has_notation = step.has_notation(position) && !step.is_single();
            let scene = if is_hint { Scene::of_hint(step, position) } else { Scene::of_step(step, position) };
            Found {
                terms: terms_in(&format!("{name} {summary} {words}")),
                name,
                summary,
                hard: !basic.entries().iter().any(|(rule, _)| rule.info().id == step.rule.info().id),
                focus: phrases(&wording::focus(step, position), position),
                leads: wording::leads(step, position).map(|text| phrases(&text, position)),
                notation: if has_notation { phrases(&step.text(position), position) } else { Vec::new() },
                sentences: told.iter().map(|(depth, text)| (*depth, phrases(text, position))).collect(),
                overlay: self.painter.transparency(&scene),
                work: Work::new(&step.outcome.place, &step.outcome.eliminate),
                sets: if path.side_by_side { sets(step, position) } else { Vec::new() },
            }
        };
        let count = if matches!(path.ending, Ending::Contradiction(_)) { 0 } else { path.steps.len() };
        let most = if path.side_by_side { MOST_ALTERNATIVES } else { usize::MAX };
        let most = most.min(MOST_CELLS_DRAWN / path.start.board().cell_count());
        Reply {
            grid: Some(path.end.line()),
            found: path.replay(found).take(count.min(most)).collect(),
            more: count.saturating_sub(most),
            several: has_several(path),
            uncounted: path.is_uniqueness_open(),
            ..Reply::default()
        }
    }
}

pub(super) fn has_several(path: &Path) -> bool {
    !matches!(path.ending, Ending::Contradiction(_) | Ending::Interrupted)
        && !path.start.has_one_solution()
        && !path.is_uncounted
}
