//! A setter's edits change what they are about, and nothing else.

use serde_json::json;

use crate::*;

fn drawn(text: &str, edit: serde_json::Value) -> String {
    let after = load(text).after_edit(text, &serde_json::from_value(edit).unwrap()).unwrap();
    load(&after);
    after
}

const COMMENTED: &str = "# Mine\nsize = 4\nextends = 'thermometer' # rising\nclues = [\n    # the first\n    \
                         { kind = 'thermometer', cells = 'r1c12' }, # short\n]\n";

#[test]
fn every_edit_keeps_the_comments() {
    let edits = [
        json!({"tool": "givens", "cells": [5], "digit": 2}),
        json!({"tool": "clue", "kind": "thermometer", "cells": [8, 9, 10], "arguments": []}),
        json!({"tool": "cage", "cells": [15, 14], "total": "12*"}),
        json!({"tool": "sign", "cells": [3, 7]}),
        json!({"tool": "extend", "variant": "quadruple"}),
        json!({"tool": "clue", "kind": "quadruple", "cells": [0, 1, 4, 5], "arguments": [["digit", "1, 2"]]}),
        json!({"tool": "regions", "labels": [0, 0, 0, 1, 0, 1, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]}),
        json!({"tool": "erase", "piece": 2}),
    ];
    let text = edits.into_iter().fold(COMMENTED.to_owned(), |text, edit| drawn(&text, edit));
    for kept in ["# Mine", "# rising", "# the first", "# short", "product = 12", "digit = [1, 2]", ". 3 . ."]
    {
        assert!(text.contains(kept), "{kept} in {text}");
    }
    let titles: Vec<_> = load(&text).pieces().into_iter().map(|piece| piece.title).collect();
    assert_eq!(
        titles[1..],
        ["a < b on r1c4 r2c4", "thermometer at r3c1 r3c2 r3c3", "quadruple [1,2] at r1c1 r1c2 r2c1 r2c2"]
    );
}

#[test]
fn a_cage_of_a_map_is_replaced_and_the_others_keep_their_totals() {
    let text = "size = 4\ncage_map = 'aabb aabb ccdd cc..'\ntotals = '10 10 10 3'\n";
    let after = load(&drawn(text, json!({"tool": "cage", "cells": [2, 3, 6, 7], "total": "24*"})));
    let totals: Vec<_> = after.setup.layout.cages().iter().map(|cage| cage.clue.unwrap().total).collect();
    assert_eq!(totals, [10, 24, 10, 3]);
}

#[test]
fn an_edit_off_the_grid_is_refused() {
    let edit = serde_json::from_value(json!({"tool": "givens", "cells": [16], "digit": 0})).unwrap();
    assert!(load(COMMENTED).after_edit(COMMENTED, &edit).unwrap_err().message.contains("not on the grid"));
}

#[test]
fn taking_the_last_variant_away_leaves_the_grid_that_it_was_added_to() {
    let [add, remove] = ["extend", "retract"].map(|tool| json!({"tool": tool, "variant": "anti-king"}));
    for text in ["size = 4\n", "size = 4\nextends = []\n", "size = 4\nextends = 'latin'\n"] {
        assert_same(&load(&drawn(&drawn(text, add.clone()), remove.clone())), &load(text));
    }
    let commented = drawn("size = 4\n# no touching\nextends = 'anti-king' # at all\n", remove);
    assert!(solutions(&load(&commented)) == 288 && commented.matches('#').count() == 2, "{commented}");
}

#[test]
fn a_mark_replaces_the_one_that_it_would_hide() {
    let mark = |kind, cells: &[u8]| json!({"tool": "clue", "kind": kind, "cells": cells, "arguments": []});
    let mut text = "size = 4\nextends = ['kropki', 'xv', 'odd-even']\n".to_owned();
    for (edit, left) in [
        (mark("white-dot", &[0, 1]), "white dot at r1c1 r1c2"),
        (mark("black-dot", &[1, 0]), "black dot at r1c2 r1c1"),
        (json!({"tool": "sign", "cells": [0, 1]}), "a < b on r1c1 r1c2"),
        (mark("v", &[0, 1]), "v at r1c1 r1c2"),
        (mark("odd", &[0, 4]), "v at r1c1 r1c2; odd at r1c1 r2c1"),
        (mark("even", &[4]), "v at r1c1 r1c2; odd at r1c1; even at r2c1"),
    ] {
        text = drawn(&text, edit);
        assert_eq!(load(&text).pieces().iter().map(|piece| &piece.title).join("; "), left);
    }
}

