//! Nets in words. The proof lists only premises, so its inferences are drawn again to show them.

use coverset_engine::Premises;
use fixedbitset::FixedBitSet;

use super::net::{Cause, Net, Premise};
use crate::technique::*;

/// A case analysis with more cases than this is folded.
const MOST_CASES_SHOWN: usize = 12;

/// A line of text with the lines that hang from it.
struct Branch {
    text: String,
    children: Vec<Branch>,
}

impl Branch {
    /// Draws the tree. An only child goes on in its parent's line.
    fn draw(&self, indent: &str, out: &mut String) {
        out.push_str(&self.text);
        if let [only] = &self.children[..] {
            out.push_str(" → ");
            return only.draw(indent, out);
        }
        for (place, child) in self.children.iter().with_position() {
            let is_last = matches!(place, itertools::Position::Last);
            out.push_str(&format!("\n{indent}{} ", if is_last { '└' } else { '├' }));
            child.draw(&format!("{indent}{} ", if is_last { ' ' } else { '│' }), out);
        }
    }
}

pub(super) fn describe_net(step: &Step, position: &Position) -> Text {
    let (mut proof, mut position, mut sums) = (&step.reasoning.proof, position.clone(), 0);
    while let Proof::Lemma { fact, then, .. } = proof {
        position.learn(fact.clone());
        (proof, sums) = (then, sums + 1);
    }
    let position = &position;
    let Proof::Assume { candidate, refutation, .. } = proof else {
        unreachable!("a net opens with its supposition")
    };
    let supposed = position.board().placement_name(*candidate);
    let (mut text, tree) = if let Proof::Enumeration(premises) = &**refutation {
        let (net, broken) = replay(position, *candidate, premises);
        let ending = broken.map(|broken| breakage(&net, broken)).unwrap_or_default();
        (format!("{supposed} would leave {ending}"), Some(inferences(&net, broken)))
    } else {
        let cases = refutation.parts().count() - 1;
        let text = format!("{supposed} fails by case analysis, in {}", notation::counted(cases, "case"));
        if cases <= MOST_CASES_SHOWN {
            (text, Some(case(position, *candidate, refutation)))
        } else {
            (format!("{text} nested {} deep (too many to show)", depth(refutation)), None)
        }
    };
    if sums > 0 {
        text += &format!(" [with {} of innies and outies]", notation::counted(sums, "sum"));
    }
    if let Some(tree) = tree.filter(|tree| !tree.children.is_empty()) {
        text.push('\n');
        tree.draw("", &mut text);
    }
    text.into()
}

fn depth(proof: &Proof) -> usize {
    let Proof::Split { cases, .. } = proof else { return 0 };
    1 + cases.iter().map(|(_, proof)| depth(proof)).max().unwrap_or(0)
}

fn replay<'a>(
    position: &'a Position,
    candidate: Candidate,
    premises: &Premises,
) -> (Net<'a>, Option<Premise>) {
    let mut premises = premises.clone();
    premises.truths.retain(|truth| position.live(truth).all(|member| position.is_open(member.cell)));
    let mut net = Net::new(position, premises);
    let broken = net.suppose(candidate);
    (net, broken)
}

/// What is left with nothing: `no place for 4 in r5`.
fn breakage(net: &Net, broken: Premise) -> String {
    let layout = net.position.layout();
    match broken {
        Premise::Truth(truth) => match &net.premises.truths[truth] {
            set @ Set::Cell(_) => {
                format!("{} with no candidate", notation::set_title(layout, set).render(net.position))
            }
            set @ Set::House(..) => {
                format!("no place for {}", notation::set_title(layout, set).render(net.position))
            }
            set @ Set::Listed(_) => {
                format!("none of {}", notation::set_title(layout, set).render(net.position))
            }
        },
        Premise::Constraint(index) => {
            format!(
                "no way to meet {}",
                notation::constraint_name(net.position, net.premises.constraints[index])
            )
        }
    }
}

/// The inferences that led to `broken`, or all of them, each with the number of
/// the inference that it last relied on. The first is the supposition.
fn listed_inferences(net: &Net, broken: Option<Premise>) -> Vec<(String, usize)> {
    let mut needs =
        broken.map_or_else(|| (0..net.trail.len()).collect::<FixedBitSet>(), |broken| net.needs_of(broken));
    net.trace(&mut needs, 0);
    needs.grow_and_insert(0);
    let board = net.position.board();
    let mut listed: Vec<(String, usize)> = Vec::new();
    // Per place in the trail, the inference that it belongs to.
    let mut owners = vec![0; net.trail.len()];
    for (cause, times) in &needs.ones().chunk_by(|&time| net.trail[time].1) {
        let times = times.collect_vec();
        let candidates = times.iter().map(|&time| net.trail[time].0);
        let placement = board.placement_name(net.trail[times[0]].0);
        let (text, premise) = match cause {
            Cause::ExcludedBy(source) => {
                times
                    .iter()
                    .for_each(|&time| owners[time] = net.time(source).map_or(0, |source| owners[source]));
                continue;
            }
            Cause::Supposed => (placement, None),
            Cause::Premise(premise @ Premise::Truth(truth)) => match net.premises.truths[truth] {
                Set::House(house, _) => {
                    (format!("{placement} [{}]", Text::from(house).render(net.position)), Some(premise))
                }
                _ => (placement, Some(premise)),
            },
            Cause::Premise(premise @ Premise::Constraint(index)) => {
                let lost = notation::outcome(board, &Outcome::eliminating(candidates)).render(net.position);
                let name = notation::constraint_name(net.position, net.premises.constraints[index]);
                (format!("{lost} [{name}]"), Some(premise))
            }
        };
        let parent =
            premise.and_then(|premise| net.grounds(premise, times[0]).map(|time| owners[time]).max());
        times.iter().for_each(|&time| owners[time] = listed.len());
        listed.push((text, parent.unwrap_or(0)));
    }
    listed
}

/// The inferences as a tree, each hanging from the last one that it relied on.
fn inferences(net: &Net, broken: Option<Premise>) -> Branch {
    let listed = listed_inferences(net, broken);
    let mut branches =
        listed.iter().map(|(text, _)| Branch { text: text.clone(), children: Vec::new() }).collect_vec();
    for &(_, parent) in listed[1..].iter().rev() {
        let last = the(branches.pop().into_iter());
        branches[parent].children.insert(0, last);
    }
    the(branches.into_iter())
}

/// One case: its inferences in a line, then its contradiction or its own cases.
fn case(position: &Position, candidate: Candidate, proof: &Proof) -> Branch {
    let (Proof::Enumeration(premises) | Proof::Split { first: premises, .. }) = proof else {
        unreachable!("nets are made of enumerations and splits")
    };
    let (net, broken) = replay(position, candidate, premises);
    let line = listed_inferences(&net, broken).into_iter().map(|(text, _)| text).join(" → ");
    match (broken, proof) {
        (None, Proof::Split { truth, cases, .. }) => {
            let mut after = position.clone();
            for &(decided, _) in &net.trail {
                if net.has(decided) { after.place(decided) } else { after.eliminate(decided) }
            }
            let live = cases.iter().filter(|(supposed, _)| after.has(*supposed));
            let children = live.map(|(supposed, proof)| case(&after, *supposed, proof)).collect();
            Branch {
                text: format!(
                    "{line}; split on {}",
                    notation::set_title(position.layout(), truth).render(position)
                ),
                children,
            }
        }
        _ => Branch {
            text: format!("{line}: {}", broken.map(|broken| breakage(&net, broken)).unwrap_or_default()),
            children: Vec::new(),
        },
    }
}
