//! Pictures as files.

use std::sync::mpsc::{self, RecvTimeoutError};

use clap::Args;
use coverset_engine::Interrupt;
use coverset_engine::solve::Path;
use coverset_variants::{Diagnostic, Puzzle};

use super::batch;
use super::files::{self, Overwrite, has_ending, number_sign};
use super::options::{Job, PuzzleOptions};
use crate::picture::{self, Painter, Scene, Words};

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
    pub fn write(&self, job: &Job, scene: &Scene, puzzles: &PuzzleOptions) -> Result<(), Diagnostic> {
        self.save(job, puzzles, || Some(Painter::new(job.puzzle).svg(scene, Words::All) + "\n"))
    }

    /// Draws the step that a path leads up to, or the first of those that stand side by side.
    pub fn write_step(&self, job: &Job, path: &Path, puzzles: &PuzzleOptions) -> Result<(), Diagnostic> {
        let index = if path.side_by_side { 0 } else { path.steps.len().saturating_sub(1) };
        self.save(job, puzzles, || of_step(job.puzzle, path, index))
    }

    fn save(
        &self,
        job: &Job,
        puzzles: &PuzzleOptions,
        draw: impl FnOnce() -> Option<String>,
    ) -> Result<(), Diagnostic> {
        let Some((path, svg)) = self.picture.as_ref().and_then(|path| Some((path, draw()?))) else {
            return Ok(());
        };
        let content =
            if has_ending(path, "png") { png(svg, job.solver.surveyor.interrupt)? } else { svg.into_bytes() };
        self.overwrite.write(&files::file_for(path, job.number, "--picture")?, content, puzzles)
    }
}

/// The SVG of a step, if the path has it.
pub fn of_step(puzzle: &Puzzle, path: &Path, index: usize) -> Option<String> {
    let position = path.replay(|_, position| position.clone()).nth(index)?;
    Some(Painter::new(puzzle).svg(&Scene::of_step(&path.steps[index], &position), Words::All) + "\n")
}

/// The renderer cannot be stopped, so it runs on a thread that is left behind when the time is up.
pub fn png(svg: String, interrupt: Interrupt) -> Result<Vec<u8>, Diagnostic> {
    let failure =
        |cause: String| Diagnostic::new("too-large", format!("cannot make a PNG of this picture: {cause}"));
    let (sender, result) = mpsc::channel();
    batch::worker()
        .spawn(move || sender.send(picture::png(&svg)))
        .map_err(|error| failure(error.to_string()))?;
    loop {
        interrupt.check().map_err(|stop| Diagnostic::new("stopped", stop.to_string()))?;
        match result.recv_timeout(batch::TICK / 10) {
            Err(RecvTimeoutError::Timeout) => {}
            ended => return ended.map_err(|error| error.to_string()).flatten().map_err(failure),
        }
    }
}
