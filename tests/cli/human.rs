//! What a step asks of its reader: cases, tiers, the `human` profile, pruning and effort.

use serde_json::json;

use crate::*;

pub fn steps(record: &Value) -> &[Value] {
    record["steps"].as_array().unwrap()
}

pub fn complaint(record: &Value) -> Option<String> {
    let verified = run(&["verify", "-", "--json"], &record.to_string());
    (verified.code != 0).then(|| verified.record()["reason"].as_str().unwrap().to_owned())
}

#[test]
fn human_steps_are_short_and_use_a_players_words() {
    for kind in ["arrow", "renban", "whisper", "region-sum-line", "kropki", "sandwich"] {
        let record = run(&["solve", &format!("example:{kind}"), "--profile", "human", "--json"], "").record();
        assert_eq!((&record["status"], complaint(&record)), (&json!("solved"), None), "{kind}");
        for step in steps(&record) {
            let text = step["text"].as_str().unwrap();
            assert!((1..=12).contains(&step["cases"].as_u64().unwrap()), "{step}");
            assert!(text.chars().count() <= 1000 && !text.contains(&format!("{kind}.")), "{text}");
        }
    }
}

#[test]
fn a_profile_passes_over_steps_beyond_its_limits() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("terse.toml");
    std::fs::write(&file, "rules = ['clues', 'singles']\nlongest_text = 120").unwrap();
    let record =
        run(&["solve", "example:thermometer", "--profile", file.to_str().unwrap(), "--json"], "").record();
    assert!(steps(&record).iter().all(|step| step["text"].as_str().unwrap().chars().count() <= 120));
    let free = run(&["solve", "example:thermometer", "--rules", "clues,singles", "--json"], "").record();
    assert!(steps(&free).iter().any(|step| step["text"].as_str().unwrap().chars().count() > 120));
}

#[test]
fn verify_recounts_the_cases_and_does_without_them() {
    let mut record = run(&["solve", "example:killer", "--json"], "").record();
    record["steps"][0]["cases"] = json!(7);
    assert!(complaint(&record).unwrap().contains("it states 7 cases, but its proof has 1"));
    record["steps"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|step| _ = step.as_object_mut().unwrap().remove("cases"));
    assert_eq!(complaint(&record), None);
}

#[test]
fn a_tier_must_be_that_of_the_proof_and_of_the_rule() {
    let solved = run(&["solve", EASTER_MONSTER, "--json"], "").record();
    let mut record = solved.clone();
    let index = steps(&record).iter().position(|step| step["tier"] == "assumption").unwrap();
    record["steps"][index]["tier"] = json!("pattern");
    assert!(complaint(&record).unwrap().contains("not that of its rule"));

    let rectangle = "...1.64....2.4.2..6....5.......26...";
    let mut record = run(&["solve", rectangle, "--rules", "singles,uniqueness", "--json"], "").record();
    let index = steps(&record).iter().position(|step| step["tier"] == "uniqueness").unwrap();
    (record["steps"][index]["tier"], record["steps"][index]["rule"]) = (json!("pattern"), json!("x-wing"));
    assert!(complaint(&record).unwrap().contains("relies on there being one solution"));
}

#[test]
fn a_pruned_solve_is_shorter_and_still_verifies() {
    let [whole, pruned] = [&["--prune=false"][..], &[]]
        .map(|flags| run(&[&["solve", EASTER_MONSTER, "--json"], flags].concat(), "").record());
    assert!(steps(&pruned).len() < steps(&whole).len());
    assert_eq!((&pruned["grid"], complaint(&pruned)), (&whole["grid"], None));
}

#[test]
fn a_hint_up_to_a_digit_leaves_out_the_clues_that_do_not_lead_to_it() {
    let puzzle = "extends = 'thermometer'\nclues = [{ kind = 'thermometer', cells = 'r9c1234' }, \
        { kind = 'thermometer', cells = 'r1c12345678' }, { kind = 'thermometer', cells = 'r2c1 r1c1' }]";
    let record = run(&["hint", puzzle, "--until", "placement", "--json"], "").record();
    assert!(
        steps(&record).iter().all(|step| !step["text"].as_str().unwrap().contains("at r9c1")),
        "{record}"
    );
    assert_eq!(complaint(&record), None);
}

#[test]
fn effort_rises_with_difficulty() {
    let effort = |puzzle| run(&["rate", puzzle, "--json"], "").record()["effort"].as_f64().unwrap();
    assert!(0.0 < effort(EASY) && effort(EASY) < effort("example:classic"));
    assert!(effort("example:classic") < effort("example:killer"));
}

#[test]
fn cases_add_up_over_nesting_and_charge_for_a_machine() {
    let nested =
        run(&["hint", EASTER_MONSTER, "--after", "basic", "--rules", "nested-net", "--json"], "").record();
    let suppositions = nested["steps"][0]["proof"].to_string().matches(r#""refutation":{"infer""#).count();
    assert!(suppositions > 3 && nested["steps"][0]["cases"].as_u64().unwrap() > suppositions as u64 / 2);

    let circles = run(&["solve", "example:counting-circles", "--profile", "human", "--json"], "").record();
    assert!(steps(&circles).iter().all(|step| step["place"].as_array().unwrap().len() <= 12));
}
