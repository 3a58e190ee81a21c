//! The choice of rules.

use std::fmt;
use std::sync::{Arc, LazyLock};

use coverset_engine::solve::{self, Profile, Tier};
use coverset_rules::profiles::{self, ProfileError};
use coverset_variants::{Diagnostic, check_format, normalised};
use schemars::JsonSchema;
use serde::Deserialize;

use super::error::{Error, placed};
use super::own_rule::{self, Rule};

/// Which rules run, and in what order. The default is the question's usual profile.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(try_from = "Choice")]
#[schemars(with = "Choice")]
pub struct Rules {
    chosen: Option<Arc<Profile>>,
    without_uniqueness: bool,
    added: Vec<solve::RuleRef>,
}

/// Rules as a request in JSON names them.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
enum Choice {
    /// A built-in profile, or rules and families with commas between them.
    Named(String),
    Detailed {
        /// A built-in profile, or rules and families with commas between them.
        named: Option<String>,
        /// A profile's TOML text, in place of that.
        profile: Option<String>,
        /// Leaves out the rules that rely on there being one solution.
        #[serde(default)]
        without_uniqueness: bool,
    },
}

/// The profiles that questions fall back on. Each is parsed once.
#[derive(Clone, Copy)]
pub(super) enum Usual {
    Default,
    Explainer,
    /// Enough to explain a contradiction with.
    Basic,
}

impl Usual {
    pub fn profile(self) -> Arc<Profile> {
        static PROFILES: [LazyLock<Arc<Profile>>; 3] = [
            LazyLock::new(|| profiles::default().into()),
            LazyLock::new(|| profiles::explainer().into()),
            LazyLock::new(|| profiles::builtin("basic").expect("it is built in").into()),
        ];
        Arc::clone(&PROFILES[self as usize])
    }
}

impl TryFrom<Choice> for Rules {
    type Error = Error;

    fn try_from(choice: Choice) -> Result<Self, Error> {
        match choice {
            Choice::Named(names) => Self::named(&names),
            Choice::Detailed { named, profile, without_uniqueness } => {
                let rules =
                    profile.map(|text| Self::parse(&text, "<text>")).or(named.as_deref().map(Self::named));
                Ok(rules.transpose()?.unwrap_or_default().without_uniqueness(without_uniqueness))
            }
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list()
            .entries(self.chosen.iter().flat_map(|profile| profile.entries()).map(|(rule, _)| rule.info().id))
            .finish()
    }
}

impl Rules {
    /// A built-in profile such as `basic`, or rules and families with commas between them.
    pub fn named(names: &str) -> Result<Self, Error> {
        profiles::of_name_or_rules(names).map(Self::of).map_err(unknown_rule)
    }

    /// Only rules, families and tiers, with commas between them.
    pub fn listed(ids: &str) -> Result<Self, Error> {
        profiles::of_rules(ids).map(Self::of).map_err(unknown_rule)
    }

    /// Only a built-in profile.
    pub fn builtin(name: &str) -> Option<Self> {
        profiles::builtin(name).map(Self::of)
    }

    /// The names of the built-in profiles.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        profiles::BUILTIN.iter().map(|&(name, _)| name)
    }

    /// The profile in a TOML text. `source` names the text in an error.
    pub fn parse(text: &str, source: &str) -> Result<Self, Error> {
        Ok(Self::of(parse(text, source)?))
    }

    /// Says whether to leave out the rules that rely on there being one solution.
    #[must_use]
    pub fn without_uniqueness(self, without_uniqueness: bool) -> Self {
        Self { without_uniqueness, ..self }
    }

    /// Adds a technique of your own, before the first rule that weighs more.
    #[must_use]
    pub fn with(mut self, rule: impl Rule + 'static) -> Self {
        self.added.push(own_rule::adopt(rule));
        self
    }

    /// The profile of `other`, with the techniques that were added to this.
    pub(crate) fn replaced_by(self, other: Self) -> Self {
        Self { chosen: other.chosen, ..self }
    }

    /// Whether it differs from the default.
    pub(super) fn is_chosen(&self) -> bool {
        self.chosen.is_some() || self.without_uniqueness || !self.added.is_empty()
    }

    pub(super) fn profile(&self, usual: Usual) -> Arc<Profile> {
        let profile = self.chosen.clone().unwrap_or_else(|| usual.profile());
        if !self.without_uniqueness && self.added.is_empty() {
            return profile;
        }
        let mut entries = profile.entries().to_vec();
        entries.retain(|(rule, _)| !self.without_uniqueness || rule.info().tier != Tier::Uniqueness);
        for rule in self.added.iter().cloned() {
            let weight = rule.info().weight;
            entries.insert(entries.iter().take_while(|(_, other)| *other <= weight).count(), (rule, weight));
        }
        profile.with_entries(entries).into()
    }

    fn of(profile: Profile) -> Self {
        Self { chosen: Some(profile.into()), ..Self::default() }
    }
}

fn unknown_rule(error: ProfileError) -> Error {
    Error::new("unknown-rule", error.message)
}

/// A profile's text, with its faults placed as a document's are.
fn parse(text: &str, source: &str) -> Result<Profile, Diagnostic> {
    let text = &normalised(text);
    let placed = |diagnostic, span| placed(diagnostic, text, source, span);
    if let Some((format, span)) = profiles::format_of(text) {
        check_format(format).map_err(|diagnostic| placed(diagnostic, span))?;
    }
    profiles::parse(text).map_err(|error| {
        placed(Diagnostic::new("bad-profile", error.message), error.span).naming_lookalikes()
    })
}
