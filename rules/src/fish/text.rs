//! Fish as the forums write them: `(8) c9b5\r26 + fr4c5`.

use coverset_engine::Layout;

use crate::technique::*;

/// The digit, base, cover and fins in `roles`. A fin in two base sets is an endo-fin, marked `ef`.
pub(crate) fn describe_fish(position: &Position, roles: &[(&str, Item)]) -> String {
    let board = position.board();
    let (mut base, mut cover, mut fins) = (Vec::new(), Vec::new(), Vec::<Candidate>::new());
    for role in roles {
        match role {
            ("base", Item::Set(set)) => base.push(set),
            ("cover", Item::Set(set)) => cover.push(set),
            ("fin", Item::Candidates(candidates)) => fins.extend(candidates),
            _ => {}
        }
    }
    let digit = board.digit_name(the(position.live(base[0])).digit);
    let mut text = format!("({digit}) {}\\{}", sectors_name(position, &base), sectors_name(position, &cover));
    let (inner, outer): (Vec<_>, Vec<_>) = fins
        .into_iter()
        .partition(|fin| base.iter().filter(|truth| position.live(truth).contains(fin)).count() > 1);
    for (mark, fins) in [("f", outer), ("ef", inner)] {
        if !fins.is_empty() {
            text += &format!(" + {mark}{}", board.cells_name(fins.iter().map(|fin| fin.cell)));
        }
    }
    text
}

/// Sets of one digit: run together where that reads only one way (`r26d1`), else with commas (`r2,r12`).
pub(crate) fn sectors_name(position: &Position, sets: &[&Set]) -> String {
    let layout = position.layout();
    let name = |set: &&Set| match set {
        Set::House(house, _) => layout.house(*house).name.clone(),
        _ => format!("{{{}}}", position.board().cells_name(position.live(set).map(|member| member.cell))),
    };
    let names = sets.iter().map(name).collect_vec();
    let Some(short) = names.iter().map(|name| short_name(layout, name)).collect::<Option<Vec<_>>>() else {
        return names.join(",");
    };
    let runs = short.chunk_by(|a, b| a.0 == b.0);
    runs.map(|run| format!("{}{}", run[0].0, run.iter().map(|(_, number)| number).join(""))).join("")
}

/// The letter and the figure of a name such as `r2`, unless houses of that letter run to two figures.
fn short_name(layout: &Layout, name: &str) -> Option<(char, char)> {
    let (letter, figure) = name.chars().collect_tuple()?;
    let is_longer = |other: &str| {
        other.strip_prefix(letter).is_some_and(|rest| rest.len() > 1 && rest.parse::<usize>().is_ok())
    };
    (figure.is_ascii_digit() && !layout.houses().any(|(_, house)| is_longer(&house.name)))
        .then_some((letter, figure))
}
