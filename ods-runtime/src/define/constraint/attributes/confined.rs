//! Constraints that narrow or join others.

use super::*;
use crate::define::constraint::numbers::{any_of, contains};
use crate::support::wording::list;
use crate::{AttrKind, Int};

/// A further condition on an attribute, for [`ConfinedAttr`]. A tuple of them asks for all.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a condition on attributes",
    note = "use one such as `IntMinValue<1>` or `ArrayCount<2>`, or implement `AttrPredicate`"
)]
pub trait AttrPredicate: 'static {
    /// The condition, to follow the name of what it narrows: "that is positive".
    fn summary() -> String;

    /// Whether `attr` meets it.
    fn holds(ctx: &Context, attr: Attribute) -> bool;
}

/// A tuple of attribute constraints.
///
/// Only this crate implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of attribute constraints",
    note = "write a tuple such as `(I32Attr, StrAttr)`"
)]
pub trait AttrList: 'static {
    /// The summary of each member.
    #[doc(hidden)]
    fn summaries() -> Vec<String>;

    /// For each member, whether it takes `attr`.
    #[doc(hidden)]
    fn verdicts(ctx: &Context, attr: Attribute) -> impl Iterator<Item = bool>;
}

macro_rules! tuples {
    ($first:ident $($rest:ident)*) => {
        impl<$first: AttrPredicate, $($rest: AttrPredicate),*> AttrPredicate for ($first, $($rest),*) {
            fn summary() -> String {
                list([$first::summary(), $($rest::summary()),*], "and")
            }

            fn holds(ctx: &Context, attr: Attribute) -> bool {
                $first::holds(ctx, attr) $(&& $rest::holds(ctx, attr))*
            }
        }

        impl<$first: AttrConstraint, $($rest: AttrConstraint),*> AttrList for ($first, $($rest),*) {
            fn summaries() -> Vec<String> {
                vec![$first::summary(), $($rest::summary()),*]
            }

            fn verdicts(ctx: &Context, attr: Attribute) -> impl Iterator<Item = bool> {
                [$first::matches(ctx, attr), $($rest::matches(ctx, attr)),*].into_iter()
            }
        }
    };
}
crate::support::for_each_tuple!(tuples);

attr_constraints! {
    /// A `C` that also meets `P`, as in `ConfinedAttr<I32Attr, (IntMinValue<1>, IntMaxValue<8>)>`.
    ConfinedAttr[C: AttrConstraint, P: AttrPredicate][C, P] (C, P):
    format!("{} {}", C::summary(), P::summary()), |ctx, attr| C::matches(ctx, attr) && P::holds(ctx, attr), {
        const ZERO: Option<fn(&Context) -> Attribute> = C::ZERO;
        const DEFAULTS_TO_ZERO: bool = C::DEFAULTS_TO_ZERO;
        value_of!(C);
        text_of!(C);
    }

    /// What any constraint in the tuple `L` takes.
    AnyAttrOf[L: AttrList][L] L: list(L::summaries(), "or"), |ctx, attr| L::verdicts(ctx, attr).any(|taken| taken), {
        as_itself!();
        text_of!(AnyAttr);
    }

    /// What every constraint in the tuple `L` takes.
    AllAttrOf[L: AttrList][L] L: list(L::summaries(), "and"), |ctx, attr| L::verdicts(ctx, attr).all(|taken| taken), {
        as_itself!();
        text_of!(AnyAttr);
    }
}

/// An integer `C` that is a positive power of two.
pub type IntValidAlignment<C> = ConfinedAttr<C, IntPositivePowerOf2>;

/// The value as its type reads it. One that 64 bits cannot hold is past every bound that a condition can name.
fn integer(ctx: &Context, attr: Attribute) -> Option<i128> {
    let AttrKind::Integer(ty, value) = attr.kind(ctx) else { return None };
    Some(match ty.is_unsigned_integer(ctx) {
        true => value.to_u64().map_or(i128::MAX, i128::from),
        false if value.is_negative() => value.to_i64().map_or(i128::MIN, i128::from),
        false => value.to_i64().map_or(i128::MAX, i128::from),
    })
}

/// As in ODS, the conditions on signs look at the top bit, even in an unsigned type.
fn bits(ctx: &Context, attr: Attribute) -> Option<&Int> {
    attr.as_int(ctx)
}

fn length(ctx: &Context, attr: Attribute) -> Option<usize> {
    attr.as_array(ctx).map(<[_]>::len).or_else(|| Some(attr.as_dense_array(ctx)?.len()))
}

/// The numbers of a dense array. Each integer and float that such an array lends is ordered as itself.
fn numbers(ctx: &Context, attr: Attribute) -> Option<Vec<(Option<i64>, Option<f64>)>> {
    let array = attr.as_dense_array(ctx)?;
    let number = |at| {
        // `true` counts as 1, not as the -1 of its one bit.
        let int = array.int(at).map(|int| int.resize(64, int.width() > 1));
        (int.and_then(|int| int.to_i64()), array.float(at).map(|float| float.to_f64()))
    };
    Some((0..array.len()).map(number).collect())
}

