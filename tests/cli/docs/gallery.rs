//! Makes the manual's gallery from the built-in variants.

use itertools::Itertools;
use toml::Table;

use super::assert_current;
use crate::run;

const INTRODUCTION: &str = "# Gallery

These are the built-in variants, each with its sample puzzle. To try one, run `coverset solve example:NAME`.
`coverset variant show NAME` prints its definition, and with `--example` a puzzle to start from.
";
const SECTIONS: [&str; 3] = [
    "## Grids\n\nThese set the houses and the basic rules. Most extend `classic`, and so have boxes.",
    "## Further rules\n\nThese add something that holds all over the grid. They go with any of the grids.",
    "## Clues\n\nThese only declare kinds of clue, for a puzzle to [place](clues.md#placing-a-clue). They go with any of\nthe above.",
];

fn section_of(definition: &Table) -> usize {
    let is_idle = |key: &String| ["about", "kinds", "recognised", "example"].contains(&key.as_str());
    let has_kinds = definition.contains_key("kinds");
    if definition.contains_key("extends") && !has_kinds {
        0
    } else {
        1 + usize::from(definition.keys().all(is_idle))
    }
}

/// The kinds that a puzzle can place, each with its parameters.
fn kinds(definition: &Table) -> String {
    let all = definition.get("kinds").into_iter().flat_map(|kinds| kinds.as_table().unwrap());
    let drawn = all.filter(|(_, kind)| kind.get("draw").and_then(|draw| draw.as_str()) != Some("none"));
    let mut described = drawn.map(|(name, kind)| {
        let parameters = kind.get("parameters").into_iter().flat_map(|list| list.as_array().unwrap());
        let names = parameters
            .map(|one| format!("`{}`", one.as_str().unwrap().split(' ').next().unwrap()))
            .join(", ");
        format!("`{name}`{}{names}", if names.is_empty() { "" } else { " with " })
    });
    described.join("; ")
}

#[test]
fn it_is_current() {
    let mut sections = SECTIONS.map(|heading| format!("\n{heading}\n"));
    for builtin in coverset::api::builtins() {
        let (name, definition): (_, Table) = (builtin.name, builtin.source.parse().unwrap());
        let picture = run(&["convert", &format!("example:{name}"), "--to", "svg"], "").out;
        assert_current(&format!("docs/gallery/{name}.svg"), &picture);
        let parent = definition.get("extends").and_then(|parent| parent.as_str());
        let notes = [
            Some(builtin.about),
            parent.map(|parent| format!("Extends `{parent}`.")),
            Some(kinds(&definition))
                .filter(|kinds| !kinds.is_empty())
                .map(|kinds| format!("Kinds: {kinds}.")),
            Some(format!(
                "<img src=\"gallery/{name}.svg\" width=\"300\" alt=\"The sample puzzle of {name}\">"
            )),
        ];
        sections[section_of(&definition)] +=
            &format!("\n### {name}\n\n{}\n", notes.iter().flatten().join("\n\n"));
    }
    assert_current("docs/gallery.md", &(INTRODUCTION.to_owned() + &sections.concat()));
}
