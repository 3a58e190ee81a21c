//! The entries of `sums`, and cages whose clue is a formula, in words.

use coverset_engine::model::{Operator, Words};
use coverset_engine::{Cell, notation};

use super::Vocabulary;
use crate::compile::Compiler;
use crate::compile::glossary::Glossary;
use crate::document::SumEntry;
use crate::expression::{Expression, Meaning};
use crate::fault::At;
use crate::phrases::{Clause, authored, shown_number};
use crate::text::cell_list;

impl Compiler<'_> {
    /// An entry of `sums` that reads these `cells`.
    pub(in crate::compile) fn sum_words(&self, entry: &SumEntry, cells: &[Cell]) -> Words {
        let own = || {
            let rule = Expression::open(entry.rule.clone(), &[], At::default()).ok()?;
            rule.as_statement(true, &[], |name| self.summand(name)).map(Clause::sentence)
        };
        let name = format!("sum {}", notation::place(self.builder.board(), cells));
        Words { name, rule: authored(entry.about.as_ref()).or_else(own) }
    }

    /// What a name in a sum stands for: an unknown, a cage, or what some cells count for.
    fn summand(&self, name: &str) -> Option<Meaning> {
        let (board, glossary) = (self.builder.board(), self.glossary());
        if let Some(unknown) = board.unknown(name) {
            return Some(Meaning::Number(unknown.name.clone()));
        }
        if let Some(cage) = self.builder.cages().iter().find(|cage| cage.name.eq_ignore_ascii_case(name)) {
            return Some(Meaning::Number(format!(
                "the total of the {}",
                notation::cage_name(board, None, cage.cells[0])
            )));
        }
        let meaning = |cell| Vocabulary::naming(glossary, &[]).meaning(glossary.worth_of(cell), None);
        let number = |&cell| if let Meaning::Number(name) = meaning(cell) { Some(name) } else { None };
        match &cell_list(board, name, At::default()).ok()?[..] {
            &[cell] => Some(meaning(cell)),
            cells => cells.iter().map(number).collect::<Option<_>>().map(Meaning::Total),
        }
    }
}

/// A cage that starts at `first`, and whose corner has the `label` for `total`.
pub(in crate::compile) fn cage(
    glossary: Glossary,
    first: Cell,
    label: &str,
    operator: Operator,
    total: &Expression,
) -> Words {
    let corner = Some(shown_number(label)).filter(|&corner| corner != "?");
    let name = notation::cage_name(glossary.board, corner, first);
    let says = || notation::cage_rule(operator, &Vocabulary::naming(glossary, &[]).noun(total));
    let rule = match corner {
        Some(_) if operator == Operator::Sum => None,
        Some(corner) => Some(format!("In a cage marked {corner}, {}.", says())),
        None => Some(format!("In the {name}, {}.", says())),
    };
    Words { name, rule }
}
