//! Small tools that know nothing of IR.
//!
//! Start at `limits`, the bounds that keep any input from exhausting the stack or the memory.

pub(crate) mod const_str;
pub(crate) mod key;
pub mod limits;
pub(crate) mod memo;
pub(crate) mod packed_ids;
pub(crate) mod stack;
pub(crate) mod wording;

/// Calls a macro with one to sixteen type names.
macro_rules! for_each_tuple {
    ($implement:ident) => {
        $crate::support::for_each_tuple!($implement: T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15 T16);
    };
    ($implement:ident:) => {};
    ($implement:ident: $first:ident $($rest:ident)*) => {
        $implement!($first $($rest)*);
        $crate::support::for_each_tuple!($implement: $($rest)*);
    };
}
pub(crate) use for_each_tuple;

/// Makes a property try the same `cases` inputs in every run, so that a failure needs no file to be repeated.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
