//! Colouring. Where a truth has two places for a digit, and they see each other, exactly one is true.
//! Such pairs join into clusters of two colours, one of them true throughout and the other false.
//!
//! So a cell that sees both colours of a cluster loses the digit. And if a colour of one cluster sees a
//! colour of another, one of their two opposites is true, and a cell that sees both of those loses it.
//! When the loser is coloured itself, its whole colour goes with it.

use coverset_engine::Digit;
use coverset_engine::graph::{GraphTier, Inference, StrongLink};

use super::FAMILY;
use crate::fish::digit_map::DigitMap;
use crate::fish::template_search::promising_digits;
use crate::technique::*;

pub(crate) static SIMPLE: Technique = Technique {
    info: FAMILY.rule(
        "simple-coloring",
        "Simple Coloring",
        5.1,
        "A cell sees both colours of a cluster of strong links.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, false)),
    describe,
};

pub(crate) static MULTI: Technique = Technique {
    info: FAMILY.rule(
        "multi-coloring",
        "Multi-Coloring",
        5.2,
        "Colours of two clusters see each other, so one of their opposites is true.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, true)),
    describe,
};

struct Cluster<'a, const W: usize> {
    colors: [CellSet<W>; 2],
    /// Per colour, the cells that see some cell of it.
    seeing: [CellSet<W>; 2],
    /// Enough truths to tie it together.
    truths: Vec<&'a Set>,
}

fn find<const W: usize>(view: &View, findings: &mut Findings, two_clusters: bool) -> Search {
    let digits = promising_digits(view)?;
    for &DigitMap { digit, places, .. } in
        DigitMap::<W>::all(view)?.iter().filter(|map| digits.contains(map.digit))
    {
        view.interrupt.check()?;
        let clusters = clusters::<W>(view, digit)?;
        for cluster in &clusters {
            offer(findings, digit, places & cluster.seeing[0] & cluster.seeing[1], &[(cluster, 0)]);
        }
        for (a, b) in clusters.iter().tuple_combinations().filter(|_| two_clusters) {
            for (i, j) in
                (0..2).cartesian_product(0..2).filter(|&(i, j)| !(a.seeing[i] & b.colors[j]).is_empty())
            {
                offer(findings, digit, places & a.seeing[1 - i] & b.seeing[1 - j], &[(a, i), (b, j)]);
            }
        }
    }
    Ok(())
}

fn clusters<'a, const W: usize>(view: &'a View, digit: Digit) -> Result<Vec<Cluster<'a, W>>, Interrupted> {
    let (graph, layout) = (view.graph(GraphTier::Plain)?, view.position.layout());
    let conjugate = |link: &StrongLink| {
        let (Inference::Truth(number), [a, b]) = (link.cause, link.ends.map(|end| graph.candidate(end)))
        else {
            return None;
        };
        (a.digit == digit && b.digit == digit && layout.sees(a.cell, b.cell))
            .then(|| ([a.cell, b.cell], &graph.truths()[number as usize].set))
    };
    let mut pairs = graph.strong_links().iter().filter_map(conjugate).collect_vec();
    let mut clusters = Vec::new();
    while let Some(&([seed, _], _)) = pairs.first() {
        let (mut colors, mut truths) = ([CellSet::EMPTY.with(seed), CellSet::EMPTY], Vec::new());
        while let Some(index) = pairs
            .iter()
            .position(|(cells, _)| cells.iter().any(|&cell| (colors[0] | colors[1]).contains(cell)))
        {
            let (cells, truth) = pairs.remove(index);
            if let Some(&new) = cells.iter().find(|&&cell| !(colors[0] | colors[1]).contains(cell)) {
                let color = usize::from(cells.iter().any(|&cell| colors[0].contains(cell)));
                colors[color] = colors[color].with(new);
                truths.push(truth);
            }
        }
        let seeing =
            colors.map(|color| color.iter().fold(CellSet::EMPTY, |all, cell| all | layout.peer_set(cell)));
        clusters.push(Cluster { colors, seeing, truths });
    }
    Ok(clusters)
}

/// Each cluster comes with the colour to name first.
fn offer<const W: usize>(
    findings: &mut Findings,
    digit: Digit,
    victims: CellSet<W>,
    clusters: &[(&Cluster<W>, usize)],
) {
    let colors =
        clusters.iter().flat_map(|&(cluster, first)| [cluster.colors[first], cluster.colors[1 - first]]);
    let victims =
        colors.clone().filter(|&color| !(color & victims).is_empty()).fold(victims, |all, color| all | color);
    let truths = clusters.iter().flat_map(|(cluster, _)| &cluster.truths);
    let with_digit = |cells: CellSet<W>| cells.iter().map(move |cell| cell.with(digit));
    findings.offer(truths.clone().count(), Outcome::eliminating(with_digit(victims)), |_| {
        Reasoning::new(Proof::by_truths(truths.map(|&truth| truth.clone())))
            .roles("color", colors.map(|color| Item::Candidates(with_digit(color).collect())))
    });
}

fn describe(step: &Step, position: &Position) -> Text {
    let board = position.board();
    let colors =
        step.candidates("color").map(|color| Text::cells(color.iter().map(|one| one.cell))).collect_vec();
    let digit = board.name_of(the(step.candidates("color"))[0]);
    match &colors[..] {
        [a, not_a, b, not_b] => {
            text!(
                "{} is in all of {} or all of {}, and in {} or {}; {} sees {}",
                digit,
                a,
                not_a,
                b,
                not_b,
                a,
                b
            )
        }
        _ => text!("{} is in all of {}", digit, colors.joined(" or all of ")),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_cell_sees_both_colors() {
        let puzzle = Case::new("classic").only("1r1", "r1c15").only("1c5", "r15c5").only("1r5", "r5c25");
        assert_eq!(
            puzzle.texts("simple-coloring"),
            ["1 is in all of r1c1,r5c5 or all of r1c5,r5c2 => -1 r23c2,r46c1"]
        );
        Case::new("classic").only("1r1", "r1c15").only("1r5", "r5c25").finds_nothing("simple-coloring");
    }

    #[test]
    fn a_color_that_sees_itself_along_a_diagonal_is_false() {
        let puzzle = |variant| Case::new(variant).only("1r1", "r1c15").only("1c5", "r15c5");
        puzzle("diagonal").removes("simple-coloring", "-1 r1c1,r5c5");
        puzzle("classic").finds_nothing("simple-coloring");
    }

    #[test]
    fn two_clusters_touch() {
        let puzzle = Case::new("classic").only("1r1", "r1c15").only("1r5", "r5c25");
        assert_eq!(puzzle.concludes("multi-coloring"), "-1 r23c2,r46c1");
        Case::new("classic").only("1r1", "r1c15").only("1r5", "r5c26").finds_nothing("multi-coloring");
    }

    #[test]
    fn two_clusters_touch_in_a_window() {
        Case::new("windoku")
            .only("1r2", "r2c29")
            .only("1r4", "r4c48")
            .removes("multi-coloring", "-1 r1c8,r5c9");
    }
}
