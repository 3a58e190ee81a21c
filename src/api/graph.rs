//! The link graph.

use coverset_engine::Interrupted;
use coverset_engine::graph::GraphTier;
use coverset_engine::solve::View;
use coverset_rules::workbench::digits_of;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Error, Question, Session, Status};
use crate::render::dot::dot;

/// Gives the strong and weak links of the position.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Graph {
    /// Keeps only the nodes of the digits with these values, unless there are none.
    pub digits: Vec<i64>,
    /// Which nodes to include.
    pub tier: Tier,
}

/// The nodes of a graph. Each tier has those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tier {
    /// Single candidates
    #[default]
    Plain,
    /// Groups, where two houses overlap
    Grouped,
    /// Digits of almost locked sets
    Als,
}

/// The answer to [`Graph`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Graphed {
    /// `graph`: the link graph as Graphviz DOT.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dot: Option<String>,
}

impl Question for Graph {
    type Body = Graphed;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Graphed>, Error> {
        let digits = digits_of(session.puzzle.setup.layout.board(), &self.digits)?;
        let tier = match self.tier {
            Tier::Plain => GraphTier::Plain,
            Tier::Grouped => GraphTier::Grouped,
            Tier::Als => GraphTier::AlmostLocked,
        };
        // Only advancing needs the solutions counted. A puzzle without any still has a graph.
        let position = if session.start().after.is_some() {
            session.advanced(control).start
        } else {
            session.position()
        };
        Ok(
            match dot(
                session.puzzle.name.as_deref(),
                &View::new(&position, control.interrupt()),
                tier,
                digits,
            ) {
                Ok(dot) => session.answer(Status::Ok, Graphed { dot: Some(dot) }),
                Err(Interrupted) => {
                    session.answer(Status::Ok, Graphed { dot: None }).ended(Status::Stopped, control.reason())
                }
            },
        )
    }
}
