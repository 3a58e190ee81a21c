//! The kinds of clue that a setter asks for by name, to finish a draft with.

use itertools::Itertools;

use super::invention::{OpenKind, open_kind};
use crate::compile::cage_kind;
use crate::document::{BLANK, CAGE_KIND, folded};
use crate::fault::{excerpt, suggestion};
use crate::{Builtin, Diagnostic, Loader, Puzzle};

impl Puzzle {
    /// The kinds that `names` stand for, and this puzzle with any built-ins that it needs for them. A name is that of
    /// a kind, or of a built-in that has some.
    pub fn offering(&self, names: &[String]) -> Result<(Self, Vec<OpenKind>), Diagnostic> {
        let (mut puzzle, mut wanted) = (self.clone(), Vec::new());
        for name in names.iter().map(|name| folded(name.trim())) {
            let is_it = |kind: &str| [Some(&*name), name.strip_suffix('s')].contains(&Some(kind));
            if let Some(kind) = puzzle.placeable_kinds().into_iter().find(|kind| is_it(&kind.name)) {
                wanted.push(kind.name);
                continue;
            }
            let declared = Builtin::with_kinds()
                .map(|(builtin, kinds)| (builtin, kinds.into_iter().map(|entry| entry.name).collect_vec()));
            let declared = declared.collect_vec();
            let one = declared.iter().find_map(|(builtin, kinds)| {
                Some((*builtin, vec![kinds.iter().find(|kind| is_it(kind))?.clone()]))
            });
            let Some((builtin, kinds)) = one.or_else(|| declared.iter().find(|own| is_it(own.0)).cloned())
            else {
                let own = self.placeable_kinds();
                let known =
                    declared.iter().flat_map(|(_, kinds)| kinds).chain(own.iter().map(|kind| &kind.name));
                let hint = suggestion(&name, &known.map(String::as_str).unique().collect_vec());
                return Err(Diagnostic::new(
                    "unknown-kind",
                    format!("there is no kind `{}`: {hint}", excerpt(&name)),
                ));
            };
            puzzle = puzzle.extending(builtin)?;
            wanted.extend(kinds);
        }
        let kinds =
            puzzle.placeable_kinds().into_iter().filter(|kind| wanted.contains(&kind.name)).collect_vec();
        let refusal = |kind: &OpenKind| {
            let cause = match kind.is_all_shown {
                true => "all such clues are shown already",
                false => (kind.style == "none").then_some("it is not drawn")?,
            };
            Some(Diagnostic::new(
                "unsupported-rule",
                format!("no `{}` can be added, since {cause}", kind.name),
            ))
        };
        kinds.iter().find_map(refusal).map_or(Ok((puzzle, kinds)), Err)
    }

    fn placeable_kinds(&self) -> Vec<OpenKind> {
        let mut kinds = self.drawable_kinds();
        if kinds.iter().all(|kind| kind.name != CAGE_KIND) {
            kinds.push(self.in_stack(|stack| open_kind(stack, cage_kind(stack))));
        }
        kinds
    }

    /// The same puzzle with the kinds of one more built-in, which must bring no rule of its own.
    fn extending(&self, builtin: &str) -> Result<Self, Diagnostic> {
        if self.variant.builtins.contains(&builtin) {
            return Ok(self.clone());
        }
        let mut document = self.document();
        let parents = document.extends.get_or_insert_default();
        parents.extend(parents.is_empty().then_some(BLANK).into_iter().chain([builtin]).map(str::to_owned));
        let extended = Loader::new().load_json(&serde_json::json!(document))?;
        let sizes = |puzzle: &Self| {
            let layout = &puzzle.setup.layout;
            [layout.board().variable_count(), layout.house_count(), layout.constraints().len()]
        };
        if sizes(&extended) != sizes(self) {
            let message =
                format!("`{builtin}` has rules besides its clues: add it to `extends` if you want them");
            return Err(Diagnostic::new("unsupported-rule", message));
        }
        Ok(Self { provisional_regions: self.provisional_regions.clone(), ..extended })
    }
}
