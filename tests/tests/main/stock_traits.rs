//! The traits for which the macros do not ask what an op lacks need nothing.

use ods_runtime::__private::{TraitDef, lack};
use ods_runtime::OpDef;
use ods_runtime::prelude::*;

macro_rules! lack_with {
    ($name:ident) => {
        lack(&OpDef { traits: const { &[TraitDef::of::<$name>()] }, ..OpDef::EMPTY })
    };
}

macro_rules! undemanding_traits {
    ($($name:ident)*) => {
        #[test]
        fn an_op_without_parts_lacks_nothing_for_these() {
            let nothing = lack(&OpDef::EMPTY);
            $(assert_eq!(lack_with!($name), nothing, stringify!($name));)*
            assert_ne!(lack_with!(Symbol), nothing);
        }
    };
}
include!("../../../ods-codegen/src/stock/traits.rs");
