//! The command line: its arguments, and one file per command.

mod batch;
mod book;
mod canonical;
mod convert;
mod count;
mod ctrl_c;
mod files;
mod generate;
mod graph;
mod hint;
mod input;
mod listings;
mod logic;
mod man;
mod options;
mod output;
mod pictures;
mod printout;
mod rate;
mod serve;
mod solve;
mod variant;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use printout::Exit;

/// Explains, counts, rates and generates Sudoku variants, with a checked proof for every step.
#[derive(Parser)]
#[command(name = "coverset", version, after_help = "Try it: coverset solve example:killer")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Explain a puzzle step by step
    #[command(after_help = "Example: coverset solve example:jigsaw --check")]
    Solve(solve::Solve),
    /// Show the next step, or only a nudge toward it
    #[command(after_help = "Example: coverset hint example:killer --level 2")]
    Hint(hint::Hint),
    /// Count the solutions by exhaustive search
    #[command(after_help = "Example: coverset count example:killer --redundant")]
    Count(count::Count),
    /// Rate the difficulty on the scale of Sudoku Explainer
    #[command(after_help = "Example: coverset rate example:killer --step")]
    Rate(rate::Rate),
    /// Print a line for finding duplicates: it stays the same if a puzzle is shuffled or relabelled
    #[command(after_help = "Example: coverset canonical puzzles.txt | sort -u")]
    Canonical(canonical::Canonical),
    /// Make puzzles for any variant, one JSON document a line
    #[command(after_help = "Example: coverset generate --variant killer --rating medium --count 3")]
    Generate(generate::Generate),
    /// Make a book of new puzzles to print, from a plan
    #[command(after_help = "Example: coverset book plan.toml --out book.html")]
    Book(book::Book),
    /// Experiment with base and cover sets: truths, links and rank
    #[command(subcommand, after_help = "Example: coverset logic find example:diagonal --size ..2")]
    Logic(logic::Logic),
    /// Print the strong and weak links of a position as Graphviz DOT
    #[command(
        after_help = "Example: coverset graph example:diagonal --digit 5 --tier grouped | dot -Tsvg > links.svg"
    )]
    Graph(graph::Graph),
    /// Recheck the proofs in the output of `solve --json` or `hint --json`
    #[command(after_help = "Example: coverset solve example:windoku --json | coverset verify -")]
    Verify(verify::Verify),
    /// Write a puzzle in another format
    #[command(after_help = "Example: coverset convert example:killer --to sudokupad")]
    Convert(convert::Convert),
    /// Run the workbench, to play, set and analyse in your browser
    #[command(after_help = "Example: coverset serve --port 8080")]
    Serve(serve::Serve),
    /// List the solving rules
    #[command(after_help = "Example: coverset rules --profile basic")]
    Rules(listings::Rules),
    /// List or show the built-in variants, or check your own
    #[command(subcommand, after_help = "Example: coverset variant show diagonal")]
    Variant(variant::Variant),
    /// Print the JSON Schema of the records that `--json` writes
    #[command(after_help = "Example: coverset schema > record.schema.json")]
    Schema {
        /// Print that of the questions which the library takes as JSON instead
        #[arg(long)]
        questions: bool,
    },
    /// Print the script with which a shell completes commands and options
    #[command(
        after_help = "Example: coverset completions bash > ~/.local/share/bash-completion/completions/coverset"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write a man page for each command
    #[command(after_help = "Example: coverset man ~/.local/share/man/man1")]
    Man(man::Man),
}

/// The whole of the `coverset` binary. It is not part of the library's stable face.
pub fn command_line() -> ExitCode {
    let exit = Arguments::parse().run().unwrap_or_else(|error| {
        output::complain(format!("{error:#}"));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

impl Arguments {
    fn run(self) -> anyhow::Result<Exit> {
        match self.command {
            Command::Solve(solve) => solve.run(),
            Command::Hint(hint) => hint.run(),
            Command::Count(count) => count.run(),
            Command::Rate(rate) => rate.run(),
            Command::Canonical(canonical) => canonical.run(),
            Command::Generate(generate) => generate.run(),
            Command::Book(book) => book.run(),
            Command::Logic(logic) => logic.run(),
            Command::Graph(graph) => graph.run(),
            Command::Verify(verify) => verify.run(),
            Command::Convert(convert) => convert.run(),
            Command::Serve(serve) => serve.run(),
            Command::Rules(rules) => rules.run(),
            Command::Variant(variant) => variant.run(),
            Command::Schema { questions } => listings::schema(questions),
            Command::Completions { shell } => listings::completions(shell, Self::command()),
            Command::Man(man) => man.run(Self::command()),
        }
    }
}
