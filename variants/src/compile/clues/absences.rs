//! "All such clues are shown": two adjacent cells without a clue do not meet its rule.

use coverset_engine::model::{Clue, Words};
use coverset_engine::notation;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::arguments::Arguments;
use super::instance::{Instance, label};
use super::placing::{Placed, Span};
use super::wording::Wording;
use super::{Built, Compiler, Declared, Part};
use crate::document::folded;
use crate::fault::{At, Result};
use crate::phrases::clause;

impl Compiler<'_> {
    pub(super) fn add_absences(&mut self, placed: &[&Placed]) -> Result<()> {
        let shown = self.stack.all("all_shown", |document| &document.rules.all_shown);
        for (at, name) in shown.map(|(at, name)| (at, folded(name))).unique_by(|(_, name)| name.clone()) {
            self.add_absences_of(self.kind(&name, at)?, at, placed)?;
        }
        Ok(())
    }

    fn add_absences_of(&mut self, declared: Declared, at: At, placed: &[&Placed]) -> Result<()> {
        let (name, kind) = (&declared.1.name, &declared.1.kind);
        let rule = kind.neighbours.as_ref().ok_or_else(|| {
            at.fault(
                "bad-value",
                format!("only a kind with `neighbours` can be all shown, and `{name}` has none"),
            )
        })?;
        let is_related = |clue: &&&Placed| {
            clue.entry.kind == *name || kind.family.is_some() && clue.declared.1.kind.family == kind.family
        };
        let marked =
            placed.iter().filter(is_related).flat_map(|clue| clue.span.cells.iter().copied().tuple_windows());
        let marked: FxHashSet<_> = marked.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        // Each value that some clue of the kind has is all shown, or else the default is.
        let mut uses = Vec::new();
        for clue in placed.iter().filter(|clue| clue.entry.kind == *name) {
            if !clue.dependencies(self.glossary()).is_empty() {
                return Err(at.fault(
                    "bad-value",
                    format!("`{name}` cannot be all shown, since it depends on an unknown"),
                ));
            }
            uses.extend(
                clue.arguments(self.glossary(), &[])?.into_iter().map(|one| Arguments { times: 1, ..one }),
            );
        }
        if uses.is_empty() {
            uses.push(Arguments { given: vec![None; kind.parameters.len()], times: 1 });
        }
        let board = self.builder.board();
        let pairs =
            board.cells().flat_map(|a| board.adjacent(a).filter(move |&b| b > a).map(move |b| (a, b)));
        let (pairs, mut done) =
            (pairs.filter(|pair| !marked.contains(pair)).collect_vec(), FxHashSet::default());
        let mut wordings = FxHashMap::default();
        for ((a, b), values) in pairs.into_iter().cartesian_product(uses.iter().unique()) {
            let instance = Instance::new(
                self,
                declared,
                at,
                Span { cells: vec![a, b], ..Span::default() },
                values,
                &[],
            )?;
            if !done.insert((a, b, instance.parameter_values().to_vec())) {
                continue;
            }
            let mut frame = instance.frame();
            frame.set("i", 1);
            frame.set("j", 2);
            let mut lacking =
                |cells| instance.pair(&mut frame, cells, rule, false, declared.0.key("neighbours"));
            // A clue with a direction could lie either way.
            let both = [lacking([a, b])?, lacking([b, a])?].into_iter().flatten().collect_vec();
            let constraints =
                both.into_iter().dedup_by(|(_, first), (_, _)| first.is_symmetric_pair()).collect();
            let part = Part { title: instance.title.clone(), constraints, ..Part::default() };
            let label = label(declared.1, [].iter());
            let title = format!("no {label} at {}", self.builder.board().cells_name([a, b]));
            let instances = [instance];
            let clue = Instance::clue(&instances);
            let (noun, rule) =
                wordings.entry(values).or_insert_with(|| all_shown(&Wording::new(&instances, &clue, None)));
            let name = format!("missing {noun} {}", notation::between(self.builder.board(), [a, b]));
            let words = Words { name, rule: Some(rule.clone()) };
            let clue = Clue { title, label, words, is_absence: true, is_placed: false, ..clue };
            self.add_clue(Built::of_parts(clue, vec![part], at))?;
        }
        Ok(())
    }
}

/// What such a clue is called, and the rule that all are shown.
fn all_shown(wording: &Wording) -> (String, String) {
    let meaning = wording.rule().map(|rule| format!(": {}", clause(&rule))).unwrap_or_default();
    let noun = wording.full_label();
    let rule = format!("Every possible {noun} is shown{meaning}.");
    (noun, rule)
}
