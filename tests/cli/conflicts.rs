//! A puzzle without a solution names the clues that clash.

use crate::*;

fn reason(puzzle: &str) -> String {
    let [counted, solved] = ["count", "solve"].map(|command| run(&[command, "-", "--json"], puzzle).record());
    assert_eq!((&counted["solutions"], &solved["status"]), (&0.into(), &"contradiction".into()));
    assert_eq!(counted["cells"], solved["cells"]);
    counted["reason"].as_str().unwrap().to_owned()
}

#[test]
fn totals_are_held_against_the_houses_that_they_fill() {
    let cages = |cells: [&str; 3]| {
        let [a, b, c] = cells;
        reason(&format!(
            "cages = [{{ cells = 'r1c45', sum = 9 }}, {{ cells = '{a}', sum = 20 }}, {{ cells = '{b}', sum = 10 }}, {{ cells = '{c}', sum = 16 }}]"
        ))
    };
    assert_eq!(
        cages(["r123c1", "r456c1", "r789c1"]),
        "the 20(3) cage r1c1 r2c1 r3c1, the 10(3) cage r4c1 r5c1 r6c1 and the 16(3) cage r7c1 r8c1 r9c1 add up to 46, \
         but fill the same cells as column c1, whose total is 45"
    );
    assert!(cages(["r7c789", "r8c789", "r9c789"]).ends_with("the same cells as box b9, whose total is 45"));
}

#[test]
fn other_conflicts_are_narrowed_to_the_clues_that_they_need() {
    let puzzle = "extends = 'thermometer'\ngivens = 'r5c5=4 r9c9=7'\n\
                  cages = [{ cells = 'r1c12', sum = 3 }, { cells = 'r8c12', sum = 10 }, { cells = 'r1c78', sum = 4 }]\n\
                  clues = [{ kind = 'thermometer', cells = 'r4c123' }]";
    let found = reason(puzzle);
    assert!(found.starts_with("the 3(2) cage r1c1 r1c2 and the 4(2) cage r1c7 r1c8 cannot all hold in row r1: from these alone, "), "{found}");
}

#[test]
fn a_rule_that_holds_everywhere_is_named_once() {
    let found = reason("extends = ['diagonal', 'anti-taxicab']\nsize = 6");
    assert!(found.starts_with("the anti taxicab rule cannot hold"), "{found}");
}

#[test]
fn the_givens_that_are_named_have_no_solution_and_each_is_needed() {
    let mistyped = EASTER_MONSTER.replacen("1..", "14.", 1);
    let record = run(&["count", &mistyped, "--json"], "").record();
    let named = record["reason"]
        .as_str()
        .unwrap()
        .split([' ', ','])
        .take_while(|word| *word != "cannot")
        .filter(|word| word.contains('='));
    let named: Vec<&str> = named.collect();
    let less_one = (0..=named.len()).map(|gone| {
        let kept: Vec<_> =
            named.iter().enumerate().filter(|(index, _)| *index != gone).map(|(_, given)| *given).collect();
        format!("{{\"givens\": \"{}\"}}\n", kept.join(" "))
    });
    let counts = run(&["count", "-", "--json", "--limit", "1"], &less_one.collect::<String>()).records();
    assert!(named.contains(&"r1c2=4") && counts[named.len()]["solutions"] == 0, "{record}");
    assert!(counts[..named.len()].iter().all(|count| count["solutions"] == 1), "{record}");
}