fn sign(number: &(Option<i64>, Option<f64>)) -> f64 {
    number.1.or(number.0.map(|int| int as f64)).unwrap_or(f64::NAN)
}

fn nth<const INDEX: usize>(ctx: &Context, attr: Attribute) -> Option<i128> {
    integer(ctx, *attr.as_array(ctx)?.get(INDEX)?)
}

macro_rules! predicates {
    ($(
        $(#[$doc:meta])*
        $name:ident $([$($generics:tt)*] [$($arguments:tt)*] $marker:ty)?:
        $summary:expr, $read:expr, |$value:ident| $test:expr;
    )*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name $(<$($generics)*>(std::marker::PhantomData<$marker>))?;

        impl $(<$($generics)*>)? AttrPredicate for $name $(<$($arguments)*>)? {
            fn summary() -> String {
                $summary.into()
            }

            fn holds(ctx: &Context, attr: Attribute) -> bool {
                $read(ctx, attr).is_some_and(|$value| $test)
            }
        }
    )*};
}

predicates! {
    /// An integer other than `N`.
    IntNEQValue[const N: i64][N] (): format!("that is not {N}"), integer, |value| value != N.into();
    /// An integer of at least `N`.
    IntMinValue[const N: i64][N] (): format!("that is at least {N}"), integer, |value| value >= N.into();
    /// An integer of at most `N`.
    IntMaxValue[const N: i64][N] (): format!("that is at most {N}"), integer, |value| value <= N.into();
    /// An integer whose sign bit is clear.
    IntNonNegative: "that is not negative", bits, |value| !value.is_negative();
    /// An integer other than zero whose sign bit is clear.
    IntPositive: "that is positive", bits, |value| !value.is_negative() && !value.is_zero();
    /// An integer with one bit set.
    IntPowerOf2: "that is a power of two", bits, |value| value.count_ones() == 1;
    /// An integer with one bit set, which is not the sign bit.
    IntPositivePowerOf2: "that is a positive power of two", bits,
        |value| !value.is_negative() && value.count_ones() == 1;
    /// An integer among `L`.
    IntIsOneOf[L: NumberList][L] L: format!("that is {}", any_of::<L>()), integer, |value| contains::<L>(value);
    /// An array or dense array of exactly `N` members.
    ArrayCount[const N: usize][N] (): format!("of length {N}"), length, |count| count == N;
    /// An array or dense array of at least `N` members.
    ArrayMinCount[const N: usize][N] (): format!("of length {N} or more"), length, |count| count >= N;
    /// An array or dense array of at most `N` members.
    ArrayMaxCount[const N: usize][N] (): format!("of length {N} or less"), length, |count| count <= N;
    /// A dense array of numbers above zero.
    DenseArrayStrictlyPositive: "with only positive numbers", numbers, |all| all.iter().all(|n| sign(n) > 0.0);
    /// A dense array with no negative number.
    DenseArrayNonNegative: "with no negative number", numbers, |all| all.iter().all(|n| sign(n) >= 0.0);
    /// A dense array that never decreases.
    DenseArraySorted: "that never decreases", numbers, |all| !all.windows(2).any(|pair| pair[1] < pair[0]);
    /// A dense array that always increases.
    DenseArrayStrictlySorted: "that always increases", numbers, |all| !all.windows(2).any(|pair| pair[1] <= pair[0]);
    /// An array with the integer `N` at `INDEX`.
    IntArrayNthElemEq[const INDEX: usize, const N: i64][INDEX, N] ():
        format!("with {N} at index {INDEX}"), nth::<INDEX>, |value| value == N.into();
    /// An array with an integer of at least `N` at `INDEX`.
    IntArrayNthElemMinValue[const INDEX: usize, const N: i64][INDEX, N] ():
        format!("with at least {N} at index {INDEX}"), nth::<INDEX>, |value| value >= N.into();
    /// An array with an integer of at most `N` at `INDEX`.
    IntArrayNthElemMaxValue[const INDEX: usize, const N: i64][INDEX, N] ():
        format!("with at most {N} at index {INDEX}"), nth::<INDEX>, |value| value <= N.into();
}

/// An array with an integer between `MIN` and `MAX` at `INDEX`.
pub type IntArrayNthElemInRange<const INDEX: usize, const MIN: i64, const MAX: i64> =
    (IntArrayNthElemMinValue<INDEX, MIN>, IntArrayNthElemMaxValue<INDEX, MAX>);
/// A dense array of exactly `N` numbers.
pub type DenseArrayCount<const N: usize> = ArrayCount<N>;
/// A dense array of at least `N` numbers.
pub type DenseArrayMinCt<const N: usize> = ArrayMinCount<N>;
/// A dense array of at most `N` numbers.
pub type DenseArrayMaxCt<const N: usize> = ArrayMaxCount<N>;
