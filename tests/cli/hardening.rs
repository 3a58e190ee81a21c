//! Interruptions, and the limits under a cap on memory and time.

use std::process::Command;

use itertools::Itertools;

use crate::*;

/// Runs the command in a shell that first sets limits.
fn limited(limits: &str, arguments: &[&str], input: &str) -> Run {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("{limits}; exec \"$@\""), "sh", env!("CARGO_BIN_EXE_coverset")])
        .args(arguments);
    finish(shell, input)
}

/// Starts the command so that it hears Ctrl-C. A child inherits a signal that is ignored, as under `nohup`,
/// but not one that is handled.
fn interruptible(arguments: &[&str]) -> Running {
    _ = ctrlc::set_handler(|| std::process::exit(130));
    Running::start(arguments)
}

/// Presses Ctrl-C, and returns the rest of the output.
fn interrupt(mut running: Running) -> Vec<String> {
    let mut kill = Command::new("sh");
    kill.args(["-c", &format!("kill -INT {}", running.child.id())]);
    assert_eq!(finish(kill, "").code, 0);
    assert_eq!(wait(&mut running.child).code(), None);
    std::iter::from_fn(|| running.line()).collect()
}

#[test]
fn ctrl_c_keeps_the_answers_so_far_in_whole_lines() {
    let mut count = interruptible(&["count", "-", "--json", "--jobs", "1"]);
    count.send(&format!(
        "{EASY}\n{EASY}\n{{\"extends\": [\"non-consecutive\", \"anti-knight\"], \"size\": 25}}"
    ));
    let answer = run(&["count", EASY, "--json"], "").out;
    assert_eq!([count.line().unwrap(), count.line().unwrap()], [answer.trim(); 2]);
    assert_eq!(interrupt(count), [""; 0]);
}

#[test]
fn ctrl_c_prints_the_steps_found_so_far() {
    // Its first step takes a small part of the whole, so the first wait that yields one ends in time.
    let saved = (0..12).find_map(|attempt| {
        let mut solve = interruptible(&["solve", "-", "--json", "--jobs", "1"]);
        solve.send(&format!("{EASY}\n{EASTER_MONSTER}"));
        solve.line();
        std::thread::sleep(Duration::from_millis(10 << attempt));
        interrupt(solve).pop()
    });
    let record: Value = serde_json::from_str(saved.as_ref().unwrap()).unwrap();
    assert!(record["reason"] == "stopped by Ctrl-C" && record["steps"][0].is_object(), "{record}");
}

#[test]
fn a_file_that_cannot_be_written_whole_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("solve.html");
    std::fs::write(&file, "before").unwrap();
    let run = limited(
        "trap '' XFSZ; ulimit -f 4",
        &["solve", "example:killer", "--html", file.to_str().unwrap()],
        "",
    );
    assert!(run.code == 2 && run.err.contains("cannot save to"), "{}", run.err);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "before");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn each_limit_holds_from_both_sides_within_bounded_memory_and_time() {
    let list = |key: &str, count: usize, entry: &dyn Fn(usize) -> String| {
        format!("size = 32\n{key} = [\n{}]", (0..count).map(entry).join(",\n"))
    };
    let two = |n: usize| {
        format!(
            "r{}c{} r{}c{}",
            n / 32 % 32 + 1,
            n % 32 + 1,
            (n / 32 + n / 1024 + 1) % 32 + 1,
            (n + 7) % 32 + 1
        )
    };
    let clue = |count: usize| {
        format!(
            "extends = 'palindrome'\n{}",
            list("clues", 1, &|_| format!(
                "{{ kind = 'palindrome', cells = '{}' }}",
                (0..count).map(|n| format!("r{}c{}", n / 32 + 1, n % 32 + 1)).join(" ")
            ))
        )
    };
    let cases: [(usize, &dyn Fn(usize) -> String); 11] = [
        (32, &|size| format!("size = {size}")),
        (1024, &|cells| format!("extends = []\nshape = [1, {cells}]")),
        (64, &|count| {
            format!("size = 4\ngrids = [{}]", (0..count).map(|n| format!("'r{}c{0}'", 2 * n + 1)).join(","))
        }),
        (4096, &|count| {
            list("houses", count, &|n| format!("{{ cells = '{}' }}", two(n)))
                .replace("size = 32", "extends = []\nsize = 32")
        }),
        (4096, &|count| {
            list("cages", count, &|n| format!("{{ cells = '{}', sum = 33, distinct = false }}", two(n)))
        }),
        (4096, &|count| list("sums", count, &|n| format!("'{}'", two(n).replace(' ', " != ")))),
        (100_000, &|count| {
            format!(
                "size = 32\n[[pairs]]\nrule = 'a <= b'\ncells = [{}]",
                (0..count).map(|n| format!("'{}'", two(n % 30_000))).join(",\n")
            )
        }),
        (256, &clue),
        (32, &|depth| format!("sums = ['{}r1c1{} < 5']", "(".repeat(depth), ")".repeat(depth))),
        (1 << 20, &|length| format!("name = '{}'", "x".repeat(length - 9))),
        (4 << 20, &|length| {
            format!(
                "size = 4{}{}",
                format!("\n#{}", "x".repeat(998)).repeat(4000),
                " ".repeat(length - 4_000_008)
            )
        }),
    ];
    for (limit, text) in cases {
        let solve = |count| {
            limited(
                "ulimit -d 2000000; ulimit -t 60",
                &["solve", "-", "--json", "--jobs", "1", "--timeout", "0.2"],
                &text(count),
            )
            .record()
        };
        let (within, beyond) = (solve(limit), solve(limit + 1));
        assert_ne!(within["status"], "error", "{limit}: {}", within["reason"]);
        assert!(
            beyond["code"] == "limit" && beyond["reason"].to_string().contains(&limit.to_string()),
            "{limit}: {}",
            beyond["reason"]
        );
    }
}

#[test]
fn an_empty_grid_of_the_largest_size_is_solved_in_little_memory() {
    let run =
        limited("export MALLOC_ARENA_MAX=1; ulimit -d 600000", &["solve", "size = 32", "--jobs", "1"], "");
    assert!(run.code == 1 && run.out.contains("several solutions"), "{}", run.err);
}
