//! Trying proposals against a link's solution, and writing those that pass into its draft.

use coverset_engine::model::Spot;
use itertools::Itertools;
use serde_json::Value;

use super::groups::{Clue, Group, groups};
use super::known::Known;
use super::matches::{Match, Matches};
use super::sentence::{Arguments, Sentence};
use super::{Demand, Test};
use crate::import::formats::draft::Drawing;
use crate::import::formats::{Draft, items};

/// No more proposals than this are tried.
const MOST_TRIALS: usize = 300;
/// Meanings are suggested for no more groups than this, and no more combinations of them are tried.
const MOST_SUGGESTED: usize = 3;
const MOST_COMBINATIONS: usize = 6;

pub(super) struct Reader<'a> {
    draft: &'a mut Draft,
    /// The same without its cages and clues, on which a proposal is tried alone.
    bare: Draft,
    test: Test<'a>,
    trials: usize,
    groups: Vec<Group>,
    /// The rules without drawings that have been added, in words.
    undrawn: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(draft: &'a mut Draft, test: Test<'a>) -> Self {
        let mut bare =
            Draft { keys: draft.keys.clone(), solution: draft.solution.clone(), ..Draft::default() };
        bare.keys.retain(|key, _| !["cages", "clues", "all_shown", "fog"].contains(&key.as_str()));
        Self { draft, bare, test, trials: 0, groups: Vec::new(), undrawn: Vec::new() }
    }

    fn meets(&mut self, draft: &Draft, demand: Demand) -> bool {
        self.trials += 1;
        self.trials <= MOST_TRIALS && (self.test)(draft, demand)
    }

    fn passes(&mut self, draft: &Draft) -> bool {
        self.meets(draft, Demand::Obeyed)
    }

    pub fn add_everywhere(&mut self, known: &Known) -> bool {
        let mut wider = self.bare.clone();
        if self.undrawn.contains(&known.called) {
            return true;
        } else if known.apply(&mut wider).is_err() || !self.passes(&wider) {
            return false;
        }
        self.bare = wider;
        self.undrawn.push(known.called.clone());
        known.apply(self.draft).is_ok()
    }

    /// Sorts the drawings into groups. If the link `is_suspect` of rules unknown to us, cages that cannot hold
    /// mean something else, and are among them.
    pub fn gather(&mut self, is_suspect: bool) {
        if let Some(cages) = self.draft.keys.get("cages").filter(|_| is_suspect).cloned() {
            let mut caged = self.bare.clone();
            caged.set("cages", cages.clone());
            if !self.passes(&caged) && self.passes(&self.bare.clone()) {
                self.draft.drawings.extend(items(&cages).iter().map(cage_as_drawing));
                self.draft.keys.remove("cages");
            }
        }
        self.groups = groups(std::mem::take(&mut self.draft.drawings));
    }

    /// A group as clues of a rule, in the first way that passes.
    fn way(&mut self, place: usize, known: &Known, arguments: &Arguments) -> Option<Vec<Clue>> {
        self.groups[place].ways(known, self.draft).into_iter().find(|clues| {
            let mut wider = self.bare.clone();
            known.place(clues, arguments, &mut wider).is_some() && self.passes(&wider)
        })
    }

    fn add(&mut self, place: usize, known: &Known, arguments: &Arguments, clues: &[Clue]) {
        let is_same = |(called, own): &(String, Arguments)| {
            *called == known.called && (arguments.is_empty() || own == arguments)
        };
        if !self.groups[place].readings.iter().any(is_same) {
            known.place(clues, arguments, self.draft);
            self.groups[place].readings.push((known.called.clone(), arguments.clone()));
        }
    }

    /// Adds the rules that sentences state about drawings, and gives the matches that hold.
    pub fn add_worded<'m>(&mut self, matches: &'m Matches) -> Vec<&'m Match<'m>> {
        let (mut held, mut passing) = (Vec::new(), Vec::new());
        for one in matches.all.iter().filter(|one| one.known.entry.is_drawn()) {
            let candidates = matches.candidates(one, &self.groups);
            held.extend((candidates.is_empty() && one.known.is_in(self.draft)).then_some(one));
            passing.extend(
                candidates
                    .into_iter()
                    .filter_map(|place| Some((one, place, self.way(place, one.known, &one.arguments)?))),
            );
        }
        for (one, place, clues) in &passing {
            // A short line obeys many rules by chance. So where two fit, one that has other drawings yields.
            let is_contested = passing.iter().any(|other| {
                other.1 == *place && !other.0.known.is_same(one.known) && other.0.known.kind.is_some()
            });
            let has_others =
                passing.iter().any(|other| other.1 != *place && other.0.known.is_same(one.known));
            if !(is_contested && has_others && one.known.kind.is_some()) {
                self.add(*place, one.known, &one.arguments, clues);
                held.push(one);
            }
        }
        held
    }

    /// Gives drawings their customary meaning, unless one of the `strange` sentences speaks of them. Says whether
    /// any got one.
    pub fn add_customary(&mut self, known: &[&Known], strange: &[&Sentence]) -> bool {
        let mut has_guessed = false;
        for place in (0..self.groups.len()).filter(|_| self.draft.has_customs).collect_vec() {
            let group = &self.groups[place];
            let is_free =
                group.readings.is_empty() && !strange.iter().any(|sentence| group.is_named_in(sentence));
            let usual = known
                .iter()
                .filter(|known| is_free && group.suits(known) && group.is_usual_for(known))
                .collect_vec();
            if let Some((known, clues)) =
                usual.into_iter().find_map(|known| Some((known, self.way(place, known, &Vec::new())?)))
            {
                self.add(place, known, &Vec::new(), &clues);
                has_guessed = true;
            }
        }
        has_guessed
    }

    pub fn add_absences(&mut self, known: &Known) -> bool {
        let mut wider = self.draft.clone();
        if known.apply(&mut wider).is_err() || wider.keys != self.draft.keys && !self.passes(&wider) {
            return false;
        }
        self.undrawn.push(known.called.clone());
        self.draft.keys = wider.keys;
        true
    }

    pub fn understood(&self) -> Vec<String> {
        let fog = self.draft.keys.contains_key("fog").then(|| "fog".to_owned());
        self.groups.iter().filter_map(Group::told).chain(self.undrawn.clone()).chain(fog).unique().collect()
    }

    /// The places of the groups without a meaning. A line's own marks, and a second line that only hollows it out,
    /// need none.
    fn left(&self) -> Vec<usize> {
        let read = self.groups.iter().filter(|group| !group.readings.is_empty() && group.shape == "line");
        let is_trimming = |drawing: &Drawing| {
            let lines = read.clone().flat_map(|group| &group.drawings);
            let is_on_line = |cell| lines.clone().any(|line| line.cells.contains(cell));
            match &drawing.cells[..] {
                [cell] => {
                    drawing.name.ends_with("spot") && is_on_line(cell)
                        || lines.clone().any(|line| line.marks.contains(cell))
                }
                cells => drawing.name.starts_with("white line") && cells.iter().all(is_on_line),
            }
        };
        self.groups
            .iter()
            .positions(|group| group.readings.is_empty() && !group.drawings.iter().all(is_trimming))
            .collect()
    }

    pub fn unread(&self) -> Vec<Drawing> {
        self.left().into_iter().flat_map(|place| self.groups[place].drawings.clone()).collect()
    }

    /// Kinds for the drawings that are left, with which the link's solution is the only one.
    pub fn suggestion(&mut self, known: &[&Known]) -> Option<String> {
        let left = self.left().into_iter().filter(|_| self.draft.solution.is_some()).collect_vec();
        let mut fitting = |place: usize| {
            let kinds = known
                .iter()
                .filter(|known| known.kind.is_some() && self.groups[place].suits(known))
                .collect_vec();
            let mut is_obeyed = |known: &Known| {
                let mut wider = self.bare.clone();
                known.place(&self.groups[place].as_drawn(), &Vec::new(), &mut wider).is_some()
                    && self.passes(&wider)
            };
            kinds.into_iter().filter(|known| is_obeyed(known)).map(|&known| (place, known)).collect_vec()
        };
        let options = left
            .into_iter()
            .map(&mut fitting)
            .filter(|kinds| !kinds.is_empty())
            .take(MOST_SUGGESTED)
            .collect_vec();
        let combinations = options.into_iter().multi_cartesian_product().filter(|chosen| !chosen.is_empty());
        let chosen = combinations.take(MOST_COMBINATIONS).find(|chosen| {
            let mut wider = self.draft.clone();
            chosen.iter().all(|&(place, known)| {
                known.place(&self.groups[place].as_drawn(), &Vec::new(), &mut wider).is_some()
            }) && self.meets(&wider, Demand::Only)
        })?;
        let meaning = |(place, known): (usize, &Known)| {
            Some(format!("{}={}", self.groups[place].name(), known.kind.as_ref()?.name))
        };
        Some(chosen.into_iter().filter_map(meaning).unique().join(","))
    }
}

fn cage_as_drawing(cage: &Value) -> Drawing {
    let names = cage["cells"].as_str().unwrap_or_default().split(' ');
    let cells = names.flat_map(|name| Spot::parse(name, false)).flatten().collect();
    Drawing {
        name: "cage".to_owned(),
        cells,
        numbers: Vec::from_iter(cage["sum"].as_i64()),
        ..Drawing::default()
    }
}
