//! What a variant is made of, and whether any grid satisfies it.

use std::sync::Arc;

use coverset_engine::{Cell, Interrupted, Layout, Position, search};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Error, Note, Prose, Question, Session, Status};
use crate::render::terminal::{self, style};

/// Lists in words are cut short after this many entries.
const MOST_SHOWN: usize = 12;

/// Lists the houses, hidden houses and leftovers of the rules, and looks for a grid that satisfies them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckVariant {}

/// The answer to [`CheckVariant`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Checked {
    /// A grid that satisfies the rules, in one-line form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    /// `variant check`: what the variant is made of.
    pub variant: VariantReport,
    #[serde(skip)]
    layout: Arc<Layout>,
}

/// What a variant is made of, and what follows from its houses.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VariantReport {
    /// The declared houses.
    pub houses: Vec<HouseReport>,
    /// The number of pairs, sums and scans.
    pub constraints: usize,
    /// The kinds of clue that it declares.
    pub kinds: Vec<String>,
    /// The cells of each full house that follows from the declared ones.
    pub hidden_houses: Vec<String>,
    /// Two sets of cells that hold the same digits.
    pub leftovers: Vec<[String; 2]>,
}

/// A declared house.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HouseReport {
    /// Such as `r1`.
    pub name: String,
    /// Such as `row`.
    pub kind: String,
    /// Such as `r1c123456789`.
    pub cells: String,
    /// Whether it holds every digit.
    pub full: bool,
}

impl VariantReport {
    fn new(layout: &Layout, kinds: Vec<String>) -> Self {
        let name = |cells: &Vec<Cell>| layout.board().cells_name(cells.iter().copied());
        let houses = layout.houses().map(|(id, house)| HouseReport {
            name: house.name.clone(),
            kind: house.kind.clone(),
            cells: name(&house.cells),
            full: layout.is_full(id),
        });
        Self {
            houses: houses.collect(),
            constraints: layout.constraints().len(),
            kinds,
            hidden_houses: layout.hidden_houses().iter().map(|hidden| name(&hidden.cells)).collect(),
            leftovers: layout
                .leftovers()
                .iter()
                .map(|leftovers| leftovers.halves.each_ref().map(name))
                .collect(),
        }
    }
}

impl Question for CheckVariant {
    type Body = Checked;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Checked>, Error> {
        let (layout, counter) = (&session.puzzle.setup.layout, control.counter());
        let variant = VariantReport::new(layout, session.puzzle.kinds());
        let mut answer = session.answer(Status::Ok, Checked { grid: None, variant, layout: layout.clone() });
        answer.warnings.extend(session.puzzle.rules_in_words().warnings.iter().map(Note::new));
        let count = search::count(&Position::new(layout.clone()), 1, counter.simd, counter.interrupt);
        match count.map(|mut count| count.samples.pop()) {
            Ok(Some(digits)) => answer.body.grid = Some(layout.board().line(digits.into_iter().map(Some))),
            Ok(None) => answer.end(Status::Contradiction, "no grid satisfies this variant".to_owned()),
            Err(Interrupted) => answer.end(Status::Stopped, control.reason()),
        }
        Ok(answer)
    }
}

impl Prose for Answer<Checked> {
    fn styled(&self) -> String {
        let Checked { grid, variant, layout } = &self.body;
        let verdict =
            grid.as_ref().map_or_else(|| self.verdict(), |grid| format!("A grid satisfies it: {grid}"));
        format!("{}{}{verdict}\n", self.title(), text(layout, variant))
    }
}

fn text(layout: &Layout, report: &VariantReport) -> String {
    let kinds = report.houses.iter().map(|house| &house.kind).unique().map(|kind| {
        let alike = report.houses.iter().filter(|house| house.kind == *kind);
        let partial = alike.clone().filter(|house| !house.full).count();
        let note = if partial == 0 { String::new() } else { format!(" ({partial} partial)") };
        format!("{kind}{note}: {}", alike.map(|house| &house.name).format(" "))
    });
    let leftovers = report.leftovers.iter().map(|halves| halves.join(" = "));
    let sections = [
        ("Houses", kinds.collect_vec()),
        ("Kinds of clue", report.kinds.clone()),
        ("Hidden houses", report.hidden_houses.clone()),
        ("Leftovers", leftovers.collect()),
    ];
    let mut text = format!(
        "{} cells, {} digits, {} pairs, sums and scans\n",
        layout.board().cell_count(),
        layout.board().size(),
        report.constraints
    );
    for (title, lines) in sections {
        text += &format!(
            "{}{}\n",
            style::strong(&format!("{title}:")),
            if lines.is_empty() { " none" } else { "" }
        );
        let more = (lines.len() > MOST_SHOWN).then(|| format!("and {} more", lines.len() - MOST_SHOWN));
        text.extend(
            lines
                .into_iter()
                .take(MOST_SHOWN)
                .chain(more)
                .map(|line| format!("  {}\n", terminal::printable(&line))),
        );
    }
    text
}
