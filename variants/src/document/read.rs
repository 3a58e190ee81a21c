//! From a tree to a document: which keys exist, and the type of each.

use coverset_engine::layout::{MAX_DIGITS, MAX_SIDE};
use serde_json::Value;

use super::field::{Field, Table};
use super::{
    CageEntry, Document, Ends, Formula, HouseEntry, Invented, Marks, Members, Need, PairEntry, Requirement,
    Rules, Total, kinds, syntax,
};
use crate::compile::{CELL_VARIABLES, GRID_VARIABLES, PAIR_VARIABLES};
use crate::expression::Expression;
use crate::fault::{At, Result};
use crate::source::Source;
use crate::{Diagnostic, check_format};

/// The keys at the top of a document.
#[rustfmt::skip]
pub(crate) const KEYS: &[&str] = &[
    "name", "about", "extends", "size", "givens", "meta", "values", "symbols", "shape", "box", "regions",
    "grids", "holes", "houses", "cages", "cage_map", "totals", "distinct_cages", "sums", "pairs", "placed",
    "candidates", "eliminated", "requires", "example", "kinds", "clues", "all_shown", "invent",
    "format",
];

impl Document {
    /// Reads TOML or JSON text.
    pub(crate) fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let tree = syntax::tree(source)?;
        syntax::check_nesting(&tree).and_then(|()| document(tree)).map_err(|fault| source.diagnose(*fault))
    }

    pub(crate) fn from_json(tree: &Value) -> Result<Self> {
        syntax::check_nesting(tree)?;
        document(tree.clone())
    }
}

fn document(value: Value) -> Result<Document> {
    if let Some(format) = value.get("format").filter(|format| !format.is_null()) {
        read_format(Field { value: format.clone(), at: At::default().key("format") })?;
    }
    let mut table = Field { value, at: At::default() }.table(KEYS)?;
    table.optional("format", read_format)?;
    table.optional("example", Field::free_table)?;
    Ok(Document {
        name: table.optional("name", Field::text)?,
        about: table.optional("about", Field::text)?,
        extends: table.optional("extends", Field::texts)?,
        size: table.optional("size", |size| size.count(MAX_DIGITS))?,
        rules: rules(&mut table)?,
        marks: Marks {
            givens: table.optional("givens", Field::lines)?,
            placed: table.optional("placed", Field::lines)?,
            candidates: table.optional("candidates", Field::lines)?,
            eliminated: table.optional("eliminated", Field::texts)?.unwrap_or_default(),
        },
        meta: table.optional("meta", Field::free_table)?,
    })
}

fn read_format(field: Field) -> Result<()> {
    let at = field.at;
    check_format(field.integer()?).map_err(|refusal| at.fault(refusal.code, refusal.message))
}

fn rules(table: &mut Table) -> Result<Rules> {
    let sides = |field: Field| field.two(|side| side.count(MAX_SIDE));
    let value = |field: Field| Ok(field.integer_in(i32::MIN.into()..=i32::MAX.into())? as i32);
    Ok(Rules {
        values: table.optional("values", |values| values.list(value))?,
        symbols: table.optional("symbols", Field::words)?,
        shape: table.optional("shape", sides)?,
        box_shape: table.optional("box", sides)?,
        grids: table.optional("grids", Field::texts)?,
        holes: table.optional("holes", Field::lines)?,
        regions: table.optional("regions", Field::lines)?,
        requires: table.entries("requires", requirement)?,
        invent: table.optional("invent", |list| list.list(invented))?.unwrap_or_default(),
        houses: table.entries("houses", house)?,
        distinct_cages: table.optional("distinct_cages", Field::truth)?,
        cage_map: table.optional("cage_map", Field::lines)?,
        totals: table.optional("totals", Field::words)?,
        cages: table.entries("cages", cage)?,
        sums: table.optional("sums", Field::texts)?.unwrap_or_default(),
        pairs: table.entries("pairs", pair)?,
        all_shown: table.optional("all_shown", Field::texts)?.unwrap_or_default(),
        kinds: table.optional("kinds", kinds::kinds)?.unwrap_or_default(),
        clues: table.entries("clues", kinds::clue)?,
    })
}

