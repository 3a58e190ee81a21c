//! `coverset variant`: the built-ins, and a check of one's own.

use clap::Subcommand;

use super::listings::{listing, print};
use super::options::BatchOptions;
use super::printout::{Exit, Printout};
use super::{batch, input};
use crate::api::{self, CheckVariant, Error, Prose, Reader, Session};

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

impl Variant {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let text = match self {
            Self::List { json } => Ok(listing(api::builtins(), *json)),
            Self::Show { name, example } => api::builtin(name)
                .map(|variant| if *example { variant.example } else { variant.source.to_owned() }),
            Self::Check { variants, batch } => {
                return check(variants, batch).map_or_else(|error| batch.refuse(&error), batch::single);
            }
            Self::Schema => Ok(api::document_schema().to_owned()),
        };
        print(text, false)
    }
}

/// A lone built-in that needs more than a size, as jigsaw does, is checked on its example.
fn load(variants: &[String]) -> Result<Session, Error> {
    let as_path = |name: &String| {
        let is_bare_file = std::path::Path::new(name).is_file() && !name.contains(['.', '/']);
        if is_bare_file { format!("./{name}") } else { name.clone() }
    };
    let reader = Reader::new().files(input::read_document);
    match (variants, reader.empty(&variants.iter().map(as_path).collect::<Vec<_>>(), None)) {
        ([name], Err(error)) => {
            api::builtin(name).map_or(Err(error), |builtin| reader.parse(&builtin.example))
        }
        (_, loaded) => loaded,
    }
}

fn check(variants: &[String], batch: &BatchOptions) -> Result<Printout, Error> {
    let session = load(variants)?;
    let answer = batch.timed(|control| session.ask_with(&CheckVariant::default(), &control))?;
    let err = answer.warnings.iter().filter(|_| !batch.json).map(Prose::styled).collect();
    Ok(Printout { err, ..Printout::new(&answer, batch.json, Prose::styled) })
}
