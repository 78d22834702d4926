//! Tells whether the round-trip test is sure to find a valid instance of a declaration.

use ods_format::model::{Arity, Declaration, Slot};

use super::definitions::Definition;
use super::fields::Field;
use super::stock;
use super::traits::Traits;

macro_rules! sampled {
    (types: $($ty:ident)*; attributes: $($attr:ident)*;) => {
        /// The constraints of which the test has a sample, besides the buildable types.
        const SAMPLED: &[&str] = &[$(stringify!($ty),)* $(stringify!($attr)),*];

        #[test]
        #[allow(non_snake_case, clippy::too_many_arguments, reason = "each constraint names a field")]
        fn the_round_trip_test_meets_each_constraint() {
            use ods_runtime::{Dialect, constraint, define_ops};

            #[derive(Dialect)]
            #[dialect(name = "sampled", ops(Every))]
            struct Sampled;

            define_ops! {
                op Every("sampled.every") {
                    operands($($ty: constraint::$ty),*);
                    attributes($($attr: constraint::$attr),*);
                }
            }
            ods_runtime::testing::round_trip_strict::<Sampled>();
        }
    };
}

sampled! {
    types: AnyType AnyInteger AnySignlessInteger AnySignlessIntegerOrIndex AnyFloat AnyComplex BoolLike
    SignlessIntegerLike FloatLike AnyShaped AnyTensor AnyRankedTensor AnyStaticShapeTensor F32Tensor F64Tensor
    AnyMemRef AnyVectorOfAnyRank AnyVectorOfNonZeroRank;
    attributes: AnyAttr TypedAttr UnitAttr BoolAttr StrAttr SymbolRefAttr FlatSymbolRefAttr TypeAttr ArrayAttr
    DictionaryAttr AffineMapAttr ElementsAttr APIntAttr IndexAttr I32Attr I64Attr F32Attr F64Attr I64ArrayAttr
    DenseI32ArrayAttr DenseI64ArrayAttr;
}

/// The traits that ask nothing of an op.
const UNDEMANDING: &[&str] = &[
    "Pure",
    "Commutative",
    "NoMemoryEffect",
    "AlwaysSpeculatable",
    "RecursiveMemoryEffects",
    "Terminator",
];
const SAME_TYPE: &[&str] = &["SameOperandsAndResultType", "SameTypeOperands"];

/// `is_declared` tells whether a name is that of an imported type, attribute or enum.
pub(super) fn reaches_op(
    op: &Declaration,
    fields: &[Field],
    traits: &Traits,
    is_declared: impl Fn(&str) -> bool,
) -> bool {
    let is_met = |field: &Field| {
        let constraint = field.constraint.as_deref().unwrap_or("AnyType");
        let is_sampled =
            SAMPLED.contains(&constraint) || stock::BUILDABLE_TYPES.contains(&constraint);
        match (field.slot, op.arity(field.slot)) {
            (Slot::Successor(_), _) | (_, Arity::Nested) => false,
            (Slot::Region(_), _) => field.constraint.is_none(),
            _ => is_sampled || is_declared(constraint),
        }
    };
    let mut values = fields.iter().filter(|field| op.value(field.slot).is_some());
    let has_one_constraint = values.next().is_some_and(|first| {
        !op.operands.is_empty()
            && !op.results.is_empty()
            && values.all(|field| field.constraint == first.constraint)
    });
    let is_obeyed = |name: &String| {
        UNDEMANDING.contains(&&**name) || (SAME_TYPE.contains(&&**name) && has_one_constraint)
    };
    fields.iter().all(is_met) && traits.listed.iter().all(is_obeyed)
}

/// A few parameters without constraints take the first text that is offered.
pub(super) fn reaches_definition(definition: &Definition) -> bool {
    let is_constraint = |option: &String| {
        !option.contains(" = ") && (option.starts_with(char::is_uppercase) || option.contains("::"))
    };
    let is_elsewhere = super::paths::split(&definition.name).is_none();
    is_elsewhere
        || definition.fields.len() <= 8
            && !definition.fields.iter().flat_map(|field| &field.options).any(is_constraint)
}
