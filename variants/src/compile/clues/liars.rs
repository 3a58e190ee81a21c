//! Clues that lie, and choices of which exactly so many hold.

use coverset_engine::model::{Clue, Words};
use coverset_engine::notation;
use itertools::Itertools;

use super::{Built, Compiler, Part, blame};
use crate::fault::{At, Result};
use crate::limits::MAX_ASSIGNMENTS;
use crate::phrases::{Clause, Junction, clause, sentence};

impl Compiler<'_> {
    /// One clue that holds if not all of these do. They are drawn as they were.
    pub(super) fn build_liar(&self, honest: Vec<Built>, at: At) -> Result<Built> {
        let all = Clause::joined(honest.iter().map(Built::statement).collect(), Junction::And);
        let (mut clue, demand) = match &honest[..] {
            [only] if only.clue.is_placed => {
                (only.clue.clone(), format!("the {} lies", only.clue.words.name))
            }
            _ => {
                let cells = honest.iter().flat_map(|built| &built.clue.cells).copied().unique().collect_vec();
                let (kind, options) =
                    ("lie".to_owned(), honest.iter().map(|built| built.clue.clone()).collect());
                let title = format!("{kind} {}", notation::place(self.builder.board(), &cells));
                let words = Words { name: title.clone(), rule: None };
                let clue = Clue {
                    label: kind.clone(),
                    kind,
                    title,
                    words,
                    options,
                    cells,
                    style: "none".to_owned(),
                    ..Clue::default()
                };
                (clue, format!("it is not so that {}", all.enclosed()))
            }
        };
        let parts = honest.iter().flat_map(|built| &built.parts);
        let constraints = parts.clone().flat_map(|part| part.constraints.iter().cloned()).collect_vec();
        let board = self.builder.board();
        // The opposite of a rank's constraints would only make its helpers false.
        if constraints
            .iter()
            .flat_map(|one| &one.0)
            .any(|&cell| board.is_helper(cell) && board.is_switch(cell) && board.ground(cell).is_none())
        {
            return Err(at.fault(
                "bad-clue",
                "a rank cannot lie: give it an unknown as its place, and a `rule` on that",
            ));
        }
        let houses = parts.clone().filter_map(|part| part.house.as_ref()).collect_vec();
        let failure =
            self.constraint_builder(&clue.kind, at).some_fails(&demand, &constraints, &houses, clue.cells[0]);
        let failure = failure
            .map_err(|fault| blame(&clue.title, fault))?
            .filter(|_| !parts.clone().any(|part| part.is_impossible));
        let broken = clue
            .words
            .rule
            .as_deref()
            .map_or(String::new(), |rule| format!(", and so breaks this rule: {}", clause(rule)));
        (clue.words.rule, clue.holds_in_part) = (Some(sentence(&format!("{demand}{broken}"))), false);
        let part =
            Part { title: clue.title.clone(), constraints: failure.into_iter().collect(), ..Part::default() };
        Ok(Built { demand: Some(demand.into()), ..Built::of_parts(clue, vec![part], at) })
    }

    /// The choice of which `count` of the entries hold, while the others lie.
    pub(super) fn build_exactly(&self, count: usize, entries: Vec<Vec<Built>>, at: At) -> Result<Built> {
        let ways = (0..entries.len()).combinations(count).take(MAX_ASSIGNMENTS + 1).collect_vec();
        at.limit(
            ways.len(),
            MAX_ASSIGNMENTS,
            "ways to choose the clues that hold: count them with unknowns and `when`",
        )?;
        let liars: Vec<Built> =
            entries.iter().map(|entry| self.build_liar(entry.clone(), at)).try_collect()?;
        let option = |honest: &Vec<usize>| {
            let version = |place: usize| {
                if honest.contains(&place) { entries[place].clone() } else { vec![liars[place].clone()] }
            };
            (0..entries.len()).flat_map(version).collect()
        };
        let mut built = self.build_choice(ways.iter().map(option).collect(), at)?;
        built.clue.options = entries.iter().flatten().map(|one| one.clue.clone()).collect();
        let each = entries.iter().map(|entry| {
            Clause::joined(entry.iter().map(Built::statement).collect(), Junction::And).enclosed()
        });
        built.clue.words.rule = Some(format!(
            "Exactly {count} of these {}: {}.",
            if count == 1 { "is true" } else { "are true" },
            { each }.join("; ")
        ));
        Ok(built)
    }
}
