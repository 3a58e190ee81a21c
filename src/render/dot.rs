//! The link graph as Graphviz DOT.

use std::collections::BTreeMap;
use std::fmt::Write;

use coverset_engine::graph::{GraphTier, Inference, NodeId};
use coverset_engine::solve::View;
use coverset_engine::{DigitSet, Interrupted, notation};
use itertools::Itertools;

use super::terminal;

/// A string that DOT shows as it is.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        terminal::printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    )
}

/// Strong links are bold and labelled with their cause. Weak links are dashed, and left out where a strong one is drawn.
pub fn dot(
    name: Option<&str>,
    view: &View,
    tier: GraphTier,
    digits: DigitSet,
) -> Result<String, Interrupted> {
    let (graph, board) = (view.graph(tier)?, view.position.board());
    let is_shown = |&node: &NodeId| {
        let one = graph.candidate(node);
        board.shares_grid_table(one.cell) && digits.contains(one.digit)
    };
    let nodes = (0..graph.node_count()).filter(is_shown).collect_vec();
    let mut dot = String::from(
        "graph links {\n  node [shape=box, style=rounded];\n  edge [style=dashed, color=gray50];\n",
    );
    if let Some(name) = name {
        _ = writeln!(dot, "  label={};", quoted(name));
    }
    for &node in &nodes {
        let label = notation::candidates(board, &graph.candidates(node).collect_vec()).render(view.position);
        _ = writeln!(dot, "  n{node} [label={}];", quoted(&label));
    }
    let strong = graph.strong_links().iter().filter(|link| link.ends.iter().all(is_shown));
    let causes = strong.map(|link| {
        let cause = match link.cause {
            Inference::Truth(number) => {
                notation::set_name(view.position.layout(), &graph.truths()[number as usize].set)
            }
            Inference::Implied(number) => {
                notation::set_name(view.position.layout(), &graph.implied()[number as usize].set)
            }
            Inference::AlmostLocked(number) => {
                board.cells_name(view.almost_locked_sets()[number as usize].cells.iter().copied())
            }
            Inference::Weak => unreachable!("a strong link has a strong cause"),
        };
        ((link.ends[0].min(link.ends[1]), link.ends[0].max(link.ends[1])), cause)
    });
    let causes: BTreeMap<_, _> = causes.into_group_map().into_iter().collect();
    for (index, &a) in nodes.iter().enumerate() {
        view.interrupt.check()?;
        for &b in &nodes[index + 1..] {
            if let Some(causes) = causes.get(&(a, b)) {
                _ = writeln!(
                    dot,
                    "  n{a} -- n{b} [style=bold, color=black, label={}];",
                    quoted(&causes.join(" "))
                );
            } else if graph.are_exclusive(a, b) {
                _ = writeln!(dot, "  n{a} -- n{b};");
            }
        }
    }
    Ok(dot + "}\n")
}
