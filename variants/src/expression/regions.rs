//! Comparisons such as `a.region == b.region`. Regions to find have no numbers, so each side of such a comparison
//! becomes a name that tells its partner: `a.region@` and `b.region@a`.

use std::ops::Range;

use coverset_engine::model::Edges;

use super::{Binary, Comparison, Expression, Node, Term};

/// What comes between a compared name and its partner. No name that is written can have it.
pub(crate) const PARTNER: char = '@';

/// The cell that a name such as `a.region` is about.
fn owner(name: &str) -> Option<&str> {
    name.split_once('.')
        .filter(|(_, aspect)| aspect.eq_ignore_ascii_case(Edges::REGION))
        .map(|(owner, _)| owner)
}

impl Expression {
    pub(super) fn with_partners(mut self) -> Self {
        if self.free.iter().all(|(name, _)| owner(name).is_none()) {
            return self;
        }
        mark(&mut self.root, &mut self.free);
        self.part(&self.root)
    }
}

fn mark(node: &mut Node, free: &mut Vec<(String, Range<usize>)>) {
    if let Term::Binary(Binary::Compare(Comparison::Equal | Comparison::Unequal), sides) = &mut node.term
        && let [Node { term: Term::Free(left), .. }, Node { term: Term::Free(right), .. }] = &mut **sides
        && let Some((first, _)) = owner(&free[*left].0).zip(owner(&free[*right].0))
    {
        for (side, partner) in [(right, first.to_owned()), (left, String::new())] {
            let (name, span) = &free[*side];
            free.push((format!("{name}{PARTNER}{partner}"), span.clone()));
            *side = free.len() - 1;
        }
    }
    node.children().into_iter().for_each(|child| mark(child, free));
}
