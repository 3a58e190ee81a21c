//! A few clues that have no solution together, for a puzzle whose fault does not show at a glance.
//!
//! Totals that cannot add up are found by [`imbalance`]. Any other conflict is narrowed down by
//! QuickXplain (Junker, 2004), under a budget of work so that the answer does not depend on the machine.

use std::sync::Arc;

use itertools::Itertools;

use super::blame::blame;
use super::imbalance::imbalance;
use super::{Contradiction, SolutionCounter, Solver, Tier};
use crate::model::Condition;
use crate::search::{self, Budget};
use crate::{
    Candidate, Cell, ConstraintId, HouseId, Interrupt, Interrupted, JoinText, Position, Setup, Text,
    notation, text,
};

/// The work that all searches together may take, which is a few seconds, and that one may.
const BUDGET: Budget = Budget(1 << 26);
const BUDGET_OF_ONE: Budget = Budget(1 << 22);
/// What each search is charged for building its layout.
const WORK_OF_LAYOUT: u64 = 1 << 13;
/// A pair rule with more pairs than this, such as anti-knight, is a rule of the variant and not a clue.
const MOST_PAIRS_AS_CLUES: usize = 64;
/// The heaviest rule that is used to show where a conflict leads.
const HEAVIEST_RULE: f64 = 4.0;
/// The most houses that are named as the scene of a conflict.
const MOST_HOUSES_NAMED: usize = 6;
/// The most places that are named for a rule that holds everywhere.
const MOST_PLACES_NAMED: usize = 6;

/// Something that a setter could take away.
#[derive(Clone, Default)]
struct Part {
    title: Text,
    /// The name of the rule, if this is one place of a rule that holds everywhere.
    rule: Option<String>,
    cells: Vec<Cell>,
    given: Option<Candidate>,
    house: Option<HouseId>,
    constraints: Vec<ConstraintId>,
}

/// The givens, cages, clues and listed pairs of a puzzle.
fn clues_of(setup: &Setup, position: &Position) -> Vec<Part> {
    let (layout, board) = (&*setup.layout, position.board());
    let own_house = |id: HouseId| (!layout.is_full(id)).then_some(id);
    let cages = layout.cages().iter().map(|cage| Part {
        title: cage.constraint.map_or_else(
            || text!("the cage {}", Text::cells(cage.cells.iter().copied())),
            |id| notation::constraint_title(position, id),
        ),
        cells: cage.cells.clone(),
        house: cage.house.and_then(own_house),
        constraints: Vec::from_iter(cage.constraint),
        ..Part::default()
    });
    let clues = layout.clues().iter().map(|clue| Part {
        title: text!(
            "{}{}",
            if clue.is_absence { "" } else { "the " },
            Text::named(&*clue.title, clue.cells.iter().copied())
        ),
        rule: (!clue.is_placed && !clue.is_absence).then(|| clue.label.clone()),
        cells: clue.cells.clone(),
        constraints: (clue.constraints.start.0..clue.constraints.end.0).map(ConstraintId).collect(),
        house: layout
            .houses()
            .find(|(_, house)| {
                house.kind == clue.kind && house.cells.iter().eq(clue.cells.iter().sorted_unstable().dedup())
            })
            .and_then(|(id, _)| own_house(id)),
        given: None,
    });
    let mut parts = cages.chain(clues).collect_vec();
    let mut is_owned = vec![false; layout.constraints().len()];
    parts.iter().flat_map(|part| &part.constraints).for_each(|id| is_owned[id.index()] = true);
    let rule_of = |id| {
        if let Condition::Pair(table) = &position.constraint(id).condition { Some(&table.rule) } else { None }
    };
    let loose = position.constraints().filter(|(id, _)| !is_owned[id.index()]).collect_vec();
    let uses = loose.iter().filter_map(|&(id, _)| rule_of(id)).counts();
    let is_clue = |id| {
        rule_of(id).is_none_or(|rule| {
            uses[rule] <= MOST_PAIRS_AS_CLUES || position.constraint(id).lesser_cell(board).is_some()
        })
    };
    parts.extend(loose.iter().filter(|&&(id, _)| is_clue(id)).map(|&(id, constraint)| Part {
        title: notation::constraint_title(position, id),
        cells: constraint.cells.clone(),
        constraints: vec![id],
        ..Part::default()
    }));
    parts.extend(setup.givens.iter().map(|&given| Part {
        title: notation::placement(board, given),
        cells: vec![given.cell],
        given: Some(given),
        ..Part::default()
    }));
    parts
}

/// The titles of some parts. A rule that is among them in many places is named once.
fn names(parts: &[Part]) -> Vec<Text> {
    let places = parts.iter().flat_map(|part| &part.rule).counts();
    let name = |part: &Part| match &part.rule {
        Some(rule) if places[rule] > MOST_PLACES_NAMED => text!("the {} rule", rule),
        _ => part.title.clone(),
    };
    parts.iter().map(name).unique().collect()
}

/// The puzzle without some of its parts.
fn without<'a>(setup: &Setup, gone: impl Iterator<Item = &'a Part>) -> Setup {
    let (mut houses, mut constraints, mut givens) = (Vec::new(), Vec::new(), setup.givens.clone());
    for part in gone {
        houses.extend(part.house);
        constraints.extend(&part.constraints);
        givens.retain(|&given| Some(given) != part.given);
    }
    Setup { givens, ..Setup::new(Arc::new(setup.layout.without(&houses, &constraints))) }
}

