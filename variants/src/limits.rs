//! What a document may ask for. Each limit is well above real use, and bounds time or memory.

/// The longest document, in bytes.
pub const MAX_DOCUMENT_BYTES: usize = 4 << 20;
/// The longest line of a stream, in bytes.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
/// Lists and tables inside each other.
pub(crate) const MAX_NESTING: usize = 32;
/// Files in one chain of `extends`.
pub(crate) const MAX_EXTENDS_DEPTH: usize = 16;
/// Files that one puzzle extends, by all chains.
pub(crate) const MAX_EXTENDED_FILES: usize = 64;
/// The longest expression, in bytes.
pub(crate) const MAX_EXPRESSION_BYTES: usize = 2000;
/// Brackets, calls and signs inside each other.
pub(crate) const MAX_EXPRESSION_DEPTH: usize = 32;
/// Overlapping grids.
pub(crate) const MAX_GRIDS: usize = 64;
/// House formulas, and distinct pair rules, each.
pub(crate) const MAX_FORMULAS: usize = 256;
/// Houses, cages and sums, each.
pub(crate) const MAX_GROUPS: usize = 4096;
/// Pairs of cells, over all rules, before repeats are dropped.
pub(crate) const MAX_PAIRS: usize = 100_000;
/// Scan states, over all constraints.
pub(crate) const MAX_TOTAL_SCAN_STATES: usize = 1_000_000;
/// Parameters, together with the states of one scan, in a kind.
pub(crate) const MAX_KIND_NAMES: usize = 16;
/// Entries of `pairs`, `sums` and `scans` in a kind.
pub(crate) const MAX_KIND_RULES: usize = 32;
/// Cells in one clue.
pub(crate) const MAX_CLUE_CELLS: usize = 256;
/// The lengths of all the expressions evaluated for the clues of one layout.
pub(crate) const MAX_CLUE_WORK: usize = 400_000_000;
/// What a compressed link may expand to, in characters.
pub(crate) const MAX_DECOMPRESSED: usize = MAX_DOCUMENT_BYTES;
/// A JSON list or an XML file of puzzles, which is read whole.
pub(crate) const MAX_COLLECTION_BYTES: usize = 64 << 20;
/// The rows of a spreadsheet of grids, which are read whole.
pub(crate) const MAX_SHEET_BYTES: usize = 16 << 20;
/// Entries of `any` and `all` inside each other.
pub(crate) const MAX_CHOICE_DEPTH: usize = 4;
/// Ways to give values to the unknowns and named cells that one clue depends on.
pub(crate) const MAX_ASSIGNMENTS: usize = 1024;
/// Rows in a table.
pub(crate) const MAX_TABLE_ROWS: usize = 10_000;
/// Moves in a machine.
pub(crate) const MAX_MOVES: usize = 100_000;
/// The memory that a regular expression's automaton takes, in bytes.
pub(crate) const MAX_PATTERN_BYTES: usize = 4 << 20;
/// The values that an unknown is declared with, before cages narrow them.
pub(crate) const MAX_RANGE: usize = 10_000;
/// The steps down or right that a formula for offsets is tried on.
pub(crate) const MAX_REACH: usize = 31;
