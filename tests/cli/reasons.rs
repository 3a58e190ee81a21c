//! Steps in sentences: what they say, that `verify` holds them to their premises, and the outline of a solve.

use serde_json::json;

use crate::human::{complaint, steps};
use crate::*;

fn sentences(step: &Value) -> Vec<&str> {
    step["reasons"].as_array().into_iter().flatten().map(|reason| reason["text"].as_str().unwrap()).collect()
}

/// The first step of `rules`, after the marks that each clue gives by itself.
fn hint(puzzle: &str, after: &str, rules: &str) -> Value {
    let record = run(&["hint", "-", "--after", after, "--rules", rules, "--json"], puzzle).record();
    assert_eq!((&record["status"], complaint(&record)), (&json!("ok"), None), "{record}");
    record
}

#[test]
fn every_example_is_told_in_short_sentences_that_verify() {
    for variant in run(&["variant", "list", "--json"], "").records() {
        let name = variant["name"].as_str().unwrap();
        let record = run(&["solve", &format!("example:{name}"), "--profile", "human", "--json"], "").record();
        assert_eq!(complaint(&record), None, "{name}");
        for step in steps(&record).iter().filter(|step| !step["name"].as_str().unwrap().contains("Single")) {
            let texts = sentences(step);
            assert!((1..=10).contains(&texts.len()) || step["rule"] == "full-house", "{name}: {step}");
            assert!(!texts.iter().take(1).any(|text| text.starts_with("Then ")), "{name}: {step}");
            for text in texts {
                let has_code = ["→", "==", "&&", "clash", "decide it", "abs(", ".shade", ".doubler", "  "]
                    .iter()
                    .any(|code| text.contains(code));
                assert!(text.chars().count() <= 200 && text.ends_with('.') && !has_code, "{name}: {text}");
            }
        }
    }
}

#[test]
fn a_rule_is_stated_once_with_its_numbers() {
    let record = run(&["solve", "example:whisper", "--json"], "").record();
    let all: Vec<_> = steps(&record).iter().flat_map(sentences).collect();
    assert_eq!(all[0], "On a whisper, neighbours differ by at least 3.");
    assert_eq!(all.iter().filter(|&&text| text == all[0]).count(), 1);
}

#[test]
fn a_setters_own_rule_and_a_choice_are_told_in_words() {
    let own = "size = 4\nclues = [{ rule = 'r1c1 + r1c2 + r2c3 == r4c4' }]";
    let said = sentences(&hint(own, "singles", "whole-clue")["steps"][0]).join(" ");
    assert!(said.contains("r4c4 is 4") && !said.contains('+'), "{said}");

    let choice = "size = 4\nextends = 'thermometer'\ngivens = 'r1c1=4'\nclues = [{ any = [\
        { kind = 'thermometer', cells = 'r1c123' }, { kind = 'thermometer', cells = 'r4c123' }] }]";
    let said = sentences(&hint(choice, "singles", "whole-clue")["steps"][0]).join(" ");
    assert!(said.contains("it cannot be that the thermometer at r1c1 holds"), "{said}");
}

#[test]
fn a_sentence_must_cite_its_clue_and_say_its_lines() {
    let record =
        hint("extends = 'arrow'\nclues = [{ kind = 'arrow', cells = 'r1c123' }]", "singles", "whole-clue");
    for (field, cause) in [("premises", "does not follow from its premises"), ("lines", "is in no sentence")]
    {
        let mut bare = record.clone();
        bare["steps"][0]["reasons"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|reason| reason[field] = json!([]));
        assert!(complaint(&bare).unwrap().contains(cause), "{field}");
    }
}

#[test]
fn a_sentence_names_any_sight_but_a_row_a_column_or_a_box() {
    let others =
        ["r1c2", "r1c3", "r2c1", "r2c3", "r3c1", "r3c2", "r3c3"].map(|cell| format!("{cell}<>5")).join(" ");
    let mut record =
        hint(&format!("extends = 'diagonal'\neliminated = '{others}'"), "singles", "common-peers");
    assert!(sentences(&record["steps"][0]).join(" ").contains("diagonal 1"), "{record}");
    for reason in record["steps"][0]["reasons"].as_array_mut().unwrap() {
        reason["premises"].as_array_mut().unwrap().retain(|name| name != "d1");
    }
    assert!(complaint(&record).unwrap().contains("does not follow from its premises"));
}

#[test]
fn the_checker_rejects_a_listing_or_a_count_with_a_part_changed() {
    let cages = "extends = 'killer'\ncages = [{ cells = 'r1c12', sum = 5 }, { cells = 'r1c45', sum = 7 }]";
    let mut listing = hint(cages, "cage-combinations", "house-combinations");
    listing["steps"][0]["proof"]["tree"]["listing"]["groups"].as_array_mut().unwrap().pop();
    assert!(complaint(&listing).unwrap().contains("do not give the conclusion"));

    let dots =
        ["r1c12", "r1c34", "r1c56"].map(|cells| format!("{{ kind = 'black-dot', cells = '{cells}' }}"));
    let count =
        hint(&format!("extends = 'kropki'\nclues = [{}]", dots.join(", ")), "pair-support", "pigeonhole");
    for (field, value) in
        [("scores", json!([1, 1, 1, 1, 1, 1, 1, 1, 1])), ("scores", json!([1])), ("clues", json!([]))]
    {
        let mut changed = count.clone();
        changed["steps"][0]["proof"]["tree"]["bound"][field] = value;
        assert!(complaint(&changed).is_some(), "{field}");
    }
}

