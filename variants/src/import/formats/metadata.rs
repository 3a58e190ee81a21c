//! The title, author, rules and solution of a puzzle, which SudokuPad and f-puzzles name alike.

use super::Draft;
use super::solution::Solution;
use crate::fault::{Result, excerpt};

/// Takes one entry into the draft.
pub(super) fn read(draft: &mut Draft, key: &str, text: &str) -> Result<()> {
    match key {
        "antiknight" | "antiking" | "norowcol" if text == "false" => {}
        "foglight" | "triggereffect" | "bgimage" | "bgimageopacity" | "bgimagetarget" | "giftmessage" => {}
        "title" => draft.set("name", text),
        "rules" => draft.rules_in_words(text),
        "solution" => {
            draft.note(key, text);
            draft.solution = Solution::of_text(text);
        }
        "author" | "source" | "msgcorrect" | "msgincorrect" => draft.note(key, text),
        "global" => text.lines().try_for_each(|name| read(draft, name, ""))?,
        "antiknight" => draft.extend_classic("anti-knight")?,
        "antiking" => draft.extend_classic("anti-king")?,
        _ => draft.unread.push(format!("`{}`", excerpt(key))),
    }
    Ok(())
}
