//! Streams: order, errors in the middle, pipes and timeouts.

use crate::*;

#[test]
fn answers_keep_input_order_and_do_not_depend_on_the_jobs() {
    let lines: Vec<String> = (0..60)
        .map(|n| format!(r#"{{"name": "{n}", "givens": "{}"}}"#, if n == 1 { EASTER_MONSTER } else { EASY }))
        .collect();
    let [one, many] =
        ["1", "5"].map(|jobs| run(&["solve", "-", "--json", "--jobs", jobs], &lines.join("\n")));
    assert_eq!((one.code, many.code), (0, 0));
    assert!(one.out == many.out);
    assert!((0..).zip(many.records()).all(|(n, record)| record["name"].as_str() == Some(&n.to_string())));
}

#[test]
fn a_bad_line_gets_its_own_record_and_the_batch_goes_on() {
    let run = run(
        &["count", "-", "--json"],
        &format!("{EASTER_MONSTER}\n{}\n{EASTER_MONSTER}\n", &EASTER_MONSTER[1..]),
    );
    let records = run.records();
    assert_eq!(
        records.iter().map(|record| record["status"].as_str().unwrap()).collect::<Vec<_>>(),
        ["ok", "error", "ok"]
    );
    assert_eq!((run.code, &records[1]["line"]), (2, &2.into()));
}

#[test]
fn each_answer_arrives_before_the_next_puzzle_is_sent() {
    let mut count = Running::start(&["count", "-", "--json"]);
    for (line, words) in [
        (EASY, "solutions"),
        (EASTER_MONSTER, "solutions"),
        ("123", "error"),
        ("hello there", "error"),
        (EASY, "solutions"),
    ] {
        count.send(line);
        assert!(count.line().unwrap().contains(words));
    }
    drop(count.child.stdin.take());
    assert_eq!(wait(&mut count.child).code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(&["count", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap(), "{EASTER_MONSTER}").unwrap();
    wait(&mut child);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_timeout_ends_one_puzzle_and_not_the_batch() {
    let input = format!("{{\"extends\": \"classic\"}}\n{{\"givens\": \"{EASY}\"}}\n");
    let run = run(&["count", "-", "--json", "--limit", "1000000000000000000", "--timeout", "0.3"], &input);
    let records = run.records();
    assert_eq!(
        (run.code, &records[0]["status"], &records[1]["solutions"]),
        (1, &"timeout".into(), &1.into())
    );
}

#[test]
fn a_timeout_covers_loading_and_drawing() {
    let timed = |arguments: &[&str], input: &str| {
        run(&[arguments, &["--json", "--timeout", "0.000001"]].concat(), input).record()
    };
    // The fault in the givens is met only after the clues have been compiled.
    let unread = "extends = 'sandwich'\nsize = 9\ngivens = 'r1c1=Z'\nclues = [{ kind = 'sandwich', cells = 'r1c1', toward = 'right', total = 9 }]";
    assert_eq!(
        (timed(&["count", "-"], unread)["status"].as_str(), run(&["count", "-"], unread).code),
        (Some("timeout"), 2)
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("late.png");
    assert_eq!(
        timed(&["convert", EASY, "--to", "png", "--out", file.to_str().unwrap()], "")["status"],
        "timeout"
    );
    assert!(!file.exists());
}
