//! What is drawn between cells, worked out from the layout.

use coverset_engine::model::{Edges, House};
use coverset_engine::{Cell, Layout, Position};

/// The line between two spots.
#[derive(Clone, Copy, PartialEq)]
pub enum Border {
    None,
    /// The edge of a cage.
    Thin,
    /// The edge of a box, a region or the grid.
    Thick,
    /// The edge of a box where a cage runs across it.
    Crossed,
}

impl Border {
    pub fn between(layout: &Layout, a: Option<Cell>, b: Option<Cell>) -> Self {
        let (a, b) = match (a, b) {
            (Some(a), Some(b)) => (a, b),
            (None, None) => return Self::None,
            _ => return Self::Thick,
        };
        let boxes =
            |cell: Cell| layout.houses_of(cell).iter().filter(|&&id| layout.house(id).kind == House::BOX);
        let splits_box =
            boxes(a).chain(boxes(b)).next().is_some() && !boxes(a).any(|id| layout.houses_of(b).contains(id));
        let cages = |cell: Cell| layout.cages().iter().filter(move |cage| cage.cells.contains(&cell));
        match (splits_box, cages(a).any(|cage| cage.cells.contains(&b))) {
            (true, true) => Self::Crossed,
            (true, false) => Self::Thick,
            (false, false) if cages(a).chain(cages(b)).next().is_some() => Self::Thin,
            (false, _) => Self::None,
        }
    }

    /// The same, with the borders that have been found between regions.
    pub fn found(position: &Position, a: Option<Cell>, b: Option<Cell>) -> Self {
        let (layout, regions) = (position.declared_layout(), position.board().edges(Edges::REGION));
        let is_parted = |(edges, (a, b)): (&Edges, _)| {
            edges.between(a, b).and_then(|edge| position.digit(edge)) == Some(edges.parted)
        };
        let is_caged =
            |(a, b)| layout.cages().iter().any(|cage| cage.cells.contains(&a) && cage.cells.contains(&b));
        match regions.zip(a.zip(b)).is_some_and(is_parted) {
            true if a.zip(b).is_some_and(is_caged) => Self::Crossed,
            true => Self::Thick,
            false => Self::between(layout, a, b),
        }
    }

    pub fn horizontal(self) -> char {
        [' ', '─', '━', '╍'][self as usize]
    }

    pub fn vertical(self) -> char {
        [' ', '│', '┃', '╏'][self as usize]
    }

    /// The character where the lines up, down, left and right meet.
    pub fn junction(arms: [Self; 4]) -> char {
        // Three weights per arm, with the last arm counting fastest.
        const JUNCTIONS: &str = concat!(
            " ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳",
            "╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈",
            "╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋",
        );
        let index = arms.iter().fold(0, |index, &arm| index * 3 + (arm as usize).min(2));
        JUNCTIONS.chars().nth(index).unwrap_or(' ')
    }
}

/// Whether a pair makes `a` less than `b` (true) or greater (false).
pub fn sign(layout: &Layout, a: Option<Cell>, b: Option<Cell>) -> Option<bool> {
    let (a, b) = (a?, b?);
    let between = layout.constraints().iter().filter(|pair| pair.cells == [a, b] || pair.cells == [b, a]);
    between.filter_map(|pair| pair.lesser_cell(layout.board())).map(|lesser| lesser == a).next()
}
