//! The kernel's operations as AVX-512 instructions. Only this file and `avx2.rs` have `unsafe` code.

#![allow(unsafe_code, reason = "vector instructions are safe only once the processor is known to have them")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Lanes;
use super::tables::{LANES, Row};
use crate::Position;
use crate::search::tally::{Stop, Tally};

/// Proof that the processor has AVX-512 F and BW. Only [`Avx512::detect`] makes one.
#[derive(Clone, Copy)]
pub(in crate::search) struct Avx512(());

impl Avx512 {
    /// The features must be the ones that [`search_with`] enables.
    pub(in crate::search) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")).then_some(Self(()))
    }
}

/// Runs the kernel, unless the processor or the layout does not allow it or the search gives up.
pub(in crate::search) fn search(position: &Position, tally: &mut Tally) -> Option<Result<(), Stop>> {
    let proof = Avx512::detect()?;
    // SAFETY: `proof` shows that the processor has the features.
    unsafe { search_with(proof, position, tally) }
}

#[target_feature(enable = "avx512f,avx512bw")]
fn search_with(proof: Avx512, position: &Position, tally: &mut Tally) -> Option<Result<(), Stop>> {
    super::search(proof, position, tally)
}

/// Defines operations whose bodies use AVX-512 F and BW, and the older extensions that those imply.
macro_rules! operations {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` shows that the processor has the features. No body touches memory through a
            // pointer, and `Row` and `__m512i` are both 64 bytes in which every pattern is valid.
            unsafe { $body }
        }
    )*};
}

impl Lanes for Avx512 {
    type Vector = __m512i;

    operations! {
        fn load(row: &Row) -> __m512i { transmute::<Row, __m512i>(*row) }
        fn store(a: __m512i) -> Row { transmute::<__m512i, Row>(a) }
        fn splat(value: u16) -> __m512i { _mm512_set1_epi16(value as i16) }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn add(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi16(a, b) }
        fn subtract(a: __m512i, b: __m512i) -> __m512i { _mm512_sub_epi16(a, b) }
        fn high_bits(a: __m512i) -> __m512i { _mm512_srli_epi16::<{ LANES.ilog2() }>(a) }
        fn overlap(a: __m512i, b: __m512i) -> u32 { _mm512_test_epi16_mask(a, b) }
        fn equal(a: __m512i, b: __m512i) -> u32 { _mm512_cmpeq_epi16_mask(a, b) }
        fn select(mask: u32, a: __m512i, b: __m512i) -> __m512i { _mm512_mask_blend_epi16(mask, b, a) }
        fn permute(indices: __m512i, a: __m512i) -> __m512i { _mm512_permutexvar_epi16(indices, a) }
        fn permute_two(indices: __m512i, a: __m512i, b: __m512i) -> __m512i {
            _mm512_permutex2var_epi16(a, indices, b)
        }
        fn min(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epu16(a, b) }
        fn smallest(a: __m512i) -> u16 {
            let half = _mm256_min_epu16(_mm512_castsi512_si256(a), _mm512_extracti64x4_epi64::<1>(a));
            let quarter = _mm_min_epu16(_mm256_castsi256_si128(half), _mm256_extracti128_si256::<1>(half));
            _mm_cvtsi128_si32(_mm_minpos_epu16(quarter)) as u16
        }
    }
}
