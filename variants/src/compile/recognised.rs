//! Checks the entries of `recognised`, which add nothing to a layout.

use itertools::Itertools;

use crate::document::Effect;
use crate::fault::{Result, excerpt, suggestion};
use crate::stack::Stack;

pub(super) fn check(stack: Stack) -> Result<()> {
    let own = stack
        .all("recognised", |document| &document.rules.recognised)
        .filter(|(at, _)| !stack.is_builtin(at.layer));
    for (at, entry) in own {
        if entry.is_drawn() && entry.on.is_empty() {
            return Err(at.fault("missing-key", "this needs `on`, the shape that it is drawn as"));
        }
        let kinds = stack.all("kinds", |document| &document.rules.kinds).map(|(_, kind)| kind).collect_vec();
        let parameters = match &entry.effect {
            Some(Effect::Kind(name)) => {
                let own = kinds.iter().rfind(|kind| kind.name == *name).ok_or_else(|| {
                    let hint = suggestion(name, &kinds.iter().map(|kind| &*kind.name).collect_vec());
                    at.key("kind")
                        .fault("unknown-kind", format!("there is no kind `{}`: {hint}", excerpt(name)))
                })?;
                own.kind.parameters.iter().map(|parameter| &*parameter.0).collect()
            }
            _ => Vec::new(),
        };
        let mut named = entry
            .phrases
            .iter()
            .flat_map(|phrase| phrase.split('{').skip(1))
            .filter_map(|rest| rest.split('}').next());
        if let Some(name) = named.find(|name| !parameters.contains(name)) {
            return Err(at
                .key("phrases")
                .fault("bad-value", format!("its kind has no parameter `{}`", excerpt(name))));
        }
    }
    Ok(())
}
