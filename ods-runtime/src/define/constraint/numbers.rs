//! Lists of numbers, as arguments of constraints.

/// A number in a [`NumberList`].
#[derive(Debug)]
pub struct Num<const N: i64>;

/// One [`Num`] or a tuple of them, as in `VectorOfRank<(Num<1>, Num<2>)>`.
///
/// Only this crate implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of numbers",
    note = "write `Num<4>`, or a tuple such as `(Num<2>, Num<4>)`"
)]
pub trait NumberList: 'static {
    /// The numbers.
    #[doc(hidden)]
    const LIST: &'static [i64];
}

impl<const N: i64> NumberList for Num<N> {
    const LIST: &'static [i64] = &[N];
}

macro_rules! number_lists {
    ($($first:ident $($rest:ident)*)?) => {
        impl<$(const $first: i64, $(const $rest: i64),*)?> NumberList for ($(Num<$first>, $(Num<$rest>),*)?) {
            const LIST: &'static [i64] = &[$($first, $($rest),*)?];
        }
        $(number_lists!($($rest)*);)?
    };
}
number_lists!(A B C D E F G H I J K L);

/// `1, 2 or 4`
pub(super) fn any_of<L: NumberList>() -> String {
    crate::support::wording::list(L::LIST, "or")
}

pub(super) fn contains<L: NumberList>(number: impl TryInto<i64>) -> bool {
    number.try_into().is_ok_and(|number| L::LIST.contains(&number))
}
