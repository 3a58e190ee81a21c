//! The rules that sentences state, and the drawings that each may be about.

use itertools::Itertools;

use super::groups::Group;
use super::known::Known;
use super::sentence::{Arguments, Sentence};

/// A sentence that matches a rule's phrase.
pub(super) struct Match<'a> {
    pub sentence: usize,
    pub known: &'a Known,
    pub arguments: Arguments,
}

pub(super) struct Matches<'a> {
    sentences: &'a [Sentence],
    /// Those that have found a number come first, since it says more than a name.
    pub all: Vec<Match<'a>>,
}

impl<'a> Matches<'a> {
    pub fn find(sentences: &'a [Sentence], known: &[&'a Known]) -> Self {
        let all = (0..sentences.len()).cartesian_product(known).filter_map(|(sentence, &known)| {
            Some(Match { sentence, known, arguments: known.matching(&sentences[sentence])? })
        });
        Self { sentences, all: all.sorted_by_key(|one| one.arguments.is_empty()).collect() }
    }

    /// Whether a sentence says no more than the rules that it matches, among those that are `held`.
    pub fn account_for(&self, sentence: usize, held: &[&Match]) -> bool {
        let own = held.iter().filter(|one| one.sentence == sentence);
        self.sentences[sentence]
            .has_only(&own.flat_map(|one| &one.known.vocabulary).map(String::as_str).collect_vec())
    }

    /// The places of the groups that suit a match, and whose colours its sentence names.
    fn named(&self, one: &Match, groups: &[Group]) -> Vec<usize> {
        let of_colour = |colour| {
            groups
                .iter()
                .positions(|group| group.suits(one.known) && group.colour == Some(colour))
                .collect_vec()
        };
        let likeliest =
            |colours: &'static str| colours.split(' ').map(of_colour).find(|found| !found.is_empty());
        self.sentences[one.sentence].colours().filter_map(likeliest).flatten().unique().collect()
    }

    /// The places of the groups that a match may be about. They are those whose colours it names, or else those
    /// that another sentence names for its rule, or else those that no other rule claims.
    pub fn candidates(&self, one: &Match, groups: &[Group]) -> Vec<usize> {
        let (same, others): (Vec<_>, Vec<_>) = self
            .all
            .iter()
            .filter(|other| other.known.entry.is_drawn())
            .partition(|other| other.known.is_same(one.known));
        let named_by =
            |all: &[&Match]| all.iter().flat_map(|other| self.named(other, groups)).unique().collect_vec();
        let (own, claimed) = (self.named(one, groups), named_by(&others));
        let free = (0..groups.len())
            .filter(|place| groups[*place].suits(one.known) && !claimed.contains(place))
            .collect();
        let borrowed = if one.arguments.is_empty() { named_by(&same) } else { Vec::new() };
        let found = [own.clone(), borrowed, free].into_iter().find(|found| !found.is_empty());
        // A rule leaves the drawings that are customary for another, unless it alone names their colour.
        let rivals = others.iter().filter(|other| own.is_empty() || other.sentence == one.sentence);
        let is_anothers = |group: &Group| {
            !group.is_usual_for(one.known) && rivals.clone().any(|other| group.is_usual_for(other.known))
        };
        found.into_iter().flatten().filter(|&place| !is_anothers(&groups[place])).collect()
    }
}
