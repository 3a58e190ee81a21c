//! Nets in words, read off their proofs.

use coverset_engine::Inference;
use coverset_engine::propagate::Marks;

use crate::technique::*;

/// A case analysis with more cases than this is folded.
const MOST_CASES_SHOWN: usize = 12;

/// A line of text with the lines that hang from it.
struct Branch {
    text: Text,
    children: Vec<Branch>,
}

impl Branch {
    /// Draws the tree. An only child goes on in its parent's line.
    fn draw(&self, indent: &str, out: &mut Text) {
        *out += &self.text;
        if let [only] = &self.children[..] {
            *out += " → ";
            return only.draw(indent, out);
        }
        for (place, child) in self.children.iter().with_position() {
            let is_last = matches!(place, itertools::Position::Last);
            *out += format!("\n{indent}{} ", if is_last { '└' } else { '├' });
            child.draw(&format!("{indent}{} ", if is_last { ' ' } else { '│' }), out);
        }
    }
}

pub(super) fn describe_net(step: &Step, position: &Position) -> Text {
    let (mut proof, mut position, mut sums) = (step.reasoning.proof.opening().1, position.clone(), 0);
    while let Proof::Lemma { fact, then, .. } = proof {
        position.learn(fact.clone());
        (proof, sums) = (then, sums + 1);
    }
    let Proof::Assume { candidate, refutation, .. } = proof else {
        unreachable!("a net opens with its supposition")
    };
    let (position, marks) = (&position, Marks::new(&position));
    let supposed = notation::placement(position.board(), *candidate);
    let cases =
        refutation.parts().map(|part| if let Proof::Split { cases, .. } = part { cases.len() } else { 0 });
    let (mut text, tree) = match (refutation.opening(), cases.sum()) {
        ((inferences, clash), 0) => (
            text!("{} would leave {}", supposed, breakage(position, clash)),
            Some(tree(position, marks, *candidate, inferences)),
        ),
        (_, cases) => {
            let text = text!(
                "{} fails by case analysis, with {}",
                supposed,
                notation::counted(cases, "supposition")
            );
            match cases <= MOST_CASES_SHOWN {
                true => (text, Some(case(position, marks, *candidate, refutation))),
                false => (text!("{} nested {} deep (too many to show)", text, depth(refutation)), None),
            }
        }
    };
    if sums > 0 {
        text += text!(" [with {} of innies and outies]", notation::counted(sums, "sum"));
    }
    if let Some(tree) = tree.filter(|tree| !tree.children.is_empty()) {
        text += "\n";
        tree.draw("", &mut text);
    }
    if sums > 0 { text.spelled(position) } else { text }
}

fn depth(proof: &Proof) -> usize {
    let Proof::Split { cases, .. } = proof.opening().1 else { return 0 };
    1 + cases.iter().map(|(_, proof)| depth(proof)).max().unwrap_or(0)
}

/// What is left with nothing: `no place for 4 in r5`.
fn breakage(position: &Position, clash: &Proof) -> Text {
    let (premises, title) = (clash.premises(), |set| notation::set_title(position.layout(), set));
    match premises.truths.first() {
        Some(set @ Set::Cell(_)) => text!("{} with no candidate", title(set)),
        Some(set @ Set::House(..)) => text!("no place for {}", title(set)),
        Some(set @ Set::Listed(_)) => text!("none of {}", title(set)),
        None => text!("no way to meet {}", premises.constraints.first()),
    }
}

/// `r1c1=5 [b1]` or `-12 r1c2 [7(2) at r1c1]`. The inference is then drawn on the marks.
fn drawn(position: &Position, marks: &mut Marks, inference: &Inference) -> Text {
    let board = position.board();
    let text = match inference {
        Inference::Single { truth: Set::House(house, _), candidate } => {
            text!("{} [{}]", notation::placement(board, *candidate), *house)
        }
        Inference::Single { candidate, .. } => notation::placement(board, *candidate),
        Inference::Narrowing { constraint, pairs, removed } => {
            let mut outcome = Outcome::default();
            for alike in removed.chunk_by(|a, b| a.cell == b.cell) {
                match (marks.digits(alike[0].cell) - alike.iter().map(|one| one.digit).collect()).single() {
                    Some(digit) => outcome.place.push(alike[0].cell.with(digit)),
                    None => outcome.eliminate.extend(alike),
                }
            }
            let premises = [constraint].into_iter().chain(pairs).map(|&id| Text::from(id));
            text!(
                "{} [{}]",
                notation::outcome(board, &outcome),
                premises.unique_by(|one| one.render(position)).joined(", ")
            )
        }
    };
    marks.draw(position.layout(), inference);
    text
}

/// The supposition and its inferences, each hanging from the last one that struck a candidate of its premise.
fn tree(position: &Position, mut marks: Marks, supposed: Candidate, inferences: &[Inference]) -> Branch {
    let leaf = |text| Branch { text, children: Vec::new() };
    marks.choose(position.layout(), supposed);
    let (mut branches, mut parents) =
        (vec![leaf(notation::placement(position.board(), supposed))], Vec::new());
    let mut history = vec![marks.clone()];
    for inference in inferences {
        let differ = |(before, after): (&Marks, &Marks)| match inference {
            Inference::Single { truth, .. } => {
                position.live(truth).any(|one| before.has(one) != after.has(one))
            }
            Inference::Narrowing { constraint, .. } => position
                .constraint(*constraint)
                .cells
                .iter()
                .any(|&cell| before.digits(cell) != after.digits(cell)),
        };
        parents
            .push(history.iter().tuple_windows().positions(differ).last().map_or(0, |earlier| earlier + 1));
        branches.push(leaf(drawn(position, &mut marks, inference)));
        history.push(marks.clone());
    }
    for &parent in parents.iter().rev() {
        let last = the(branches.pop().into_iter());
        branches[parent].children.insert(0, last);
    }
    the(branches.into_iter())
}

/// One case: its inferences in a line, then its contradiction or its own cases.
fn case(position: &Position, mut marks: Marks, supposed: Candidate, proof: &Proof) -> Branch {
    let (inferences, end) = proof.opening();
    marks.choose(position.layout(), supposed);
    let drawn = inferences.iter().map(|inference| drawn(position, &mut marks, inference));
    let line = [notation::placement(position.board(), supposed)].into_iter().chain(drawn).joined(" → ");
    match end {
        Proof::Split { truth, cases, .. } => Branch {
            text: text!("{}; split on {}", line, notation::set_title(position.layout(), truth)),
            children: cases
                .iter()
                .map(|(option, proof)| case(position, marks.clone(), *option, proof))
                .collect(),
        },
        clash => Branch { text: text!("{}: {}", line, breakage(position, clash)), children: Vec::new() },
    }
}
