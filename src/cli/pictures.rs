//! Pictures as files.

use std::path::Path as FilePath;

use clap::Args;
use coverset_engine::solve::Path;
use coverset_variants::{Diagnostic, Puzzle};

use super::output;
use crate::picture::{self, Painter, Scene, Words};

#[derive(Args)]
pub struct PictureOption {
    /// Also draw it, into a file that ends in .svg or .png. With many puzzles, {n} stands for each one's number
    #[arg(long, value_name = "FILE", value_parser = parse_picture)]
    picture: Option<String>,
}

pub fn has_ending(path: &str, ending: &str) -> bool {
    FilePath::new(path).extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn parse_picture(path: &str) -> Result<String, &'static str> {
    (has_ending(path, "svg") || has_ending(path, "png"))
        .then(|| path.to_owned())
        .ok_or("expected a file that ends in .svg or .png")
}

impl PictureOption {
    pub fn write(&self, puzzle: &Puzzle, scene: &Scene, number: usize) -> Result<(), Diagnostic> {
        self.save(number, || Some(Painter::new(puzzle).svg(scene, Words::All) + "\n"))
    }

    /// Draws the step that a path leads up to, or the first of those that stand side by side.
    pub fn write_step(&self, puzzle: &Puzzle, path: &Path, number: usize) -> Result<(), Diagnostic> {
        let index = if path.side_by_side { 0 } else { path.steps.len().saturating_sub(1) };
        self.save(number, || of_step(puzzle, path, index))
    }

    fn save(&self, number: usize, draw: impl FnOnce() -> Option<String>) -> Result<(), Diagnostic> {
        let Some((path, svg)) = self.picture.as_ref().and_then(|path| Some((path, draw()?))) else {
            return Ok(());
        };
        let content = if has_ending(path, "png") { png(&svg)? } else { svg.into_bytes() };
        output::write_file(&output::file_for(path, number, "--picture")?, content)
    }
}

/// The SVG of a step, if the path has it.
pub fn of_step(puzzle: &Puzzle, path: &Path, index: usize) -> Option<String> {
    let position = path.replay(|_, position| position.clone()).nth(index)?;
    Some(Painter::new(puzzle).svg(&Scene::of_step(&path.steps[index], &position), Words::All) + "\n")
}

pub fn png(svg: &str) -> Result<Vec<u8>, Diagnostic> {
    picture::png(svg)
        .map_err(|cause| Diagnostic::new("too-large", format!("cannot make a PNG of this picture: {cause}")))
}
