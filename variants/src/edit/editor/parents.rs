//! Adding a variant to `extends`, and taking one away with all that needs it.

use coverset_engine::model::Role;
use coverset_engine::{Cell, Setup};
use itertools::Itertools;
use toml_edit::{Array, Item, Value};

use super::Editor;
use super::lists::remove;
use crate::compile::sum_range;
use crate::document::{BLANK, Body, ClueEntry, Invented, Rules, folded};
use crate::edit::comments::set;
use crate::edit::pieces::Entry;
use crate::text::write_marks;
use crate::{Diagnostic, Document, builtin};

/// The rules of a built-in, and of all that it extends.
fn lineage(name: &str) -> Vec<Rules> {
    let Ok(document) = builtin(name).and_then(|builtin| Document::parse(&builtin.file())) else {
        return Vec::new();
    };
    document.extends.iter().flatten().flat_map(|parent| lineage(parent)).chain([document.rules]).collect()
}

fn has_kind(clue: &ClueEntry, kinds: &[String]) -> bool {
    matches!(&clue.body, Body::Placed(placed) if kinds.contains(&placed.kind))
        || clue.parts().iter().any(|part| has_kind(part, kinds))
}

fn reads(pair: &Item, layer: &str) -> bool {
    let text = |key| pair.get(key).and_then(Item::as_str).unwrap_or_default();
    let mut names = text("rule").split(|one: char| !one.is_alphanumeric() && !"._".contains(one));
    text("layer") == layer || names.any(|name| name.split_once('.').is_some_and(|(_, part)| part == layer))
}

impl Editor<'_> {
    /// A path cannot be without ends, so it gets two opposite corners.
    pub(super) fn extend(&mut self, variant: &str) {
        self.change_parents(|parents| parents.push(variant));
        for path in lineage(variant)
            .iter()
            .flat_map(|rules| &rules.paths)
            .filter(|path| path.entry.is_loop != Some(true))
        {
            self.set_end(&path.name, Cell(0), false);
            self.set_end(&path.name, Cell::new(self.board().cell_count() - 1), true);
        }
    }

    pub(super) fn retract(&mut self, variant: &str) -> Result<(), Diagnostic> {
        let kept = self
            .puzzle
            .parents()
            .iter()
            .filter(|&name| name != variant)
            .flat_map(|name| lineage(name))
            .collect_vec();
        let gone = lineage(variant);
        let lost = |names: fn(&Rules) -> Vec<String>, own: &[String]| {
            gone.iter()
                .flat_map(names)
                .filter(|name| !own.contains(name) && !kept.iter().flat_map(names).contains(name))
                .collect_vec()
        };
        let kind_names = |rules: &Rules| rules.kinds.iter().map(|kind| kind.name.clone()).collect();
        let kinds = lost(kind_names, &kind_names(self.rules));
        let loses = |what| {
            gone.iter().any(|rules| rules.invent.contains(&what))
                && kept.iter().all(|rules| !rules.invent.contains(&what))
        };
        let changed_worth =
            gone.iter().flat_map(|rules| &rules.layers).any(|layer| layer.entry.worth.is_some());
        // From the last, so that those still to come keep their places.
        for piece in self.puzzle.pieces().iter().rev() {
            let needs_it = match piece.entry {
                Entry::Clue(index) => has_kind(&self.rules.clues[index], &kinds),
                Entry::Pair(..) => loses(Invented::Signs) && piece.shapes[0].style == "sign",
                Entry::Cage(index) => changed_worth && self.is_beyond_digits(index),
            };
            if needs_it {
                self.erase(piece)?;
            }
        }
        let keys =
            [(Invented::Sums, &["cages", "cage_map", "totals"][..]), (Invented::Regions, &["regions"])];
        keys.iter()
            .filter(|(what, _)| loses(*what))
            .flat_map(|(_, keys)| *keys)
            .for_each(|key| _ = self.keys.remove(key));
        let shown = self.rules.all_shown.iter().filter(|name| !kinds.contains(&folded(name))).collect_vec();
        if shown.len() < self.rules.all_shown.len() {
            set(&mut self.keys["all_shown"], Value::from_iter(shown));
        }
        let paths = lost(|rules| rules.paths.iter().map(|path| path.name.clone()).collect(), &[]);
        let layers = lost(|rules| rules.layers.iter().map(|layer| layer.name.clone()).collect(), &[]);
        let regions = gone.iter().any(Rules::finds_regions).then(|| "region".to_owned());
        self.forget(&layers.into_iter().chain(paths).chain(regions).collect_vec());
        self.keys.retain(|key, item| {
            key == "extends"
                || item.as_array().is_none_or(|list| !list.is_empty())
                    && item.as_table_like().is_none_or(|table| !table.is_empty())
        });
        self.change_parents(|parents| parents.retain(|name| name.as_str() != Some(variant)));
        Ok(())
    }

    /// Whether a cage has a sum that only a doubler, a negator or the like makes possible.
    fn is_beyond_digits(&self, index: usize) -> bool {
        let cage = &self.puzzle.setup.layout.cages()[index];
        let range = sum_range(self.board(), cage.cells.len(), cage.house.is_some());
        cage.label.as_ref().and_then(|label| label.parse().ok()).is_some_and(|sum| !range.contains(&sum))
    }

    /// Takes out the givens of these layers and paths, the pairs that read them, and the paths' own keys.
    fn forget(&mut self, names: &[String]) {
        if let Some(paths) = self.keys.get_mut("paths").and_then(Item::as_table_like_mut) {
            names.iter().for_each(|name| _ = paths.remove(name));
        }
        if let Some(pairs) = self.keys.get_mut("pairs") {
            let entries = (0..).map_while(|index| pairs.get(index));
            for index in entries
                .positions(|pair| names.iter().any(|name| reads(pair, name)))
                .collect_vec()
                .into_iter()
                .rev()
            {
                remove(pairs, index);
            }
        }
        let mut setup = Setup { eliminated: Vec::new(), ..self.puzzle.setup.clone() };
        setup.givens.retain(|given| match self.board().role(given.cell) {
            Role::Layered(layer, _) => !names.contains(&layer.name),
            Role::Edge(edges, _) => !names.contains(&edges.name),
            _ => true,
        });
        if setup.givens.len() < self.puzzle.setup.givens.len() {
            self.set_digits("givens", write_marks(&setup).givens);
        }
    }

    /// The variants that demand regions go with them.
    pub(super) fn restore_boxes(&mut self) {
        self.keys.remove("regions");
        let needs_regions =
            |name: &str| lineage(name).iter().any(|rules| rules.invent.contains(&Invented::Regions));
        if self.puzzle.parents().iter().any(|name| needs_regions(name)) {
            self.change_parents(|parents| parents.retain(|name| !name.as_str().is_some_and(needs_regions)));
        }
    }

    /// Without any parent left the key goes, since `extends = []` would take the rows, columns and boxes too.
    fn change_parents(&mut self, change: impl FnOnce(&mut Array)) {
        let old = self.keys.get("extends");
        let mut parents = old
            .and_then(Item::as_array)
            .cloned()
            .unwrap_or_else(|| Array::from_iter(old.and_then(Item::as_str)));
        // A puzzle that starts from nothing must then say so by name.
        if old.is_some() && parents.is_empty() {
            parents.push(BLANK);
        }
        change(&mut parents);
        if !parents.to_string().trim().contains('\n') {
            Array::fmt(&mut parents);
        }
        match parents.is_empty() {
            true => _ = self.keys.remove("extends"),
            false => set(&mut self.keys["extends"], parents.into()),
        }
    }
}
