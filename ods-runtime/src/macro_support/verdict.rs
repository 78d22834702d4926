//! Turns the constants that decide a round-trip finding into a type, of which rustc warns or complains.

use std::marker::PhantomData;
use std::ops::Deref;

const UNREAL: u8 = 0;
const WARNED: u8 = 1;
const DENIED: u8 = 2;

/// The `LEVEL` of a [`Verdict`].
pub const fn level(is_real: bool, is_denied: bool) -> u8 {
    match (is_real, is_denied) {
        (false, _) => UNREAL,
        (true, false) => WARNED,
        (true, true) => DENIED,
    }
}

/// Leads to a field `round_trip`. If the finding is a warning, that is the deprecated one of `W`.
pub struct Verdict<W, const LEVEL: u8>(PhantomData<W>);

impl<W, const LEVEL: u8> Verdict<W, LEVEL> {
    /// The only one.
    pub const NEW: Self = Self(PhantomData);
}

/// Has the field without the warning.
pub struct Quiet {
    /// Nothing.
    pub round_trip: (),
}

macro_rules! leads_to {
    ($($level:ident => $target:ty),*) => {$(
        impl<W> Deref for Verdict<W, $level> {
            type Target = $target;

            fn deref(&self) -> &$target {
                unreachable!("a verdict is only ever type-checked")
            }
        }
    )*};
}
leads_to!(UNREAL => Quiet, WARNED => W, DENIED => Quiet);

/// A [`Verdict`] that is no error.
pub trait NotDenied {}

impl<W> NotDenied for Verdict<W, UNREAL> {}
impl<W> NotDenied for Verdict<W, WARNED> {}
