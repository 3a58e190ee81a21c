//! Clues: from a kind and its place to houses and constraints.

mod absences;
mod arguments;
mod choices;
mod counts;
mod instance;
mod liars;
mod memo;
mod placing;
mod primitives;
mod ranks;
mod rules;
mod scans;
mod stages;
mod stepper;
mod wording;

use std::cell::Cell as Counter;
use std::sync::{Arc, LazyLock};

use coverset_engine::Cell;
use coverset_engine::model::{Clue, Condition, Constraint, PairTable, Scan, Words};
use itertools::Itertools;
pub(crate) use placing::clue_cells;
pub(super) use placing::{layer_named, shifted};

use super::boxes::Boxes;
use super::builder::Unnamed;
use super::{Absences, Compiler, FormulaCache, words};
use crate::document::{CAGE_KIND, KindEntry};
use crate::fault::{At, Fault, Result, excerpt, suggestion};
use crate::limits::{MAX_PAIRS, MAX_TOTAL_SCAN_STATES};
use crate::phrases::{Clause, Junction};
use crate::stack::Stack;
use crate::{Builtin, Document};

/// The kind of the clues that are written as cages.
pub(crate) fn cage_kind(stack: Stack) -> &'static KindEntry {
    static KINDS: LazyLock<[Document; 2]> = LazyLock::new(|| {
        [(false, "may repeat"), (true, "do not repeat")].map(|(distinct, repeats)| {
            let kind = serde_json::json!({
                "says": format!("The digits in a cage add up to the number in its corner, and {repeats}."),
                "draw": "cage",
                "parameters": ["sum"],
                "distinct": distinct,
                "sums": [{ "total": "sum" }],
            });
            Document::from_json(&serde_json::json!({ "kinds": { CAGE_KIND: kind } }))
                .expect("it is a valid document")
        })
    });
    &KINDS[usize::from(stack.has_distinct_cages())].rules.kinds[0]
}

/// What all the clues of a layout have used so far.
#[derive(Default)]
pub(super) struct Ledger {
    /// The bytes of expression that have been evaluated.
    work: Counter<usize>,
    states: usize,
    /// Equal tables are shared.
    tables: Vec<Arc<PairTable>>,
    pairs: memo::Memo<PairTable>,
    scans: memo::Memo<Scan>,
}

/// A kind, and where it is declared.
type Declared<'a> = (At, &'a KindEntry);

/// A clue that is ready to join the layout.
#[derive(Clone)]
pub(super) struct Built {
    /// It has no constraints yet.
    pub clue: Clue,
    /// One for each different number in its list, or else one.
    parts: Vec<Part>,
    at: At,
    /// What it demands, unless that is best said by its name.
    demand: Option<Clause>,
    /// The conditions without which it demands nothing.
    guards: Vec<Clause>,
    /// Whether its entry has an `about` of its own.
    has_about: bool,
}

#[derive(Clone, Default)]
struct Part {
    /// What faults call it.
    title: String,
    /// Its cells that all differ, if some do.
    house: Option<Vec<Cell>>,
    constraints: Vec<Unnamed>,
    /// Whether no digits meet it, which is a mistake unless it is one option of several.
    is_impossible: bool,
}

impl Built {
    pub fn new(clue: Clue, constraints: impl IntoIterator<Item = Unnamed>, at: At) -> Self {
        let part = Part {
            title: clue.title.clone(),
            constraints: constraints.into_iter().collect(),
            ..Part::default()
        };
        Self::of_parts(Clue { style: "none".to_owned(), ..clue }, vec![part], at)
    }

    fn of_parts(clue: Clue, parts: Vec<Part>, at: At) -> Self {
        Self { clue, parts, at, demand: None, guards: Vec::new(), has_about: false }
    }

    /// The statement that it holds.
    fn statement(&self) -> Clause {
        let demand =
            self.demand.clone().unwrap_or_else(|| format!("the {} holds", self.clue.words.name).into());
        if self.guards.is_empty() {
            return demand;
        }
        let guard = Clause::joined(self.guards.clone(), Junction::And);
        Clause::intricate(format!("{} if {}", demand.enclosed(), guard.enclosed()))
    }

    /// A clue that has its own `text` as its title.
    pub fn rule(
        kind: &str,
        text: &str,
        words: Words,
        cells: Vec<Cell>,
        constraint: impl IntoIterator<Item = Unnamed>,
        at: At,
    ) -> Self {
        let (kind, text) = (kind.to_owned(), text.split_whitespace().join(" "));
        let title = format!("{kind} {text}");
        Self::new(Clue { label: kind.clone(), kind, title, words, cells, ..Clue::default() }, constraint, at)
    }
}

/// Says which clue a fault is about.
fn blame(title: &str, mut fault: Box<Fault>) -> Box<Fault> {
    fault.message = format!("{title}: {}", fault.message);
    fault
}

impl<'a> Compiler<'a> {
    /// Refuses a name in any kind, placed or not, that the documents give no meaning.
    pub(super) fn check_kinds(&self) -> Result<()> {
        for (declared, entry) in self.stack.all("kinds", |document| &document.rules.kinds) {
            for mention in entry.mentions.iter() {
                let (mut at, admitted) =
                    (mention.at, mention.admitted.iter().map(String::as_str).collect_vec());
                at.layer = declared.layer;
                let [row, a, b] = ["row", "a", "b"].map(|sign| admitted.contains(&sign));
                let subjects = vec![Cell(0); if b { 2 } else { usize::from(row || a) }];
                self.glossary().check(&mention.expression, &subjects, &admitted, at)?;
            }
        }
        Ok(())
    }

