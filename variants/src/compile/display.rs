//! Fog, and drawings that are no clue.

use coverset_engine::Cell;
use coverset_engine::model::{Clue, Fog, Reveal};
use itertools::Itertools;

use super::Compiler;
use crate::document::RevealEntry;
use crate::fault::{At, Result};
use crate::limits::{MAX_CLUE_CELLS, MAX_GROUPS};
use crate::text::{cell_list, cell_path, check_drawn};

impl Compiler<'_> {
    pub(super) fn add_fog(&mut self) -> Result<()> {
        let Some((at, fog)) = self.stack.last("fog", |document| &document.rules.fog) else { return Ok(()) };
        let board = self.builder.board();
        let cells = |text: &str, at: At| {
            let cells = cell_list(board, text, at)?;
            check_drawn(board, &cells, "fog", at).map(|()| cells)
        };
        at.key("reveals").limit(fog.reveals.len(), MAX_GROUPS, "reveals")?;
        let reveal = |(index, entry): (usize, &RevealEntry)| {
            let at = at.key("reveals").index(index);
            Result::<_>::Ok(Reveal {
                when: cells(&entry.when, at.key("when"))?,
                lights: cells(&entry.lights, at.key("lights"))?,
            })
        };
        let fog = Fog {
            lit: cells(&fog.lit, at.key("lit"))?,
            reveals: fog.reveals.iter().enumerate().map(reveal).try_collect()?,
        };
        self.builder.fog(fog);
        Ok(())
    }

    pub(super) fn add_drawings(&mut self) -> Result<()> {
        for (count, (at, entry)) in (1..).zip(self.stack.all("drawings", |document| &document.rules.drawings))
        {
            at.limit(count, MAX_GROUPS, "drawings")?;
            let cells = cell_path(self.builder.board(), &entry.at, at.key("at"))?;
            check_drawn(self.builder.board(), &cells, "drawing", at.key("at"))?;
            at.key("at").limit(cells.len(), MAX_CLUE_CELLS, "cells in a drawing")?;
            if cells.is_empty() || entry.text.is_none() && entry.draw.is_none() {
                return Err(
                    at.fault("missing-key", "a drawing needs a cell under `at`, and `text` or `draw`")
                );
            }
            let (numbers, plain) =
                (entry.text.iter().cloned().collect(), Clue { style: "text".to_owned(), ..Clue::default() });
            self.builder.ornament(Clue {
                cells,
                numbers,
                ..entry.draw.as_ref().map_or(plain, |look| look.as_clue())
            });
        }
        Ok(())
    }

    /// Draws what goes with a path or with a cage to find.
    pub(super) fn add_ornament(&mut self, style: &str, cells: Vec<Cell>, text: Option<String>) {
        self.builder.ornament(Clue {
            style: style.to_owned(),
            cells,
            numbers: text.into_iter().collect(),
            ..Clue::default()
        });
    }
}
