//! Following one supposition, nearest consequences first, and remembering the cause of each.
//!
//! A true node makes those that it excludes false, and the last member of a truth is true. A *static*
//! trace uses only truths that had two members to begin with. A *dynamic* one keeps what it has found
//! false, so that several earlier nodes can force one, and it ends when a node is both true and false.

use std::cell::RefCell;
use std::rc::Rc;

use coverset_engine::Interrupt;
use rustc_hash::FxHashMap;

use super::argument::Argument;
use super::literal::{Cause, Literal, Power};
use super::reach::Reach;
use super::state::State;
use super::web::{Kind, Node, Web};
use crate::technique::*;
use coverset_engine::propagate::{Narrower, Strength};

/// Which links a trace may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    OneDigit,
    /// Strong links in cells only.
    Cells,
    All,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub literal: Literal,
    pub cause: Cause,
    /// The length of the trace when the cause was found. It relies on nothing later.
    pub known: u16,
    /// In a static trace, the number of literals that lead to it, with itself.
    pub depth: u16,
}

/// The consequences of a supposition, which is the first entry.
#[derive(Default)]
pub(super) struct Trace {
    pub entries: Vec<Entry>,
    /// Per literal, its place in `entries` from 1, or 0.
    places: Vec<u16>,
    /// A node that is both true and false.
    pub clash: Option<Node>,
    /// The nested arguments worked out so far, by the node that they refute.
    pub lemmas: RefCell<FxHashMap<Node, Rc<Argument>>>,
}

impl Trace {
    /// The place of a literal in `entries`, if it follows.
    #[inline]
    pub fn place(&self, literal: Literal) -> Option<usize> {
        usize::from(self.places[literal.index()]).checked_sub(1)
    }

    /// Adds a literal unless it is known. With `is_dynamic`, a clash is the last to be added.
    #[inline]
    pub fn add(&mut self, entry: Entry, is_dynamic: bool) {
        if self.clash.is_none() && self.place(entry.literal).is_none() {
            self.entries.push(entry);
            self.places[entry.literal.index()] = self.entries.len() as u16;
            if is_dynamic && self.place(entry.literal.opposite()).is_some() {
                self.clash = Some(entry.literal.node());
            }
        }
    }
}

/// What all the tracers of one position share.
pub(super) struct Context<'a> {
    pub web: &'a Web,
    pub position: &'a Position,
    pub interrupt: Interrupt<'a>,
    /// Per clue.
    pub supports: RefCell<Vec<Narrower>>,
    pub reach: RefCell<Reach>,
}

impl<'a> Context<'a> {
    pub fn new(view: &'a View) -> Result<Self, Interrupted> {
        let web = Web::of(view)?;
        let supports = RefCell::new(
            web.clues.iter().map(|clue| Narrower::new(view.position, clue.id, Strength::Exact)).collect(),
        );
        Ok(Self {
            web,
            position: view.position,
            interrupt: view.interrupt,
            supports,
            reach: RefCell::default(),
        })
    }
}

/// Follows suppositions from one state.
pub(super) struct Tracer<'a> {
    pub context: &'a Context<'a>,
    pub web: &'a Web,
    pub base: &'a State,
    pub links: Links,
    pub power: Power,
    /// In a dynamic trace, the base less what has been found false and followed up.
    pub state: State,
}

impl<'a> Tracer<'a> {
    pub fn new(context: &'a Context<'a>, base: &'a State, links: Links, power: Power) -> Self {
        Self { context, web: context.web, base, links, power, state: base.clone() }
    }

    /// All that follows from `start`.
    pub fn follow(&mut self, start: Literal) -> Result<Trace, Interrupted> {
        let mut trace = Trace::default();
        self.follow_into(&mut trace, start, usize::MAX)?;
        Ok(trace)
    }

    /// Overwrites `trace`. A static one may leave out what is deeper than `most_depth`.
    pub fn follow_into(&mut self, trace: &mut Trace, start: Literal, most_depth: usize) -> Search {
        self.context.interrupt.check()?;
        self.reset(trace);
        trace.add(Entry { literal: start, cause: Cause::Supposed, known: 0, depth: 1 }, false);
        self.exclude_from(trace, 0);
        let (mut next, mut settled) = (0, 0);
        loop {
            while let Some(&entry) = trace.entries.get(next) {
                if trace.clash.is_some()
                    || (self.power == Power::Static && usize::from(entry.depth) >= most_depth)
                {
                    return Ok(());
                }
                if !entry.literal.is_true() {
                    self.follow_false(trace, entry);
                }
                next += 1;
            }
            if self.power == Power::Static || self.links != Links::All {
                return Ok(());
            }
            self.deepen(trace, std::mem::replace(&mut settled, next))?;
            if trace.entries.len() == next {
                return Ok(());
            }
        }
    }

    fn reset(&mut self, trace: &mut Trace) {
        trace.entries.drain(..).for_each(|entry| trace.places[entry.literal.index()] = 0);
        trace.places.resize(2 * self.web.candidates.len(), 0);
        trace.clash = None;
        trace.lemmas.get_mut().clear();
        if self.power != Power::Static {
            self.state.alive.clone_from(&self.base.alive);
            self.state.counts.copy_from_slice(&self.base.counts);
        }
    }

    /// Whether a truth may serve as a strong link.
    #[inline]
    pub fn admits(&self, truth: usize) -> bool {
        match self.links {
            Links::All => true,
            Links::Cells => self.web.truths[truth].kind == Kind::Cell,
            Links::OneDigit => matches!(self.web.truths[truth].kind, Kind::Box | Kind::Digit),
        }
    }

    #[inline]
    fn follow_false(&mut self, trace: &mut Trace, Entry { literal, depth, .. }: Entry) {
        let (node, is_dynamic, known) = (literal.node(), self.power != Power::Static, trace.entries.len());
        for (truth, last) in self.state.partners(&self.web.truth_index, node) {
            if self.admits(truth) {
                let (literal, cause) = (Literal::new(last, true), Cause::LastOf(truth as u32));
                trace.add(Entry { literal, cause, known: known as u16, depth: depth + 1 }, is_dynamic);
            }
        }
        if is_dynamic {
            self.state.strike(&self.web.truth_index, node);
        }
        self.exclude_from(trace, known);
    }

    /// Adds what the true entries from `first` on exclude.
    #[inline]
    fn exclude_from(&self, trace: &mut Trace, first: usize) {
        let (known, is_dynamic) = (trace.entries.len(), self.power != Power::Static);
        for place in first..known {
            let Entry { literal, depth, .. } = trace.entries[place];
            let (node, depth) = (literal.node(), depth + 1);
            for &other in self.web.excluded[node].iter().filter(|_| literal.is_true()) {
                if self.state.alive.contains(other)
                    && (self.links != Links::OneDigit || self.web.have_one_digit(node, other))
                {
                    let (literal, cause) = (Literal::new(other, false), Cause::ExcludedBy(node as u16));
                    trace.add(Entry { literal, cause, known: known as u16, depth }, is_dynamic);
                }
            }
        }
    }
}
