//! Nishio: a forcing net on one digit. Suppose the digit in a cell and place its hidden singles.
//! If some house is left with no place for it, the supposition is false.

use coverset_engine::Premises;
use coverset_engine::graph::GraphTier;
use coverset_engine::propagate::{Propagation, Strength};

use super::FAMILY;
use super::forcing_net::refute_each;
use super::net_text::describe_net;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule("nishio", "Nishio", 8.0, "A supposed digit leaves no way to place its other copies."),
    find,
    describe: describe_net,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let (position, graph) = (view.position, view.graph(GraphTier::Plain)?);
    for digit in position.board().digits().iter() {
        let of_digit = graph
            .truths()
            .iter()
            .filter(|truth| truth.members.iter().all(|&member| graph.candidate(member).digit == digit));
        let mut net = Propagation::new(
            position,
            Premises { truths: of_digit.map(|truth| truth.set.clone()).collect(), constraints: Vec::new() },
            Strength::Exact,
        );
        refute_each(
            view,
            findings,
            &mut net,
            position.open_candidates().filter(|candidate| candidate.digit == digit),
        )?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn two_forced_copies_empty_a_row() {
        let puzzle =
            |places| Case::new("classic").only("1r4", "r4c14").only("1r7", "r7c17").only("1r2", places);
        puzzle("r2c247").shows(
            "nishio",
            "r1c1=1 would leave no place for 1 in r2 => -1 r1c1\nr1c1=1\n├ r4c4=1 [r4]\n└ r7c7=1 [r7]",
        );
        puzzle("r2c2479").finds_nothing("nishio");
    }

    #[test]
    fn a_diagonal_forces_a_copy() {
        Case::new("diagonal").only("1d1", "r1c1 r4c4").only("1r9", "r9c49").removes("nishio", "-1 r1c9");
    }
}
