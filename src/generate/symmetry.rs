//! Symmetries of the pattern of clues.

use coverset_engine::{Board, Cell};
use coverset_variants::Diagnostic;
use itertools::Itertools;

/// How the givens, signs and cages of a generated puzzle are arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// In any way
    #[default]
    None,
    /// Alike after a half turn
    #[cfg_attr(feature = "cli", value(aliases = ["180", "rotate180", "half-turn", "central"]))]
    Rotational,
    /// Alike after a quarter turn
    #[cfg_attr(feature = "cli", value(aliases = ["90", "rotate90"]))]
    QuarterTurn,
    /// Left mirrors right
    Mirror,
    /// Top mirrors bottom
    Flip,
    /// Mirrored in the diagonal from the top left
    Diagonal,
    /// Mirrored in the diagonal from the top right
    AntiDiagonal,
    /// Alike under every turn and mirror
    Full,
}

/// Whether to exchange rows and columns, then to reverse the rows, and the columns.
type Motion = [bool; 3];

impl Symmetry {
    /// All its motions but standing still.
    fn motions(self) -> &'static [Motion] {
        const HALF_TURN: Motion = [false, true, true];
        const LEFT_TURN: Motion = [true, true, false];
        const RIGHT_TURN: Motion = [true, false, true];
        const MIRROR: Motion = [false, false, true];
        const FLIP: Motion = [false, true, false];
        const DIAGONAL: Motion = [true, false, false];
        const ANTI_DIAGONAL: Motion = [true, true, true];
        match self {
            Self::None => &[],
            Self::Rotational => &[HALF_TURN],
            Self::QuarterTurn => &[HALF_TURN, LEFT_TURN, RIGHT_TURN],
            Self::Mirror => &[MIRROR],
            Self::Flip => &[FLIP],
            Self::Diagonal => &[DIAGONAL],
            Self::AntiDiagonal => &[ANTI_DIAGONAL],
            Self::Full => &[HALF_TURN, LEFT_TURN, RIGHT_TURN, MIRROR, FLIP, DIAGONAL, ANTI_DIAGONAL],
        }
    }
}

/// Two neighbouring cells in reading order.
pub type Edge = [Cell; 2];

/// The sets of cells and of edges that a symmetry makes alike.
pub struct Images {
    pub cells: Vec<Vec<Cell>>,
    pub edges: Vec<Vec<Edge>>,
}

impl Images {
    pub fn new(board: &Board, symmetry: Symmetry) -> Result<Self, Diagnostic> {
        let places = board.cells().map(|cell| [board.spot(cell).row, board.spot(cell).column]).collect_vec();
        let [(top, bottom), (left, right)] = [0, 1]
            .map(|axis| places.iter().map(|place| place[axis]).minmax().into_option().unwrap_or_default());
        let moved = |cell: Cell, [exchange, rows, columns]: Motion| {
            let [down, across] = [places[cell.index()][0] - top, places[cell.index()][1] - left];
            let [down, across] = if exchange { [across, down] } else { [down, across] };
            let row = if rows { bottom.checked_sub(down)? } else { top + down };
            board.cell_at(row, if columns { right.checked_sub(across)? } else { left + across })
        };
        let images_of = |cell: Cell| {
            let images = symmetry.motions().iter().map(|&motion| moved(cell, motion)).chain([Some(cell)]);
            images.collect::<Option<Vec<_>>>().ok_or_else(|| Diagnostic {
                code: "unsuitable-grid",
                message: format!(
                    "the grid does not have this symmetry: nothing matches {}",
                    board.spot(cell)
                ),
                cells: vec![board.cell_name(cell)],
                place: None,
            })
        };
        let images: Vec<Vec<Cell>> = board.cells().map(images_of).try_collect()?;
        let edges =
            board.cells().flat_map(|a| board.adjacent(a).filter(move |&b| a < b).map(move |b| [a, b]));
        let edge_images = |[a, b]: Edge| {
            let pairs = images[a.index()].iter().zip(&images[b.index()]);
            pairs.map(|(&a, &b)| [a.min(b), a.max(b)]).sorted_unstable().dedup().collect_vec()
        };
        Ok(Self {
            edges: edges.map(edge_images).unique().collect(),
            cells: images
                .iter()
                .map(|cells| cells.iter().copied().sorted_unstable().dedup().collect_vec())
                .unique()
                .collect(),
        })
    }
}
