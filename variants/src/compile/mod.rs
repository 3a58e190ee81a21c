//! From merged documents to a layout.

mod assignments;
mod board;
mod boxes;
mod builder;
mod cages;
mod clues;
mod display;
mod formula;
mod foundation;
mod glossary;
mod houses;
mod layers;
mod linear;
mod names;
mod negation;
mod pairs;
mod paths;
mod provisional;
mod recognised;
mod regions;
mod size;
mod sums;
mod totals;
mod values;
mod variables;
mod words;

use std::cell::{OnceCell, RefCell};
use std::sync::{Arc, OnceLock};

use coverset_engine::model::LayoutBuilder;
use coverset_engine::{Board, Candidate};
use coverset_engine::{Interrupt, Layout};

use crate::document::{GRID_VARIABLES, Need, Rules};
use crate::fault::{At, Fault, Result, excerpt, suggestion};
use crate::stack::Stack;
use crate::text::Alphabet;
use board::Grids;
use boxes::Boxes;
pub(crate) use boxes::default_shape;
use builder::ConstraintBuilder;
use clues::Ledger;
use formula::FormulaCache;
use foundation::Foundation;
pub(crate) use glossary::Glossary;
use glossary::{Further, Worth};
use houses::HouseCount;
use names::Names;
pub(crate) use totals::sum_range;

pub(crate) use clues::{cage_kind, clue_cells};
pub(crate) use foundation::Precompiled;
pub(crate) use houses::house_kind;
pub(crate) use layers::DIGIT;
pub(crate) use paths::paths;
pub use provisional::Regions;
pub(crate) use provisional::{provisional_regions, region_map};
pub(crate) use regions::{found_regions, regions_rule};
pub(crate) use size::size_of;
pub(crate) use sums::relation;
pub(crate) use variables::{cipher, layers, marks, unknowns};
pub(crate) use words::{SIGN_RULE, about_of, either, filled, is_whole, spread_place};

/// A layout with what it takes to load puzzles on it.
#[derive(Debug)]
pub(crate) struct Compiled {
    pub layout: Arc<Layout>,
    pub alphabet: Alphabet,
    pub warnings: Vec<Fault>,
}

/// A layout under construction. Each kind of constraint adds its methods in a file of its own.
struct Compiler<'a> {
    stack: Stack<'a>,
    grids: Grids,
    builder: LayoutBuilder,
    worth: Option<Worth>,
    /// The variables that rules have asked for, and that the board lacks.
    lacking: &'a RefCell<Further>,
    names: Names,
    house_count: HouseCount,
    ledger: Ledger,
    warnings: Vec<Fault>,
    /// The warning of the first number in a list of values that no cell can hold.
    stray_value: OnceCell<Fault>,
    form: Form,
    interrupt: Interrupt<'a>,
}

/// Whether `all_shown` takes effect. It cannot while a generator is still placing the clues.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Absences {
    Count,
    Ignored,
}

/// The form that constraints take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// Each keeps the structure that its author gave it.
    AsWritten,
    /// Each is a pair, a plain sum or one scan. Solves that were saved before format 3 cite them so.
    Flattened,
}

/// What each drawn cell of a full grid counts for in sums.
pub(crate) fn worths(stack: Stack, board: &Board, grid: &[Candidate]) -> Vec<i64> {
    let worth = variables::worth(stack, board).ok().flatten();
    let glossary = Glossary { worth: worth.as_ref(), ..Glossary::plain(board) };
    board.cells().map(|cell| glossary.value(glossary.worth_of(cell), grid).unwrap_or_default()).collect()
}

/// Only compiling a rule shows which further variables it needs, so a document with such rules is compiled again.
pub(crate) fn compile(
    stack: Stack<'_>,
    size: usize,
    precompiled: &Precompiled,
    absences: Absences,
    form: Form,
    interrupt: Interrupt,
) -> Result<Compiled> {
    recognised::check(stack)?;
    let mut further = Further::default();
    loop {
        let lacking = RefCell::default();
        let compiled =
            compile_with(stack, size, precompiled, (absences, form), (&further, &lacking), interrupt);
        if !further.absorb(lacking.into_inner()) {
            return compiled;
        }
    }
}

