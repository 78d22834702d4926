//! The types that rustdoc shows for accessors are the true ones.

use ods_runtime as __ods;
use ods_runtime::constraint::*;

macro_rules! stock_views {
    ($($view:ty: $($constraint:ident)*;)*) => {
        #[test]
        fn stock_constraints_have_the_documented_views() {
            #[allow(clippy::extra_unused_lifetimes, reason = "the table uses it")]
            fn compare<'c>() {
                use std::any::type_name;
                $($(assert_eq!(type_name::<<$constraint as AttrConstraint>::View<'c>>(), type_name::<$view>());)*)*
            }
            compare();
        }
    };
}
include!("../../../ods-codegen/src/stock/views.rs");
