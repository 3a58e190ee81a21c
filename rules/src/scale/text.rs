//! An argument as the roles of a step, and those roles in words.

use super::argument::{Argument, Inference};
use super::literal::{Cause, Literal};
use super::web::Web;
use crate::technique::*;

/// The reasoning of an argument. A branch opens with its `assumption` or `denial`, goes on with what is
/// `forced` and `ruled-out`, and may end in a `clash`.
pub(super) fn reasoning(web: &Web, position: &Position, argument: &Argument) -> Reasoning {
    let item = |literal: Literal| Item::Candidates(vec![web.candidates[literal.node()]]);
    let split = argument.truth.map(|truth| Item::Set(web.truths[truth].set.clone()));
    let mut reasoning = Reasoning::new(argument.proof(web, position)).roles("split", split);
    for branch in &argument.branches {
        let role = |&Inference { literal, cause, .. }: &Inference| match cause {
            Cause::Supposed => Some((if literal.is_true() { "assumption" } else { "denial" }, item(literal))),
            Cause::ExcludedBy(_) => None,
            Cause::LastOf(_) => Some(("forced", item(literal))),
            _ => Some(("ruled-out", item(literal))),
        };
        reasoning.roles.extend(branch.inferences.iter().filter_map(role));
        let literals = branch.inferences.iter().map(|inference| inference.literal);
        let clash =
            literals.clone().next_back().filter(|last| literals.clone().any(|one| one == last.opposite()));
        reasoning = reasoning.roles("clash", clash.map(item));
    }
    reasoning
}

/// The cases, then a line for each branch.
pub(super) fn describe(step: &Step, position: &Position) -> String {
    let board = position.board();
    let mut lines: Vec<String> = Vec::new();
    for (role, item) in &step.reasoning.roles {
        let Item::Candidates(candidates) = item else { continue };
        let is = board.placement_name(candidates[0]);
        let is_not = is.replace('=', "<>");
        match (*role, lines.last_mut()) {
            ("forced", Some(line)) => *line += &format!(", {is}"),
            ("ruled-out", Some(line)) => *line += &format!(", {is_not}"),
            ("clash", Some(line)) => *line += &format!(", so both {is} and {is_not}"),
            _ => lines.push(if *role == "denial" { is_not } else { is }),
        }
    }
    let supposed = |line: &String| line.split(',').next().unwrap_or_default().to_owned();
    let head = match (step.sets("split").next(), &lines[..]) {
        (Some(truth), _) => describe_options(position, truth),
        (None, [only]) => format!("{} would lead to a contradiction", supposed(only)),
        (None, both) => format!("either {}", notation::list(both.iter().map(supposed), "or")),
    };
    let twig = |index: usize| if index + 1 == lines.len() { '└' } else { '├' };
    head + &lines.iter().enumerate().map(|(index, line)| format!("\n{} {line}", twig(index))).join("")
}
