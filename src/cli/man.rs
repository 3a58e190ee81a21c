//! `coverset man`: man pages, made from the same definitions as `--help`.

use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, Command};

use super::files::Overwrite;
use super::listings::print;
use super::printout::Exit;

#[derive(Args)]
pub struct Man {
    /// The folder for the pages. It is made if it is missing
    folder: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Man {
    pub fn run(&self, command: Command) -> anyhow::Result<Exit> {
        let folder = self.folder.display();
        std::fs::create_dir_all(&self.folder).with_context(|| format!("cannot make the folder {folder}"))?;
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let count = self.write(&command)?;
        print(Ok(format!("Wrote {count} pages to {folder}\n")), false)
    }

    /// Writes and counts the pages of a command and of all beneath it.
    fn write(&self, command: &Command) -> anyhow::Result<usize> {
        let page =
            clap_mangen::Man::new(command.clone()).source(concat!("coverset ", env!("CARGO_PKG_VERSION")));
        let mut text = Vec::new();
        page.render(&mut text)?;
        self.overwrite.write(&self.folder.join(page.get_filename()), text, None)?;
        command.get_subcommands().try_fold(1, |count, inner| Ok(count + self.write(inner)?))
    }
}
