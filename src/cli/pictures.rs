//! Pictures as files.

use std::sync::mpsc::{self, RecvTimeoutError};

use clap::Args;

use super::batch;
use super::files::{self, Overwrite, has_ending, number_sign};
use super::options::{Job, PuzzleOptions};
use crate::api::{self, Control, Error};

#[derive(Args)]
pub struct PictureOption {
    #[arg(long, value_name = "FILE", value_parser = parse_picture, help = concat!(
        "Also draw it, into a file that ends in .svg or .png. With many puzzles, ", number_sign!(), " stands for each one's number"
    ))]
    picture: Option<String>,
    #[command(flatten)]
    pub overwrite: Overwrite,
}

fn parse_picture(path: &str) -> Result<String, &'static str> {
    (has_ending(path, "svg") || has_ending(path, "png"))
        .then(|| path.to_owned())
        .ok_or("expected a file that ends in .svg or .png")
}

impl PictureOption {
    /// Writes the SVG that `draw` gives, if a picture was asked for and there is one.
    pub fn write(
        &self,
        job: &Job,
        puzzles: &PuzzleOptions,
        draw: impl FnOnce() -> Option<String>,
    ) -> Result<(), Error> {
        let Some((path, svg)) = self.picture.as_ref().and_then(|path| Some((path, draw()? + "\n"))) else {
            return Ok(());
        };
        let content = if has_ending(path, "png") { png(svg, job.control)? } else { svg.into_bytes() };
        self.overwrite.write(&files::file_for(path, job.number, "--picture")?, content, puzzles)
    }
}

/// The renderer cannot be stopped, so it runs on a thread that is left behind when the time is up.
pub fn png(svg: String, control: &Control) -> Result<Vec<u8>, Error> {
    let failure = |cause: &dyn std::fmt::Display| {
        Error::new("too-large", format!("cannot make a PNG of this picture: {cause}"))
    };
    let (sender, result) = mpsc::channel();
    batch::worker().spawn(move || _ = sender.send(api::png(&svg))).map_err(|error| failure(&error))?;
    loop {
        control.check()?;
        match result.recv_timeout(batch::TICK / 10) {
            Err(RecvTimeoutError::Timeout) => {}
            ended => return ended.map_err(|error| failure(&error))?,
        }
    }
}