fn expression(field: Field, variables: &[&str]) -> Result<Expression> {
    let at = field.at;
    Expression::over(field.text()?, variables, at)
}

fn condition(field: Field, variables: &[&str]) -> Result<Expression> {
    let at = field.at;
    expression(field, variables)?.into_condition(at)
}

fn requirement(field: Field) -> Result<Requirement> {
    let mut table = field.table(&["key", "rule", "message"])?;
    let need = match table.choice(&["key", "rule"])? {
        Some("key") => Need::Key(table.required("key", Field::text)?),
        Some(_) => Need::Rule(table.required("rule", |rule| condition(rule, GRID_VARIABLES))?),
        None => return Err(table.missing(&["key", "rule"])),
    };
    Ok(Requirement { need, message: table.required("message", Field::text)? })
}

fn invented(field: Field) -> Result<Invented> {
    use Invented::*;
    const WORDS: [&str; 6] = ["regions", "signs", "sums", "products", "differences", "quotients"];
    let word = kinds::word_of(field, &WORDS)?;
    Ok([Regions, Signs, Sums, Products, Differences, Quotients]
        [WORDS.iter().take_while(|known| **known != word).count()])
}

fn house(field: Field) -> Result<HouseEntry> {
    let mut table = field.table(&["name", "kind", "cells", "map", "by", "where"])?;
    let members = match table.choice(&["cells", "map", "by"])?.or(table.choice(&["cells", "map", "where"])?) {
        Some("cells") => Members::Cells(table.required("cells", Field::words)?),
        Some("map") => Members::Map(table.required("map", Field::lines)?),
        Some(_) => Members::Formula(Formula {
            by: table.optional("by", |by| expression(by, CELL_VARIABLES))?,
            filter: table.optional("where", |filter| condition(filter, CELL_VARIABLES))?,
        }),
        None => return Err(table.missing(&["cells", "map", "by", "where"])),
    };
    let (name, kind) = (table.optional("name", Field::text)?, table.optional("kind", Field::text)?);
    Ok(HouseEntry { name, kind, members })
}

fn cage(field: Field) -> Result<CageEntry> {
    let mut table =
        field.table(&["name", "cells", "sum", "product", "difference", "quotient", "distinct"])?;
    let total = match table.choice(&["sum", "product", "difference", "quotient"])? {
        Some(key @ "sum") => Some(Total::Sum(table.required(key, Field::integer)?)),
        Some(key @ "product") => Some(Total::Product(table.required(key, Field::integer)?)),
        Some(key @ "difference") => Some(Total::Difference(table.required(key, Field::integer)?)),
        Some(key) => Some(Total::Quotient(table.required(key, Field::integer)?)),
        None => None,
    };
    Ok(CageEntry {
        name: table.optional("name", Field::text)?,
        cells: table.required("cells", Field::words)?,
        total,
        distinct: table.optional("distinct", Field::truth)?,
    })
}

fn pair(field: Field) -> Result<PairEntry> {
    let mut table = field.table(&["rule", "cells", "offsets"])?;
    let reach = MAX_SIDE as i64;
    let offset = |field: Field| field.two(|steps| steps.integer_in(-reach..=reach));
    let ends = match table.choice(&["cells", "offsets"])? {
        Some("cells") => Ends::Cells(table.required("cells", Field::texts)?),
        Some(_) => Ends::Offsets(table.entries("offsets", offset)?),
        None => return Err(table.missing(&["cells", "offsets"])),
    };
    Ok(PairEntry { rule: table.required("rule", |rule| condition(rule, PAIR_VARIABLES))?, ends })
}
