//! Reading the rules that a link states only in words and drawings.
//!
//! Variants say by which phrases and drawings they are known. Each sentence that matches proposes a rule for the
//! drawings that it names, and a customary drawing proposes one for itself. A proposal is dropped if the link's
//! solution breaks it. So the solution only ever takes away: it supplies no rule, no given and no number.

mod groups;
mod known;
mod matches;
mod pieces;
mod reader;
mod sentence;

use itertools::Itertools;
pub(crate) use known::Known;
use matches::{Match, Matches};
use reader::Reader;
pub(crate) use sentence::sentences;

use super::Draft;
use super::draft::Drawing;
use crate::document::Effect;

/// What became of a link's words and drawings.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    /// `green lines: whispers`, and the rules of the whole grid.
    pub understood: Vec<String>,
    /// The sentences of which nothing was understood.
    pub strange: Vec<String>,
    /// Those that state a known rule, with further words that may change it.
    pub doubtful: Vec<String>,
    pub unread: Vec<Drawing>,
    /// Whether some drawing was read by custom alone.
    pub has_guessed: bool,
    /// Meanings for `--drawn` that no words ask for, but that would leave only the link's solution.
    pub suggestion: Option<String>,
}

/// What a draft is asked of the link's solution.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Demand {
    Obeyed,
    Only,
}

/// Says whether the keys of a draft load, and then meet the demand.
pub(crate) type Test<'a> = &'a dyn Fn(&Draft, Demand) -> bool;

/// Adds to `draft` what its words and drawings come to. The user's `own` rules come before the built-in ones.
pub(crate) fn read(draft: &mut Draft, own: &[Known], test: Test) -> Account {
    if draft.wording.is_empty() && draft.drawings.is_empty() && draft.unread.is_empty() {
        return Account::default();
    }
    let (sentences, known) =
        (sentences(&draft.wording), own.iter().chain(known::BUILT_IN.iter()).collect_vec());
    let matches = Matches::find(&sentences, &known);
    let with = |is_wanted: fn(Option<&Effect>) -> bool| {
        matches.all.iter().filter(move |one| is_wanted(one.known.entry.effect.as_ref()))
    };
    let is_plain = |place: usize| matches.account_for(place, &matches.all.iter().collect_vec());
    let has_cage_rule = matches.all.iter().any(|one| one.known.entry.on.iter().any(|shape| shape == "cage"));
    let is_suspect = has_cage_rule || !draft.unread.is_empty() || !(0..sentences.len()).all(is_plain);
    let mut reader = Reader::new(draft, test);

    // Rules of the whole grid may change what clues mean, and absences are told by the clues.
    let mut held: Vec<&Match> = with(|effect| effect.is_none()).collect();
    held.extend(
        with(|effect| matches!(effect, Some(Effect::Everywhere(_) | Effect::Adds(_))))
            .filter(|one| reader.add_everywhere(one.known)),
    );
    reader.gather(is_suspect);
    held.extend(reader.add_worded(&matches));
    let absences = with(|effect| matches!(effect, Some(Effect::AllShown(_))));
    let stated = held.iter().copied().chain(absences.clone()).collect_vec();
    let has_rule = |place| stated.iter().any(|one| one.sentence == place && one.known.entry.effect.is_some());
    let strange =
        (0..sentences.len()).filter(|&place| !has_rule(place) && !matches.account_for(place, &stated));
    let strange = strange.map(|place| &sentences[place]).collect_vec();
    // Where the rules explain drawings and hold nothing strange, a drawing that they pass over is an ornament.
    let is_complete = strange.is_empty() && held.iter().any(|one| one.known.entry.is_drawn());
    let has_guessed = !is_complete && reader.add_customary(&known, &strange);
    held.extend(absences.filter(|one| reader.add_absences(one.known)));

    let left = (0..sentences.len()).filter(|&place| !matches.account_for(place, &held));
    let (doubtful, strange): (Vec<_>, Vec<_>) =
        left.partition(|&place| held.iter().any(|one| one.sentence == place));
    let texts = |places: Vec<usize>| places.into_iter().map(|place| sentences[place].text.clone()).collect();
    Account {
        understood: reader.understood(),
        strange: texts(strange),
        doubtful: texts(doubtful),
        unread: reader.unread(),
        has_guessed,
        suggestion: reader.suggestion(&known),
    }
}
