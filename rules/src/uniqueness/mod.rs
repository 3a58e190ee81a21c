//! Uniqueness. In a deadly pattern each cell has two digits, and giving every cell its other digit
//! turns one solution into another. A puzzle with one solution cannot end in such a pattern, so one of
//! the further candidates in those cells, its guardians, is true.
//!
//! [`shapes`] finds the patterns on two digits, [`legality`] asks the constraints about a swap, and
//! [`types`] draws the conclusions.

pub(crate) mod avoidable;
pub(crate) mod bug;
pub(crate) mod hidden;
pub(crate) mod legality;
mod pattern;
pub(crate) mod plain;
mod shapes;
mod types;
pub(crate) mod unique;

use crate::technique::*;

const FAMILY: Family = Family { id: "uniqueness", tier: Tier::Uniqueness };

/// Puzzles for the family's tests.
#[cfg(test)]
mod puzzles {
    use crate::testing::*;

    pub fn classic(givens: &str) -> Case {
        Case::new("classic").with(&format!("givens = '{givens}'"))
    }

    /// Has one solution, with 3 and 5 in r2c45, and 5 and 1 in r6c45.
    pub fn sound() -> Case {
        classic("...1.64....2.4.2..6....5.......26...")
    }

    /// Has two classic solutions, which exchange 5 and 7 in r45c16. Only that with r4c6=5 is diagonal.
    pub fn twins(variant: &str) -> Case {
        let givens = "8.9743.6.64259138737.826495.283..946.9346.8.141698.7539....851423415...81856.423.";
        Case::new(variant).with(&format!("givens = '{givens}'")).marks("r4c16:57 r5c1:57")
    }

    /// The first step of `rule` in a solve that has singles besides.
    pub fn first_step(givens: &str, rule: &str) -> String {
        let texts = classic(givens).solve(&format!("singles,{rule}"));
        texts.into_iter().find(|text| text.contains("deadly")).unwrap_or_default()
    }
}
