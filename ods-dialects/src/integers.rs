//! Integer operations that `arith` and `index` fold alike. Each is `None` where the result is undefined.

use std::cmp::Ordering;

use ods_runtime::Int;

/// For a parameter `signed`: the top bit is the sign.
pub(crate) const SIGNED: bool = true;
/// For a parameter `signed`: the top bit is a digit like the others.
pub(crate) const UNSIGNED: bool = false;

pub(crate) fn shift_amount(amount: &Int) -> Option<u32> {
    u32::try_from(amount.to_u64()?).ok().filter(|bits| *bits < amount.width())
}

/// The quotient, rounded up if `towards` is `Greater`, and down if it is `Less`.
pub(crate) fn rounded_div(a: &Int, b: &Int, signed: bool, towards: Ordering) -> Option<Int> {
    let (quotient, remainder) = (a.checked_div(b, signed)?, a.checked_rem(b, signed)?);
    // Division rounds towards zero, so the exact quotient lies on the side away from it.
    let rest_lies = if signed && a.is_negative() != b.is_negative() {
        Ordering::Less
    } else {
        Ordering::Greater
    };
    let step = if remainder.is_zero() || rest_lies != towards { 0 } else { towards as i64 };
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
