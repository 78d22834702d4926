//! Integer operations that `arith` and `index` fold alike. Each is `None` where the result is undefined.

use std::cmp::Ordering;

use ods_runtime::Int;

pub(crate) fn shift_amount(amount: &Int) -> Option<u32> {
    u32::try_from(amount.to_u64()?).ok().filter(|bits| *bits < amount.width())
}

/// The quotient, rounded `towards` greater or lesser numbers.
pub(crate) fn rounded_div(a: &Int, b: &Int, signed: bool, towards: Ordering) -> Option<Int> {
    let (quotient, remainder) = (a.checked_div(b, signed)?, a.checked_rem(b, signed)?);
    let cut_off = if signed && a.is_negative() != b.is_negative() {
        Ordering::Less
    } else {
        Ordering::Greater
    };
    let step = if remainder.is_zero() || cut_off != towards { 0 } else { towards as i64 };
    Some(quotient.wrapping_add(&Int::new(a.width(), step)))
}

/// The greater or the lesser of the two.
pub(crate) fn extreme(a: &Int, b: &Int, signed: bool, which: Ordering) -> Int {
    if a.compare(b, signed) == which { a.clone() } else { b.clone() }
}

/// The outcome of the comparison with this number: `eq`, `ne`, then `lt`, `le`, `gt`, `ge` signed and unsigned.
pub(crate) fn compare(predicate: u8, a: &Int, b: &Int) -> bool {
    let order = a.compare(b, predicate < 6);
    match predicate {
        0 => order.is_eq(),
        1 => order.is_ne(),
        2 | 6 => order.is_lt(),
        3 | 7 => order.is_le(),
        4 | 8 => order.is_gt(),
        _ => order.is_ge(),
    }
}
