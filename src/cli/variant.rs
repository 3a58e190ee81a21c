//! `coverset variant`: the built-ins, and a check of one's own.

use clap::Subcommand;
use coverset_engine::{Interrupted, Layout, Position, search};
use coverset_variants::{Diagnostic, Loader, Puzzle};
use itertools::Itertools;
use serde_json::json;

use super::answer::{Answer, Exit};
use super::listings::print;
use super::options::BatchOptions;
use super::{batch, input};
use crate::json::{Record, Status, VariantReport};
use crate::terminal::{self, style};

#[derive(Subcommand)]
pub enum Variant {
    /// List the built-in variants
    #[command(after_help = "Example: coverset variant list --json")]
    List {
        /// Write one JSON object per variant
        #[arg(long)]
        json: bool,
    },
    /// Print the TOML that defines a built-in variant
    #[command(after_help = "Example: coverset variant show killer --example > mine.toml")]
    Show {
        /// The variant
        name: String,
        /// Print its example puzzle instead, as a document to start from
        #[arg(long)]
        example: bool,
    },
    /// Load a definition, list its houses, hidden houses and leftovers, and look for a grid that meets it
    #[command(after_help = "Example: coverset variant check mine.toml")]
    Check {
        /// Files or built-ins, which are checked together
        #[arg(value_name = "A,B", value_delimiter = ',', required = true)]
        variants: Vec<String>,
        #[command(flatten)]
        batch: BatchOptions,
    },
    /// Print the JSON Schema of documents, for editors
    #[command(after_help = "Example: coverset variant schema > document.schema.json")]
    Schema,
}

/// Lists in words are cut short after this many entries.
const MOST_SHOWN: usize = 12;

impl Variant {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let text = match self {
            Self::List { json } => Ok(coverset_variants::builtins()
                .map(|variant| match json {
                    true => format!("{}\n", json!({"name": variant.name(), "about": variant.about()})),
                    false => {
                        format!("{} {}\n", style::strong(&format!("{:16}", variant.name())), variant.about())
                    }
                })
                .collect()),
            Self::Show { name, example } => coverset_variants::builtin(name)
                .map(|variant| if *example { variant.example() } else { variant.source().to_owned() }),
            Self::Check { variants, batch } => {
                return load(variants).map_or_else(
                    |fault| batch.refuse(&fault),
                    |puzzle| batch::single(check(&puzzle, batch)),
                );
            }
            Self::Schema => Ok(coverset_variants::SCHEMA.to_owned()),
        };
        print(text, false)
    }
}

/// A lone built-in that needs more than a size, as jigsaw does, is checked on its example.
fn load(variants: &[String]) -> Result<Puzzle, Diagnostic> {
    let as_path = |name: &String| {
        let is_bare_file = std::path::Path::new(name).is_file() && !name.contains(['.', '/']);
        if is_bare_file { format!("./{name}") } else { name.clone() }
    };
    let loader = Loader::new().with_files(input::read_document);
    let loaded = loader.load_json(&json!({"extends": variants.iter().map(as_path).collect_vec()}));
    match (variants, loaded) {
        ([name], Err(fault)) => coverset_variants::builtin(name)
            .map_or(Err(fault), |builtin| loader.load_text(&builtin.example())),
        (_, loaded) => loaded,
    }
}

fn check(puzzle: &Puzzle, batch: &BatchOptions) -> Answer {
    let (layout, mut record) = (&puzzle.setup.layout, Record::about(puzzle, Status::Ok));
    let empty = Position::new(layout.clone());
    match batch
        .timed(|surveyor| search::count(&empty, 1, surveyor.simd, surveyor.interrupt))
        .map(|mut count| count.samples.pop())
    {
        Ok(Some(digits)) => record.grid = Some(layout.board().line(digits.into_iter().map(Some))),
        Ok(None) => record.end(Status::Contradiction, "no grid satisfies this variant".to_owned()),
        Err(Interrupted) => record.end(Status::Timeout, batch.timeout_reason()),
    }
    let (report, exit) = (VariantReport::new(layout, puzzle.kinds()), record.status.into());
    if batch.json {
        return Answer::json(&Record { variant: Some(report), ..record }, exit);
    }
    let verdict = record
        .grid
        .as_ref()
        .map_or_else(|| terminal::verdict(&record), |grid| format!("A grid satisfies it: {grid}"));
    let err = puzzle.warnings.iter().map(terminal::warning).collect();
    Answer {
        err,
        ..Answer::text(format!("{}{}{verdict}\n", terminal::title(puzzle), text(layout, &report)), exit)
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
