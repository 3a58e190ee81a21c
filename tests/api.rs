//! The core of questions and answers, where its doc tests do not go.

use coverset::api::{self, Control, Convert, Extent, Hint, Prose, Rules, Session, Solve, Status, Target};
use serde_json::{Value, json};

fn example(name: &str) -> Session {
    Session::parse(&api::builtin(name).unwrap().example).unwrap()
}

#[test]
fn a_session_keeps_the_facts_of_the_steps_that_it_takes() {
    let (mut session, mut hinted) = (example("arrow"), Vec::new());
    for _ in 0..12 {
        let answer = session.ask(&Hint::default()).unwrap();
        assert!(api::verify(answer.to_json().as_bytes(), &Control::new()).unwrap().is_success());
        hinted.extend(answer.body.steps.iter());
        session.take(&answer.body.steps).unwrap();
    }
    let learned = |index: usize| hinted[..index].iter().flat_map(|step| &step.learn).collect::<Vec<_>>();
    assert!(!learned(hinted.len()).is_empty());
    assert!(
        hinted
            .iter()
            .enumerate()
            .all(|(index, step)| step.learn.iter().all(|fact| !learned(index).contains(&fact)))
    );
    assert_eq!(Session::parse(&session.document().to_toml()).unwrap().grid(), session.grid());
}

#[test]
fn only_a_puzzles_own_successive_steps_can_be_taken() {
    let (mut session, mut all) = (example("classic"), Hint::default());
    (all.extent, all.rules) = (Extent::All, Rules::named("singles").unwrap());
    for steps in
        [session.ask(&all).unwrap().body.steps, example("classic").ask(&Hint::default()).unwrap().body.steps]
    {
        assert_eq!(session.take(&steps).unwrap_err().code(), "bad-value");
    }
}

#[test]
fn every_question_can_be_asked_in_json_and_its_fields_are_in_the_schema() {
    let session = Session::parse("12.4...2....43.1").unwrap();
    let [questions, record] = [api::question_schema(), api::record_schema()]
        .map(|text| serde_json::from_str::<Value>(&text).unwrap());
    let arguments = json!({"suggest": {"kinds": ["cage"]}, "why": {"conclusion": "r1c3=3"}, "evaluate": {"truths": "3r1"}, "exocet": {"base": "r2c12", "targets": "r3c3 r3c4"}});
    for question in questions["oneOf"].as_array().unwrap() {
        let name = question["properties"]["ask"]["const"].as_str().unwrap();
        let mut request = arguments.get(name).cloned().unwrap_or(json!({}));
        request["ask"] = name.into();
        let answer: Value =
            serde_json::from_str(&session.ask_json(&request.to_string(), &Control::new()).unwrap()).unwrap();
        assert!(
            answer
                .as_object()
                .unwrap()
                .keys()
                .all(|key| record["$defs"][name]["properties"].get(key).is_some()),
            "{answer}"
        );
    }
    for request in [r#"{"ask": "count", "limt": 2}"#, r#"{"ask": "solve", "rules": "nonesuch"}"#, "{}"] {
        assert_eq!(session.ask_json(request, &Control::new()).unwrap_err().code(), "bad-value");
    }
}

#[test]
fn the_library_exports_words_and_watches_as_the_command_does() {
    let (session, mut convert) = (example("killer"), Convert::default());
    convert.to = Target::Sudokupad;
    let copy = Session::parse(&session.ask(&convert).unwrap().body.text.unwrap()).unwrap();
    let steps = std::cell::Cell::new(0);
    let (watcher, stop) = (|progress: api::Progress| steps.set(progress.steps), || steps.get() == 3);
    let answer =
        copy.ask_with(&Solve::default(), &Control::new().watched_by(&watcher).stop_when(&stop)).unwrap();
    assert_eq!((answer.status, answer.body.steps.len()), (Status::Stopped, 3));
    assert!(
        answer.text().contains("Timeout: stopped before")
            && answer.styled().contains('\x1b')
            && !answer.text().contains('\x1b')
    );
}
