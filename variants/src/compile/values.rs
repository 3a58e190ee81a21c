//! The values that a table, a machine or `connected` lists, as digits.

use coverset_engine::{Cell, DigitSet, model};
use itertools::Itertools;

use super::Compiler;
use crate::document::Values;
use crate::fault::{At, Result, excerpt, suggestion};

impl Values {
    /// Those of `digits`, read in `table`, that are listed.
    pub(crate) fn among(&self, table: &model::Values, digits: DigitSet) -> DigitSet {
        digits.iter().filter(|&digit| self.contains(table.value(digit), table.name(digit))).collect()
    }
}

impl Compiler<'_> {
    /// The digits of `variable` that are among `values`. A word or number that is none of them is refused.
    pub(super) fn digits_among(&self, values: &Values, variable: Cell, at: At) -> Result<DigitSet> {
        let board = self.builder.board();
        let (table, domain) = (board.values_of(variable), board.domain(variable));
        self.check_values(values, &[(table, domain)], at)?;
        Ok(values.among(table, domain))
    }

    /// Refuses a word or number of `values` that none of the `domains` has.
    pub(super) fn check_values(
        &self,
        values: &Values,
        domains: &[(&model::Values, DigitSet)],
        at: At,
    ) -> Result<()> {
        let known =
            || domains.iter().flat_map(|&(table, digits)| digits.iter().map(move |digit| (table, digit)));
        let names = || known().map(|(table, digit)| table.name(digit));
        if let Some((word, span)) =
            values.words.iter().find(|(word, _)| !names().any(|name| name.eq_ignore_ascii_case(word)))
        {
            let message = format!(
                "there is no value `{}`: {}",
                excerpt(word),
                suggestion(word, &names().collect_vec())
            );
            return Err(at.fault("unknown-name", message).within(span.clone()));
        }
        let numbers = || known().map(|(table, digit)| table.value(digit));
        let mut ends =
            values.ranges.iter().flat_map(|(range, span)| [(range.start(), span), (range.end(), span)]);
        if let Some((end, span)) = ends.find(|(end, _)| !numbers().contains(*end)) {
            let message = format!(
                "there is no value {end} here: expected one of {}",
                numbers().sorted_unstable().dedup().join(", ")
            );
            let fault = at.fault("bad-value", message).within(span.clone());
            // Format 2 passed over such a number, so what was saved in it may have some.
            if self.stack.document(at).format != Some(2) {
                return Err(fault);
            }
            self.stray_value.get_or_init(|| *fault);
        }
        Ok(())
    }
}
