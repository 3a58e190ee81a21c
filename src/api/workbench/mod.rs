//! The workbench page's requests. Each is one of the questions, with pictures and places to click added.

mod analysing;
mod map;
mod markings;
mod messages;
mod phrases;
mod playing;
mod setting;
mod steps;
mod terms;

use coverset_engine::Candidate;
use map::Opened;
pub use messages::Request;
use messages::{Ask, Place, Reply, Work, candidate_at};
use phrases::{Phrase, phrases};
use serde_json::json;

use super::answer::Nothing;
use super::{Answer, Book, Control, Convert, Error, Reader, Session, Source, Status};
pub use crate::render::pages::BASE_STYLE;
use crate::render::picture::Painter;

/// The built-in variants, each with its rule and its example, as JSON.
pub fn variants() -> String {
    let entry = |variant: coverset_variants::Builtin| json!({"name": variant.name(), "about": variant.about(), "example": variant.example()});
    serde_json::Value::from_iter(coverset_variants::builtins().map(entry)).to_string()
}

/// The reply as JSON. No file is read, so a document can extend only built-ins.
pub fn answer(request: &Request, control: &Control) -> String {
    let refusal = |error: Error| {
        let columns = error.0.place.as_ref().map(|place| {
            [place.columns.start, place.columns.end]
                .map(|end| place.text.get(..end).map_or(0, |before| before.encode_utf16().count()))
        });
        Answer::<Nothing>::from(&error).with(Reply { columns, ..Reply::default() })
    };
    reply(request, control).unwrap_or_else(refusal).to_json()
}

fn reply(request: &Request, control: &Control) -> Result<Answer<Reply>, Error> {
    let load =
        |reader: Reader, text: &str| reader.load_only(text.as_bytes(), &Source::named("<text>"), control);
    let reader =
        Reader::new().variants(&request.variants)?.drawn(&request.drawn)?.partly_read(request.as_read);
    let mut session = load(reader, &request.text)?;
    let mut document = String::new();
    if let Ask::Save = request.question {
        document = session.puzzle.editable(&request.text, &request.variants);
    } else if let Ask::Open { stroke } = &request.question {
        // The pieces and the edits are those of the document, which other text only stands for.
        let warnings = session.puzzle.warnings.clone();
        document = session.puzzle.editable(&request.text, &request.variants);
        if document != request.text {
            session = load(Reader::new(), &document)?;
            std::sync::Arc::make_mut(&mut session.puzzle).warnings = warnings;
        }
        if let Some(stroke) = stroke {
            document = session.puzzle.after_edit(&document, stroke)?;
            session = load(Reader::new(), &document)?;
        }
    }
    if let Some(work) = &request.work {
        let misfit = || Error::new("bad-value", "the digits entered do not fit this puzzle");
        work.write_on(session.setup_mut()).ok_or_else(misfit)?;
    }
    let desk = Desk { session: &session, painter: Painter::new(&session.puzzle), control };
    let mut answer = desk.answer(&request.question, document)?;
    if let Some(reason) = answer.reason.as_ref().filter(|_| answer.body.told.is_empty()) {
        let position = session.position();
        answer.body.told = match &answer.reason_phrases[..] {
            [] => phrases(&reason.as_str().into(), &position),
            typed => typed.iter().map(|phrase| Phrase::new(phrase.clone(), position.board())).collect(),
        };
    }
    Ok(answer)
}

struct Desk<'a> {
    session: &'a Session,
    painter: Painter<'a>,
    control: &'a Control<'a>,
}

impl Desk<'_> {
    fn candidate(&self, place: Place) -> Result<Candidate, Error> {
        candidate_at(self.session.puzzle.setup.layout.board(), place)
            .ok_or_else(|| Error::new("bad-value", "there is no such candidate"))
    }

    fn answer(&self, question: &Ask, document: String) -> Result<Answer<Reply>, Error> {
        let Self { session, control, .. } = *self;
        let text = |text| Reply { text, ..Reply::default() };
        Ok(match question {
            Ask::Open { .. } => {
                let setup = &session.puzzle.setup;
                let opened = Some(Opened::new(&session.puzzle, &self.painter, document));
                let work = Some(Work::new(&setup.placed, &setup.eliminated));
                session.answer(Status::Ok, Reply { opened, work, ..Reply::default() })
            }
            Ask::Show { solution } => self.show(solution.as_deref()),
            Ask::Hint { rules } => self.hint(rules)?,
            Ask::Steps { rules } => self.steps_here(rules)?,
            Ask::Path { rules } => self.path(rules)?,
            Ask::Advance { rules } => self.advance(rules)?,
            Ask::Evaluate { truths, links, clues, rules } => {
                self.evaluate(truths, links, clues, rules.as_deref())?
            }
            Ask::Why { candidate, truths } => self.listing(self.why(*candidate, truths)?),
            Ask::Route { candidate, rules } => self.route(*candidate, rules)?,
            Ask::Exocet(exocet) => self.listing(session.ask_with(exocet, control)?),
            Ask::Find(find) => self.listing(session.ask_with(find, control)?),
            Ask::Sets { truths, links } => self.sets(truths, links)?,
            Ask::Schema => session.answer(Status::Ok, text(Some(super::document_schema().to_owned()))),
            Ask::Count { quick } => self.count(!quick),
            Ask::Spare => self.spare()?,
            Ask::Suggest(suggest) => self.suggest(suggest)?,
            Ask::Book { plan } => Book::parse(plan, &Source::named("<text>"), Reader::new())?
                .make(control)
                .map(|book| text(book.text)),
            Ask::Difficulty => session.answer(Status::Ok, text(Some(self.difficulty()))),
            Ask::Convert { to } => session
                .ask_with(&Convert { to: *to, ..Convert::default() }, control)?
                .map(|made| text(made.text)),
            Ask::Save => session.answer(Status::Ok, text(session.puzzle.with_own_marks(&document))),
        })
    }
}
