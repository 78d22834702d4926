//! Constraints on regions and successors.

use super::RegionConstraint;
use crate::{Ir, Region};

/// Any successor.
#[derive(Debug)]
pub struct AnySuccessor;

/// Any region.
#[derive(Debug)]
pub struct AnyRegion;

impl RegionConstraint for AnyRegion {
    fn summary() -> String {
        "any region".into()
    }

    fn matches(_: &Ir, _: Region) -> bool {
        true
    }
}

macro_rules! sized_regions {
    ($($(#[$doc:meta])* $name:ident: $words:literal $compare:tt;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<const N: usize>;

        impl<const N: usize> RegionConstraint for $name<N> {
            fn summary() -> String {
                format!("a region of {} {}", $words, crate::support::wording::count(N, "block"))
            }

            fn matches(ir: &Ir, region: Region) -> bool {
                region.blocks(ir).take(N + 1).count() $compare N
            }
        }
    )*};
}

sized_regions! {
    /// A region of exactly `N` blocks.
    SizedRegion: "exactly" ==;
    /// A region of at least `N` blocks.
    MinSizedRegion: "at least" >=;
    /// A region of at most `N` blocks.
    MaxSizedRegion: "at most" <=;
}