#[test]
fn the_checker_wants_every_digit_followed_between_equal_cells() {
    let marks = ["r1c1", "r2c4"].iter().flat_map(|cell| (4..=9).map(move |digit| format!("{cell}<>{digit}")));
    let marks: Vec<_> = marks
        .chain(["r3c7", "r3c8"].iter().flat_map(|cell| (1..=3).map(move |digit| format!("{cell}<>{digit}"))))
        .collect();
    let puzzle = format!(
        "extends = 'palindrome'\nclues = [{{ kind = 'palindrome', cells = 'r1c1 r2c3 r2c4' }}]\neliminated = '{}'",
        marks.join(" ")
    );
    let mut record = hint(&puzzle, "singles", "equal-cells");
    let step = &mut record["steps"][0];
    step["proof"]["tree"]["lemma"]["by"]["each"].as_array_mut().unwrap().pop();
    step["proof"]["truths"].as_array_mut().unwrap().pop();
    assert!(complaint(&record).unwrap().contains("leaves out a case"));
}

#[test]
fn moves_cover_the_steps_and_the_summary_comes_first() {
    let record = run(&["solve", "example:yin-yang", "--json"], "").record();
    let moves = record["moves"].as_array().unwrap();
    let covered: Vec<_> = moves
        .iter()
        .flat_map(|one| one["steps"].as_array().unwrap())
        .map(|index| index.as_u64().unwrap())
        .collect();
    assert_eq!(covered, (0..steps(&record).len() as u64).collect::<Vec<_>>());
    assert!(1 < moves.len() && moves.len() < covered.len() / 2);
    let (out, first) =
        (run(&["solve", "example:yin-yang"], "").out, record["summary"][0]["text"].as_str().unwrap());
    assert!(out.find(&first[..30]).unwrap() < out.find("Singles").unwrap(), "{out}");
}

#[test]
fn words_tells_in_sentences_what_has_a_notation() {
    let [plain, words] =
        [&[][..], &["--words"]].map(|flag| run(&[&["solve", "example:killer"], flag].concat(), "").out);
    let count = |out: &str| out.matches("Add up box").count();
    assert!(count(&plain) == 0 && count(&words) > 0, "{words}");
}

#[test]
fn an_exocet_follows_each_base_digit_in_one_sentence() {
    let puzzle = "extends = 'diagonal'\n\
                  givens = '...16.........4..6......5.3.........4.........3...2.....4.87.....12..3.....4..9.5'";
    let record = hint(puzzle, "basic", "exocet");
    let said = sentences(&record["steps"][0]);
    assert_eq!(
        said[..2],
        [
            "If r7c1 is 3 and r9c6 is not 3, then in box 8, diagonal 1 and diagonal 2, 3 can only go in column 5 \
             and box 5, which is too few houses.",
            "So r7c1 is 5 or 9, or r9c6 is 3."
        ]
    );
}

#[test]
fn hints_ask_before_they_tell() {
    let record =
        hint("extends = 'arrow'\nclues = [{ kind = 'arrow', cells = 'r1c123' }]", "singles", "whole-clue");
    let [nudge, claim, whole] = [0, 1, 2].map(|level| record["hints"][level].as_str().unwrap());
    assert!(nudge.contains("look at the arrow at r1c1") && nudge.ends_with('?'), "{nudge}");
    assert!(claim.contains("add up to at least 3") && !claim.contains("r1c1 is at least 3"), "{claim}");
    assert!(whole.contains("r1c1 is at least 3"), "{whole}");
}

/// Pruning leaves cells with one digit before the cage steps that filled them.
#[test]
fn generated_kenkens_are_told_in_sentences() {
    let puzzles = ["1", "2", "3"]
        .map(|seed| run(&["generate", "--variant", "kenken", "--size", "6", "--seed", seed], "").out);
    let solves = run(&["solve", "-", "--check", "--json"], &puzzles.concat());
    assert_eq!((solves.code, solves.records().len()), (0, 3), "{}", solves.err);
}

#[test]
fn a_step_has_the_same_number_in_a_picture_as_in_the_solve() {
    let record = run(&["solve", "example:region-sum-line", "--json"], "").record();
    for (number, step) in (1..).zip(steps(&record)).take(4) {
        let picture =
            run(&["convert", "example:region-sum-line", "--to", "svg", "--step", &number.to_string()], "");
        assert!(picture.out.contains(&format!(">{}<", step["name"].as_str().unwrap())), "step {number}");
    }
    assert!(
        record["summary"][0]["text"].as_str().unwrap().contains("Count the digits 2 to 5"),
        "{}",
        record["summary"]
    );
}