/// Looks for a minimal conflict among some parts. The others always hold.
struct Narrowing<'a> {
    setup: &'a Setup,
    parts: &'a [Part],
    interrupt: Interrupt<'a>,
    budget: &'a mut Budget,
    /// Whether every search has finished, so that no part of the result is spare.
    is_minimal: bool,
}

impl Narrowing<'_> {
    fn keeping(&self, kept: &[usize]) -> Setup {
        without(
            self.setup,
            self.parts.iter().enumerate().filter(|(index, _)| !kept.contains(index)).map(|(_, part)| part),
        )
    }

    /// True only if these parts are shown to have no solution.
    fn clash(&mut self, kept: &[usize]) -> Result<bool, Interrupted> {
        let granted = BUDGET_OF_ONE.min(*self.budget);
        let mut left = granted;
        let count = match granted {
            Budget(0) => self.interrupt.check().map(|()| None)?,
            _ => search::count_within(&self.keeping(kept).position(), 1, &mut left, self.interrupt)?,
        };
        self.budget.spend(WORK_OF_LAYOUT + granted.0 - left.0);
        self.is_minimal &= count.is_some();
        Ok(count.is_some_and(|count| count.solutions == 0))
    }

    /// Those of `open` that are needed, beside `kept`, for the conflict that all of them have.
    fn needed(&mut self, kept: &[usize], has_grown: bool, open: &[usize]) -> Result<Vec<usize>, Interrupted> {
        if has_grown && self.clash(kept)? {
            return Ok(Vec::new());
        } else if open.len() <= 1 {
            return Ok(open.to_vec());
        }
        let (early, late) = open.split_at(open.len() / 2);
        let of_late = self.needed(&[kept, early].concat(), true, late)?;
        let of_early = self.needed(&[kept, &of_late].concat(), !of_late.is_empty(), early)?;
        Ok([of_early, of_late].concat())
    }

    /// The parts of a conflict, and the puzzle that has only those.
    fn conflict(&mut self) -> Result<(Vec<Part>, Setup), Interrupted> {
        let kept = self.needed(&[], true, &(0..self.parts.len()).collect_vec())?;
        Ok((kept.iter().map(|&index| self.parts[index].clone()).collect(), self.keeping(&kept)))
    }
}

impl Solver<'_> {
    /// Why a puzzle that has no solution has none, if that can be found in a few seconds.
    pub fn diagnose(&self, setup: &Setup) -> Result<Option<Contradiction>, Interrupted> {
        blame(setup, self.counter.interrupt)?.map_or_else(|| self.conflict(setup), |found| Ok(Some(found)))
    }

    /// The clues that clash in a puzzle whose givens have no solution.
    pub(super) fn conflict(&self, setup: &Setup) -> Result<Option<Contradiction>, Interrupted> {
        let SolutionCounter { interrupt, .. } = self.counter;
        let position = setup.givens_position();
        if let Some(found) = imbalance(&position, interrupt)? {
            return Ok(Some(found));
        }
        let (all, mut budget) = (clues_of(setup, &position), BUDGET);
        let mut narrowing =
            Narrowing { setup, parts: &all, interrupt, budget: &mut budget, is_minimal: true };
        let (clues, narrowed) = narrowing.conflict()?;
        if clues.is_empty() {
            let reason = text!("no grid satisfies this variant, whatever its clues");
            return Ok(Some(Contradiction { reason, cells: Vec::new() }));
        } else if clues.len() == all.len() && !narrowing.is_minimal {
            return Ok(None);
        }
        let names = names(&clues);
        let (verdict, them) =
            if names.len() == 1 { ("cannot hold", "that") } else { ("cannot all hold", "these") };
        let mut reason = text!("{} {}{}", names.listed("and"), verdict, self.scene(&narrowed, &mut budget)?);
        if let Some(end) = self.consequence(&narrowed)? {
            reason += text!(": from {} alone, {}", them, end);
        }
        let cells = clues.iter().flat_map(|part| part.cells.iter().copied()).unique().collect();
        Ok(Some(Contradiction { reason, cells }))
    }

    /// The houses that a conflict needs, if they are few.
    fn scene(&self, setup: &Setup, budget: &mut Budget) -> Result<Text, Interrupted> {
        let houses = setup.layout.full_houses().map(|(id, _)| Part {
            title: Text::house_with_kind(id),
            house: Some(id),
            ..Part::default()
        });
        let parts = &houses.collect_vec();
        let (needed, _) =
            Narrowing { setup, parts, interrupt: self.counter.interrupt, budget, is_minimal: true }
                .conflict()?;
        let is_few = (1..=MOST_HOUSES_NAMED).contains(&needed.len());
        Ok(if is_few {
            text!(" in {}", needed.into_iter().map(|part| part.title).listed("and"))
                .spelled(&setup.position())
        } else {
            Text::default()
        })
    }

    /// The plain contradiction that simple steps lead to.
    fn consequence(&self, setup: &Setup) -> Result<Option<Text>, Interrupted> {
        let simple = self.profile.up_to(HEAVIEST_RULE).without(Tier::Assumption);
        let mut path = super::Path::at(setup.position());
        let shows = |path: &super::Path| Contradiction::visible_in(&path.end).is_some();
        Solver::new(&simple, self.counter).advance(&mut path, &simple, shows)?;
        Ok(Contradiction::visible_in(&path.end).map(|found| found.reason.spelled(&path.end)))
    }
}
