//! Scans that are built from stages, each of which reads a few variables and moves a state on. The scan reads each
//! variable once, and remembers it only for as long as a later stage needs it.

use std::hash::Hash;

use coverset_engine::{Candidate, Cell};
use itertools::Itertools;
use smallvec::SmallVec;

use crate::compile::builder::{ConstraintBuilder, Unnamed};
use crate::fault::Result;

impl ConstraintBuilder<'_> {
    /// The constraint that all `stages` pass, each of which lists its variables. `run` takes a stage by its place, the
    /// state so far and what has been read, and gives the next state unless the stage fails.
    pub fn staged<S: Clone + Eq + Hash>(
        self,
        cell: Cell,
        stages: &[Vec<Cell>],
        start: S,
        mut run: impl FnMut(usize, S, &[Candidate]) -> Result<Option<S>>,
    ) -> Result<Option<Unnamed>> {
        let mut order = stages.iter().flatten().copied().unique().collect_vec();
        // A scan reads at least one variable.
        order.extend(order.is_empty().then_some(cell));
        let place = |variable: &Cell| order.iter().position(|one| one == variable);
        // Per stage, the place of the variable after which it runs.
        let due = stages.iter().scan(0, |latest, own| {
            *latest = own.iter().filter_map(place).fold(*latest, usize::max);
            Some(*latest)
        });
        let due = due.collect_vec();
        let needed_until = |variable: &Cell| {
            stages.iter().rposition(|own| own.contains(variable)).map_or(0, |last| due[last])
        };
        let needed_until = order.iter().map(needed_until).collect_vec();
        let step = |index: usize, (state, known): &(S, SmallVec<[Candidate; 6]>), digit| {
            let (mut state, mut known) = (state.clone(), known.clone());
            known.push(order[index].with(digit));
            for stage in due.partition_point(|&due| due < index)..due.partition_point(|&due| due <= index) {
                let Some(next) = run(stage, state, &known)? else { return Ok(None) };
                state = next;
            }
            known.retain(|one| place(&one.cell).is_some_and(|place| needed_until[place] > index));
            Ok(Some((state, known)))
        };
        self.simplest(&order, self.scan(&order, (start, SmallVec::new()), step, |_| Ok(true))?)
    }
}
