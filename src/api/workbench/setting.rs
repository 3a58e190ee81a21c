//! A setter's requests: the solutions, the clues that are spare or in the way, and the difficulty.

use super::Desk;
use super::messages::{Offer, Reply};
use super::phrases::Phrase;
use crate::api::{Answer, Count, Error, Status, Suggest};
use crate::generate::difficulty::difficulty;
use crate::render::picture::Scene;

const MOST_SOLUTIONS: u64 = 1000;

impl Desk<'_> {
    /// Asks for more and more, so that each result stands even if there is no time left for the next.
    pub(super) fn count(&self, with_candidates: bool) -> Answer<Reply> {
        let mut answer = self.session.answer(Status::Ok, Reply::default());
        let stages = [(2, false), (2, true), (MOST_SOLUTIONS, false)];
        for (limit, candidates) in
            stages.into_iter().filter(|&(_, candidates)| with_candidates || !candidates)
        {
            let Ok(counted) =
                (Count { limit, candidates, ..Count::default() }).count(self.session, self.control, true)
            else {
                return answer.ended(Status::Stopped, self.control.reason());
            };
            let overlay = counted
                .body
                .possible
                .as_deref()
                .map(|possible| self.painter.transparency(&Scene::of(possible, true)));
            let (solutions, complete) = (counted.body.solutions, counted.body.complete);
            answer = counted.with(Reply {
                solutions,
                complete,
                overlay: overlay.or(answer.body.overlay),
                ..Reply::default()
            });
            if solutions == Some(0) || candidates == with_candidates && complete == Some(true) {
                break;
            }
        }
        answer
    }

    pub(super) fn spare(&self) -> Result<Answer<Reply>, Error> {
        let (question, position) =
            (Count { limit: 2, redundant: true, typos: true, ..Count::default() }, self.session.position());
        Ok(self.session.ask_with(&question, self.control)?.map(|counted| {
            let listed =
                counted.listed.into_iter().map(|clue| vec![Phrase::new(clue, position.board())]).collect();
            Reply { solutions: counted.solutions, listed, ..Reply::default() }
        }))
    }

    pub(super) fn suggest(&self, question: &Suggest) -> Result<Answer<Reply>, Error> {
        let board = self.session.puzzle.setup.layout.board();
        Ok(self.session.ask_with(question, self.control)?.map(|suggested| {
            let offers = suggested.suggestions.into_iter().map(|one| Offer {
                result: one.result(),
                named: one.named.into_iter().map(|name| Phrase::new(name, board)).collect(),
                clues: one.clues,
            });
            Reply { suggestions: offers.collect(), ..Reply::default() }
        }))
    }

    /// A rating that the document notes is of the puzzle before it was drawn on.
    pub(super) fn difficulty(&self) -> String {
        difficulty(&self.session.puzzle, None, self.control.interrupt())
    }
}
