//! Fish as the forums write them: `(8) c9b5\r26 + fr4c5`.

use coverset_engine::Layout;

use crate::technique::*;

/// The digit, base, cover and fins in `roles`. A fin in two base sets is an endo-fin, marked `ef`.
pub(crate) fn describe_fish(position: &Position, roles: &[(&str, Item)]) -> Text {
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
    let mut text = text!("({}) {}\\{}", digit, sectors_name(position, &base), sectors_name(position, &cover));
    let (inner, outer): (Vec<_>, Vec<_>) = fins
        .into_iter()
        .partition(|fin| base.iter().filter(|truth| position.live(truth).contains(fin)).count() > 1);
    for (mark, fins) in [("f", outer), ("ef", inner)] {
        if !fins.is_empty() {
            text += text!(" + {}{}", mark, Text::cells(fins.iter().map(|fin| fin.cell)));
        }
    }
    text
}

/// Sets of one digit: run together where that reads only one way (`r26d1`), else with commas (`r2,r12`). A row before
/// a column takes one too, since `r3c1` is a cell.
pub(crate) fn sectors_name(position: &Position, sets: &[&Set]) -> Text {
    let layout = position.layout();
    let name = |set: &&Set| match set {
        Set::House(house, _) => Text::from(*house),
        _ => text!("{{{}}}", Text::cells(position.live(set).map(|member| member.cell))),
    };
    let shortened = |set: &&Set| {
        let Set::House(house, _) = set else { return None };
        let house = layout.house(*house);
        short_name(layout, &house.name).map(|(letter, figure)| (letter, figure, &house.cells))
    };
    let Some(short) = sets.iter().map(shortened).collect::<Option<Vec<_>>>().filter(|all| all.len() > 1)
    else {
        return sets.iter().map(name).joined(",");
    };
    let runs = short.chunk_by(|a, b| a.0 == b.0).map(|run| {
        let name: String = [run[0].0].into_iter().chain(run.iter().map(|house| house.1)).collect();
        Text::named(name, run.iter().flat_map(|house| house.2).copied())
    });
    let reads_as_cell = short.windows(2).any(|two| (two[0].0, two[1].0) == ('r', 'c'));
    runs.joined(if reads_as_cell { "," } else { "" })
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