fn compile_with(
    stack: Stack<'_>,
    size: usize,
    precompiled: &Precompiled,
    (absences, form): (Absences, Form),
    (further, lacking): (&Further, &RefCell<Further>),
    interrupt: Interrupt,
) -> Result<Compiled> {
    let (formulas, kept) =
        (&precompiled.formulas, precompiled.foundation(stack, size).filter(|_| further.is_empty()));
    let Foundation { grids, builder, names, house_count } = match kept.and_then(OnceLock::get) {
        Some(known) => Foundation::clone(known),
        None => Foundation::new(stack, size, further)?,
    };
    let (worth, ledger, stray_value) =
        (variables::worth(stack, builder.board())?, Ledger::default(), OnceCell::new());
    let mut compiler = Compiler {
        stack,
        grids,
        builder,
        worth,
        lacking,
        names,
        house_count,
        ledger,
        warnings: Vec::new(),
        stray_value,
        form,
        interrupt,
    };
    compiler.check_kinds()?;
    compiler.require_keys()?;
    let boxes = compiler.boxes()?;
    compiler.require_measures(&boxes)?;
    compiler.add_houses(&boxes, formulas, |entry| !boxes.moves(entry))?;
    if let Some(kept) = kept.filter(|_| compiler.warnings.is_empty()) {
        kept.get_or_init(|| Box::new(compiler.foundation()));
    }
    compiler.add_houses(&boxes, formulas, |_| true)?;
    compiler.with_worth_for("cages", Compiler::add_cages)?;
    compiler.with_worth_for("sums", Compiler::add_sums)?;
    compiler.add_pairs(&boxes)?;
    compiler.add_clues(&boxes, formulas, absences)?;
    compiler.add_layer_rules()?;
    compiler.add_found_regions()?;
    compiler.with_worth_for("cages", Compiler::add_cages_to_find)?;
    compiler.add_paths()?;
    compiler.add_drawings()?;
    compiler.add_fog()?;
    words::number_rivals(compiler.builder.words_mut().map(|words| (&mut words.name, &words.rule)));
    compiler.warnings.extend(compiler.stray_value.take());
    let layout = Arc::new(compiler.builder.build());
    Ok(Compiled { alphabet: Alphabet::new(layout.board()), layout, warnings: compiler.warnings })
}

type IsSet = fn(&Rules) -> bool;

/// The keys that a variant may require.
const REQUIRABLE: [(&str, IsSet); 7] = [
    ("regions", |rules| rules.regions.is_some()),
    ("holes", |rules| rules.holes.is_some()),
    ("values", |rules| rules.values.is_some()),
    ("cages", |rules| !rules.cages.is_empty() || rules.cage_map.is_some()),
    ("sums", |rules| !rules.sums.is_empty()),
    ("pairs", |rules| !rules.pairs.is_empty()),
    ("clues", |rules| !rules.clues.is_empty()),
];

impl Compiler<'_> {
    fn foundation(&self) -> Foundation {
        let (grids, builder) = (self.grids.clone(), self.builder.clone());
        Foundation { grids, builder, names: self.names.shared(), house_count: self.house_count }
    }

    fn require_keys(&self) -> Result<()> {
        for (at, requirement) in self.stack.all("requires", |document| &document.rules.requires) {
            let Need::Key(key) = &requirement.need else { continue };
            let Some((_, is_set)) = REQUIRABLE.iter().find(|(known, _)| known == key) else {
                let hint = suggestion(key, &REQUIRABLE.map(|(known, _)| known));
                return Err(at
                    .key("key")
                    .fault("bad-value", format!("`{}` cannot be required: {hint}", excerpt(key))));
            };
            if !self.stack.documents().any(|(_, document)| is_set(&document.rules)) {
                return Err(self.stack.top().key("extends").fault("missing-key", &requirement.message));
            }
        }
        Ok(())
    }

    fn require_measures(&self, boxes: &Boxes) -> Result<()> {
        for (at, requirement) in self.stack.all("requires", |document| &document.rules.requires) {
            let Need::Rule(rule) = &requirement.need else { continue };
            let measures = self.measures(boxes);
            let lacks_box = measures.box_shape.is_none() && formula::mentions_box_shape(rule);
            if lacks_box || rule.evaluate(GRID_VARIABLES, &measures.values(), at.key("rule"))? == 0 {
                return Err(self.blame_size().fault("unsuitable-grid", &requirement.message));
            }
        }
        Ok(())
    }

    /// Where to report that the grid's measures do not suit its variant.
    fn blame_size(&self) -> At {
        let shape = self.stack.last("shape", |document| &document.rules.shape).map(|(at, _)| at);
        let size = self.stack.last("size", |document| &document.size).map(|(at, _)| at);
        shape.or(size).unwrap_or(self.stack.top().key("givens"))
    }

    fn glossary(&self) -> Glossary<'_> {
        Glossary { board: self.builder.board(), worth: self.worth.as_ref(), lacking: Some(self.lacking) }
    }

    /// Runs `add`, which sees the layers' worth only if that applies to this `key`.
    fn with_worth_for(&mut self, key: &str, add: fn(&mut Self) -> Result<()>) -> Result<()> {
        let withheld = self.worth.take_if(|worth| !worth.applies_to(key));
        let added = add(self);
        self.worth = self.worth.take().or(withheld);
        added
    }

    fn constraint_builder<'b>(&'b self, name: &'b str, at: At) -> ConstraintBuilder<'b> {
        ConstraintBuilder {
            board: self.builder.board(),
            interrupt: self.interrupt,
            form: self.form,
            at,
            name,
        }
    }
}
