//! What the macros and `ods-gen check` assume of the stock constraints and parameters is what they declare.

use ods_runtime::__private::Tokens;
use ods_runtime::prelude::*;
use ods_runtime::{Float, Int, Name, Parameter};

macro_rules! stock_syntax {
    ($($kind:ident: $($syntax:ident: $($name:ident)*;)*)|*) => {
        #[test]
        fn stock_names_have_the_assumed_syntax() {
            $($($(assert_eq!(<$name as $kind>::SYNTAX.tokens, Tokens::$syntax, stringify!($name));)*)*)*
        }
    };
}
include!("../../../ods-codegen/src/stock/syntax.rs");