#[test]
fn a_cage_that_is_drawn_again_keeps_its_other_keys() {
    let keys = ["cells = 'r1c1 r2c3'", "sum = 3", "name = 'pair'", "distinct = false"];
    for text in [
        format!("size = 4\ncages = [{{ {} }}]", keys.join(", ")),
        format!("size = 4\n[[cages]]\n{}", keys.join("\n")),
    ] {
        let after = drawn(&text, json!({"tool": "cage", "cells": [6, 0], "total": "4*"}));
        assert_same(&load(&after), &load(&text.replace("sum = 3", "product = 4")));
    }
}

#[test]
fn sums_follow_the_cages_that_an_erasure_renumbers() {
    let text = "size = 4\ncages = [{ cells = 'r1c12' }, { cells = 'r2c12' }, { cells = 'r3c12' }]\nsums = ['k2 < k3']";
    assert!(drawn(text, json!({"tool": "erase", "piece": 0})).contains("k1 < k2"));
    let needed = serde_json::from_value(json!({"tool": "erase", "piece": 1})).unwrap();
    assert!(load(text).after_edit(text, &needed).unwrap_err().message.contains("`k2 < k3` needs this cage"));
}

#[test]
fn progress_is_saved_with_the_comments() {
    let played = load(&format!("placed = 'r4c4=1'\n{COMMENTED}"));
    let saved = played.with_own_marks(COMMENTED).unwrap();
    assert_eq!(saved.matches('#').count(), 4, "{saved}");
    assert_same(&load(&saved), &played);
}

#[test]
fn a_change_touches_only_what_it_names() {
    let text = "size = 4\nextends = 'x-sum'\npairs = [{ rule = 'a < b', cells = ['r1c12', 'r2c12'] }]\n\
                cages = [{ cells = 'r4c12', sum = 3, name = 'low' }]\n\
                clues = [{ kind = 'x-sum', cells = 'r3c1', toward = 'right', total = 5, label = '?' }]\n";
    for (piece, cells, values, [old, new]) in [
        (0, json!(null), json!([["total", "7"]]), ["sum = 3", "sum = 7"]),
        (0, json!([13, 14]), json!([]), ["'r4c12'", "\"r4c2 r4c3\""]),
        (2, json!([5, 4]), json!([]), ["'r2c12'", "\"r2c2 r2c1\""]),
        (3, json!(null), json!([["total", "6"]]), ["total = 5", "total = 6"]),
        (3, json!([11, 10, 9, 8]), json!([]), ["'r3c1', toward = 'right'", "\"r3c4 r3c3 r3c2 r3c1\""]),
    ] {
        let after = drawn(text, json!({"tool": "change", "piece": piece, "cells": cells, "values": values}));
        assert_eq!(after, text.replace(old, new));
    }
}

#[test]
fn a_cage_of_a_map_keeps_its_total_when_it_gets_other_cells() {
    let text = "size = 4\ncage_map = 'aab. .... .... ....'\ntotals = '7 2'\n";
    let after = load(&drawn(text, json!({"tool": "change", "piece": 0, "cells": [0, 4], "values": []})));
    assert_eq!(
        after.pieces().into_iter().map(|piece| piece.title).collect_vec(),
        ["2 cage at r1c3", "7 cage at r1c1"]
    );
}

#[test]
fn each_builtin_can_be_retracted_from_its_example() {
    for builtin in
        coverset_variants::builtins().filter(|builtin| !["samurai", "schrodinger"].contains(&builtin.name()))
    {
        let puzzle = load(&builtin.example());
        let needs_boxes = [3, 5, 7].contains(&puzzle.setup.layout.board().size());
        if !needs_boxes {
            let text = puzzle.editable(&builtin.example(), &[]);
            let after = load(&drawn(&text, json!({"tool": "retract", "variant": builtin.name()})));
            assert!(
                after.setup.layout.clues().is_empty() && after.setup.layout.board().is_all_drawn(),
                "{}",
                builtin.name()
            );
        }
    }
}
