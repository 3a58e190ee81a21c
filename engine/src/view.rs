//! What a rule gets to look at.

use std::any::Any;
use std::cell::OnceCell;

use crate::cache::Cache;
use crate::graph::{AlmostLockedSet, GraphTier, KeptSets, LinkGraph};
use crate::memory::{Changes, Memory, TypeMap};
use crate::{Interrupt, Interrupted, Position};

/// A position as rules see it, with the structures that they share built on first use.
pub struct View<'a> {
    /// The position.
    pub position: &'a Position,
    /// Long searches ask this every millisecond or so.
    pub interrupt: Interrupt<'a>,
    graphs: [OnceCell<Result<LinkGraph, Interrupted>>; 3],
    tables: Cache,
    /// In a solve, what earlier positions have left.
    pub(crate) memory: Option<&'a Memory>,
}

impl<'a> View<'a> {
    /// A view with nothing built yet.
    pub fn new(position: &'a Position, interrupt: Interrupt<'a>) -> Self {
        Self { position, interrupt, graphs: Default::default(), tables: Cache::default(), memory: None }
    }

    /// A view of the next position of a solve.
    pub(crate) fn following(
        memory: &'a mut Memory,
        position: &'a Position,
        interrupt: Interrupt<'a>,
    ) -> Self {
        memory.follow(position);
        Self { memory: Some(memory), ..Self::new(position, interrupt) }
    }

    /// What has changed since the rule at work last found nothing. A structure that rules share must not
    /// depend on it.
    pub fn changes(&self) -> Changes<'_> {
        self.memory.map_or(Changes::EVERYTHING, Memory::changes)
    }

    /// Runs `work` on a cache that lasts until the solve learns a fact. Its type is its key.
    pub fn with_cache<T: Any + Default, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        self.memory.map_or(&TypeMap::default(), |memory| &memory.cache).lend(work)
    }

    /// Runs `work` on a warm start: an earlier result, kept for the whole solve. It may no longer hold, so it
    /// must be tested before it is trusted. Its type is its key.
    pub fn with_warm_start<T: Any + Default, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        self.memory.map_or(&TypeMap::default(), |memory| &memory.warm_starts).lend(work)
    }

    /// The link graph up to `tier`.
    pub fn graph(&self, tier: GraphTier) -> Result<&LinkGraph, Interrupted> {
        let build = || match tier {
            GraphTier::Plain => self.with_cache(|kept| LinkGraph::new(self.position, kept, self.interrupt)),
            GraphTier::Grouped => self.graph(GraphTier::Plain)?.grouped(self.position, self.interrupt),
            GraphTier::AlmostLocked => {
                self.graph(GraphTier::Grouped)?.with_sets(self.almost_locked_sets(), self.interrupt)
            }
        };
        self.graphs[tier as usize].get_or_init(build).as_ref().map_err(|&interrupted| interrupted)
    }

    /// The almost locked sets, smallest first.
    pub fn almost_locked_sets(&self) -> &[AlmostLockedSet] {
        self.tables.get_or_init::<Vec<AlmostLockedSet>>(|| {
            self.with_cache(|kept: &mut KeptSets| kept.follow(self.position))
        })
    }

    /// A structure that depends on the position alone, built on first use. Its type is its key.
    pub fn derived<T: Any + Send + Sync>(
        &self,
        derive: impl FnOnce() -> Result<T, Interrupted>,
    ) -> Result<&T, Interrupted> {
        self.tables.get_or_init(derive).as_ref().map_err(|&interrupted| interrupted)
    }
}
