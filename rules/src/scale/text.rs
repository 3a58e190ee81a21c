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
pub(super) fn describe(step: &Step, position: &Position) -> Text {
    let board = position.board();
    // Each line is what it supposes, and what follows.
    let mut lines: Vec<(Text, Text)> = Vec::new();
    for (role, item) in &step.reasoning.roles {
        let Item::Candidates(candidates) = item else { continue };
        let (is, is_not) =
            (notation::placement(board, candidates[0]), notation::denial(board, candidates[0]));
        match (*role, lines.last_mut()) {
            ("forced", Some((_, line))) => *line += text!(", {}", is),
            ("ruled-out", Some((_, line))) => *line += text!(", {}", is_not),
            ("clash", Some((_, line))) => *line += text!(", so both {} and {}", is, is_not),
            _ => lines.push((if *role == "denial" { is_not } else { is }, Text::default())),
        }
    }
    let mut text = match (step.sets("split").next(), &lines[..]) {
        (Some(truth), _) => describe_options(position, truth),
        (None, [(supposed, _)]) => text!("{} would lead to a contradiction", supposed),
        (None, both) => text!("either {}", both.iter().map(|(supposed, _)| supposed).listed("or")),
    };
    for (index, (supposed, consequences)) in lines.iter().enumerate() {
        text += text!("\n{} {}{}", if index + 1 == lines.len() { '└' } else { '├' }, supposed, consequences);
    }
    text
}
