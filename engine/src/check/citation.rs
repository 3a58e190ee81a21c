//! A step's sentences. Each stands for some lines of the proof, and names the houses and constraints that those
//! use. A line is tested in the world that is left when only these, and rows, columns and boxes, exclude anything.

use rustc_hash::FxHashMap;

use super::world::World;
use super::{Checker, Rejection, Verdict, require};
use crate::{Interrupt, Line, Outcome, Position, Proof};

/// What the checker reads of a sentence.
#[derive(Clone, Copy, Debug)]
pub struct Citation<'a> {
    /// The numbers from 0 of the [lines](Proof::lines) that it says.
    pub lines: &'a [usize],
    /// The names of its houses and constraints.
    pub premises: &'a [String],
}

/// Per line, by its address: its number, and the sentences that say it with their numbers.
pub(super) struct Citations<'a>(FxHashMap<usize, (usize, Vec<(usize, Citation<'a>)>)>);

/// Accepts only if [`check`](super::check) does, and the `sentences` say the proof's lines in order, each with
/// all its premises.
pub fn check_citations(
    position: &Position,
    outcome: &Outcome,
    proof: &Proof,
    sentences: &[Citation],
    interrupt: Interrupt,
) -> Verdict {
    super::check(position, outcome, proof, interrupt)?;
    let mut saying = vec![Vec::new(); proof.lines().count()];
    for (number, &sentence) in (1..).zip(sentences) {
        for &line in sentence.lines {
            saying.get_mut(line).ok_or(Rejection::Uncited(number))?.push((number, sentence));
        }
    }
    for part in proof.parts() {
        require_order(proof, part, &saying)?;
    }
    let by_address = proof.lines().map(Line::address).zip(saying.into_iter().enumerate()).collect();
    let mut world = World::new(position);
    world.trail = Some(Vec::new());
    Checker { citations: Some(Citations(by_address)), ..Checker::new(interrupt, false) }
        .step(&world, outcome, proof)
}

/// In a list of inferences, and the line that ends it, no sentence may rest on a later one.
fn require_order(proof: &Proof, part: &Proof, saying: &[Vec<(usize, Citation)>]) -> Verdict {
    let (Proof::Infer { inferences, .. }, Some(first)) = (part, part.lines().next()) else { return Ok(()) };
    let start = proof.lines().take_while(|line| line.address() != first.address()).count();
    let run = saying[start..].iter().take(part.lines().count().min(inferences.len() + 1));
    let mut earliest = 0;
    for (first, last) in run.filter_map(|sentences| sentences.first().zip(sentences.last())) {
        require(earliest <= last.0, Rejection::Uncited(last.0))?;
        earliest = first.0;
    }
    Ok(())
}

impl Checker<'_> {
    /// Puts a line to its `test`, with no more than its sentences cite if those are checked.
    pub(super) fn as_cited(
        &self,
        world: &World,
        line: Line,
        test: impl FnOnce(&World) -> Verdict,
    ) -> Verdict {
        let Some(Citations(citations)) = &self.citations else { return test(world) };
        let (number, sentences) = citations.get(&line.address()).ok_or(Rejection::NoContradiction)?;
        let uncited = Rejection::Uncited(sentences.last().ok_or(Rejection::Unsaid(*number))?.0);
        let is_cited = |name: &String| sentences.iter().any(|(_, sentence)| sentence.premises.contains(name));
        let houses = world.layout().houses().filter(|(_, house)| is_cited(&house.name));
        let houses: Vec<_> = houses.map(|(id, _)| id).collect();
        let has_constraint = |id: &_| is_cited(&world.position.constraint(*id).name);
        let names_all = line.houses().iter().all(|id| houses.contains(id))
            && line.constraints().iter().all(has_constraint);
        require(names_all, uncited.clone())?;
        let pairs: Vec<_> = world.pairs().iter().copied().filter(has_constraint).collect();
        test(&world.naming(&houses, &pairs)).map_err(|rejection| match rejection {
            Rejection::Interrupted(_) => rejection,
            _ => uncited,
        })
    }
}
