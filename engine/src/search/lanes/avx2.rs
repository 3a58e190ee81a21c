//! The bitboards, compiled for processors that have AVX2 and count bits in one instruction.

#![allow(unsafe_code, reason = "the instructions are safe only once the processor is known to have them")]

use crate::Position;
use crate::search::bitboards;
use crate::search::tally::{Stop, Tally};

/// The same search as [`bitboards::search`], on any processor.
pub(in crate::search) fn search(position: &Position, tally: &mut Tally) -> Option<Result<(), Stop>> {
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        // SAFETY: the processor has the features.
        unsafe { search_with_features(position, tally) }
    } else {
        bitboards::search(position, tally)
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn search_with_features(position: &Position, tally: &mut Tally) -> Option<Result<(), Stop>> {
    bitboards::search_inlined(position, tally)
}
