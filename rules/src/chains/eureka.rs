//! Chains in Eureka notation: `=` is a strong link and `-` a weak one, and a digit is repeated only
//! where it changes and at the ends.

use crate::technique::*;

/// Digits joined by links, all in the same cells: `(1-5)r4c1`.
struct Term<'a> {
    /// The link that leads to it.
    link: char,
    digits: String,
    last_digit: &'a str,
    cells: Vec<Cell>,
}

/// A step whose roles are one chain.
pub(crate) fn describe_chain(step: &Step, position: &Position) -> Text {
    let ending = if step.candidates("loop").next().is_some() { " - loop" } else { "" };
    text!("{}{}{}", eureka(position, None, &step.reasoning.roles), ending, grounds_cited(step, position))
}

/// ` [with 10(2) at r1c1 and leftovers r1c4 = r4c2]`, if some link goes through such things.
pub(crate) fn grounds_cited(step: &Step, position: &Position) -> Text {
    let cages = step.constraints("cage").map(|&id| Text::from(id));
    let halves = step.cells("leftover").map(|half| Text::cells(half.iter().copied()));
    let leftovers = halves.tuples().map(|(first, second)| text!("leftovers {} = {}", first, second));
    let cited = cages.chain(leftovers).unique_by(|ground| ground.render(position)).listed("and");
    if cited.is_empty() { cited } else { text!(" [with {}]", cited) }
}

/// The chain in `roles`, after a weak link from `origin` if there is one.
pub(crate) fn eureka(position: &Position, origin: Option<Candidate>, roles: &[(&str, Item)]) -> Text {
    let board = position.board();
    let in_role = |wanted| roles.iter().filter(move |(role, _)| *role == wanted).map(|(_, item)| item);
    let nodes =
        in_role("chain").filter_map(|item| if let Item::Candidates(node) = item { Some(node) } else { None });
    let mut terms: Vec<Term> = Vec::new();
    let mut add = |link: char, digits: String, last_digit, cells: Vec<Cell>| match terms.last_mut() {
        Some(term) if term.cells == cells && cells.len() == 1 => {
            term.digits += &format!("{link}{digits}");
            term.last_digit = last_digit;
        }
        _ => terms.push(Term { link, digits, last_digit, cells }),
    };
    let symbol = |candidate| board.name_of(candidate);
    origin.inspect(|&origin| add('-', symbol(origin).to_owned(), symbol(origin), vec![origin.cell]));
    for ((from, to), base) in nodes.tuples().zip(in_role("base")) {
        let (entering, leaving) = (from[0], to[0]);
        if let Item::Cells(cells) = base {
            let digits =
                cells.iter().fold(DigitSet::EMPTY, |digits, &cell| digits | position.candidates(cell));
            let inner =
                board.values_of(cells[0]).names(digits.without(entering.digit).without(leaving.digit));
            add(
                '-',
                format!("{}={inner}{}", symbol(entering), symbol(leaving)),
                symbol(leaving),
                cells.clone(),
            );
        } else {
            for (link, node) in [('-', from), ('=', to)] {
                add(
                    link,
                    symbol(node[0]).to_owned(),
                    symbol(node[0]),
                    node.iter().map(|candidate| candidate.cell).collect(),
                );
            }
        }
    }
    let mut text = Text::default();
    for (index, term) in terms.iter().enumerate() {
        if index > 0 {
            text += text!(" {} ", term.link);
        }
        if index == 0 || index + 1 == terms.len() || term.digits != terms[index - 1].last_digit {
            text += text!("({})", term.digits);
        }
        text += notation::cells_with(board, term.cells.iter().map(|&cell| board.holder(cell)), "|");
    }
    text
}