    pub(super) fn add_clues(
        &mut self,
        boxes: &Boxes,
        formulas: &FormulaCache,
        absences: Absences,
    ) -> Result<()> {
        let placed = self.place_all(boxes, formulas)?;
        let shown = placed.iter().flat_map(placing::Entry::certain).collect_vec();
        self.warnings.extend(shown.iter().filter_map(|clue| clue.gap(self.builder.board())));
        for entry in &placed {
            self.interrupt.check()?;
            for built in self.build(entry, &shown)? {
                let is_idle =
                    |part: &&Part| part.house.is_none() && part.constraints.is_empty() && !part.is_impossible;
                for part in built.parts.iter().filter(is_idle).filter(|_| !built.clue.is_everywhere) {
                    let message = "any digits meet it; check its cells, its `toward` and its kind";
                    self.warnings.push(*blame(&part.title, built.at.fault("no-effect", message)));
                }
                self.add_clue(built)?;
            }
        }
        if absences == Absences::Count {
            self.add_absences(&shown)?;
        }
        self.tell_clues_apart();
        Ok(())
    }

    /// Clues of one kind that start in one cell are called by their ends, and if need be their way.
    fn tell_clues_apart(&mut self) {
        let board = self.builder.board().clone();
        words::tell_apart(&board, self.builder.clues_mut().iter_mut());
        for shows_way in [false, true] {
            let clues = self.builder.clues_mut();
            let rivals =
                clues.iter().map(|clue| (clue.title.clone(), &clue.cells)).unique().counts_by(|one| one.0);
            for clue in clues.iter_mut().filter(|clue| rivals[&clue.title] > 1 && !clue.is_absence) {
                match (shows_way, &clue.cells[..]) {
                    (false, &[first, .., last]) => {
                        clue.title = format!(
                            "{} from {} to {}",
                            clue.label,
                            board.cell_name(first),
                            board.cell_name(last)
                        );
                    }
                    (true, &[_, second, _, ..]) => {
                        clue.title += &format!(" through {}", board.cell_name(second))
                    }
                    _ => {}
                }
            }
        }
    }

    /// The last kind of this name.
    fn kind(&self, name: &str, at: At) -> Result<Declared<'a>> {
        let kinds = || {
            self.stack
                .all("kinds", |document| &document.rules.kinds)
                .map(|(at, entry)| (at.as_member(), entry))
        };
        let declared = kinds().filter(|(_, entry)| entry.name == name).last();
        declared.or_else(|| (name == CAGE_KIND).then(|| (at, cage_kind(self.stack)))).ok_or_else(|| {
            let known = kinds().map(|(_, entry)| &*entry.name).collect_vec();
            let hint =
                match Builtin::with_kinds().find(|(_, kinds)| kinds.iter().any(|entry| entry.name == name)) {
                    Some((builtin, _)) => format!("add `{builtin}` to `extends`"),
                    None if known.is_empty() => {
                        "declare it under `kinds`, or extend a variant that does".to_owned()
                    }
                    None => suggestion(name, &known),
                };
            at.fault("unknown-kind", format!("there is no kind `{}`: {hint}", excerpt(name)))
        })
    }

    pub(super) fn add_clue(&mut self, Built { mut clue, parts, at, .. }: Built) -> Result<()> {
        clue.constraints.start = self.builder.next_constraint_id();
        for part in parts {
            let title = part.title.clone();
            self.add_part(&clue, part, at).map_err(|fault| blame(&title, fault))?;
        }
        clue.constraints.end = self.builder.next_constraint_id();
        self.builder.clue(clue);
        at.limit(self.builder.clues().len(), MAX_PAIRS, "clues, once absences are spelled out")
    }

    fn add_part(&mut self, clue: &Clue, mut part: Part, at: At) -> Result<()> {
        if part.is_impossible {
            return Err(at.fault("bad-clue", "no digits can meet it"));
        }
        let name =
            self.names.automatic(&format!("{}{}.", if clue.is_absence { "no-" } else { "" }, clue.kind));
        if let Some(cells) = part.house {
            let board = self.builder.board();
            if cells.iter().all(|&cell| board.takes_only(cell, board.digits())) {
                self.builder
                    .house(&name, &clue.kind, cells)
                    .map_err(|error| at.key("cells").refusal(error))?;
            } else {
                part.constraints.extend(self.constraint_builder(&clue.kind, at).all_differ(&cells)?);
            }
        }
        for (number, (cells, mut condition)) in (1..).zip(part.constraints) {
            if let Condition::Pair(table) = &mut condition {
                match self.ledger.tables.iter().rev().take(64).find(|known| *known == table) {
                    Some(known) => *table = Arc::clone(known),
                    None => self.ledger.tables.push(Arc::clone(table)),
                }
            }
            self.ledger.states += condition.scan_states();
            let id =
                self.builder.constraint(Constraint { name: format!("{name}.{number}"), cells, condition });
            at.limit(id.map_err(|error| at.refusal(error))?.index() + 1, MAX_PAIRS, "pairs, sums and scans")?;
            at.limit(self.ledger.states, MAX_TOTAL_SCAN_STATES, "scan states in all clues")?;
        }
        Ok(())
    }
}
