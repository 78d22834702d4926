//! What the macros call while the compiler evaluates constants, to check what tokens alone cannot tell.

use std::convert::Infallible;
use std::marker::PhantomData;

use crate::Syntax;
use crate::constraint::{AttrConstraint, TypeConstraint};

/// The value of each constant that a type has not declared; an inherent one takes precedence.
pub trait Undeclared {
    /// The tokens that a custom directive can start with.
    const STARTS: &'static [&'static str] = &[];
}

impl<T: ?Sized> Undeclared for T {}

/// Is implemented by the type constraints, so that one that is not draws a single error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type constraint",
    label = "not a type constraint",
    note = "use one such as `AnyType`, `I32` or `AnyFloat`, a type declared with `#[derive(Type)]`, or implement `TypeConstraint`"
)]
pub trait AsTypeConstraint {
    /// `Self`.
    type This: TypeConstraint;
}

#[diagnostic::do_not_recommend]
impl<C: TypeConstraint> AsTypeConstraint for C {
    type This = C;
}

/// The same for attribute constraints.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an attribute constraint",
    label = "not an attribute constraint",
    note = "use one such as `I64Attr`, `StrAttr` or `AnyAttr`, one declared with `#[derive(Attr)]`, or implement `AttrConstraint`"
)]
pub trait AsAttrConstraint {
    /// `Self`.
    type This: AttrConstraint;
}

#[diagnostic::do_not_recommend]
impl<C: AttrConstraint> AsAttrConstraint for C {
    type This = C;
}

/// `C`, if it is a type constraint.
pub type TypeOf<C> = <C as AsTypeConstraint>::This;

/// `C`, if it is an attribute constraint.
pub type AttrOf<C> = <C as AsAttrConstraint>::This;

/// Gives an attribute constraint back. If the constant does not compile, rustc says no more about the result.
pub trait Guarded<const COMPILES: bool> {
    /// `Self`.
    type This: AttrConstraint;
}

impl<C: AttrConstraint> Guarded<true> for C {
    type This = C;
}

/// Says that a field of this type holds a `T`, which it does only if it is a `T`.
#[diagnostic::on_unimplemented(
    message = "this field must have the type `{T}`, not `{Self}`",
    label = "write `{T}`",
    note = "the field's marker and its constraint decide what it holds"
)]
pub trait Holds<T>: Sized {
    /// Returns `value`.
    fn hold(value: T) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T> Holds<T> for T {
    #[inline]
    fn hold(value: T) -> T {
        value
    }
}

// With only the impl above, rustc would infer `T` from it, and report a mismatch the wrong way round.
#[diagnostic::do_not_recommend]
impl<T> Holds<(T, Infallible)> for T {
    fn hold((value, _): (T, Infallible)) -> T {
        value
    }
}

/// Says that the dialect `D` lists this op, [`TypeEntry`] or [`AttrEntry`].
pub trait ListedIn<D> {
    /// Whether the op's round-trip warnings are errors.
    const DENIES_ROUND_TRIP: bool = false;
}

/// Has an inherent `is_listed` if a dialect lists the op `O`, and otherwise only the deprecated one of [`Unlisted`].
pub struct Listing<O, D>(PhantomData<(O, D)>);

impl<O: ListedIn<D>, D> Listing<O, D> {
    /// What the dialect says.
    pub const DENIES_ROUND_TRIP: bool = O::DENIES_ROUND_TRIP;

    /// Does nothing.
    pub fn is_listed() {}
}

/// The fallback for [`Listing`].
pub trait Unlisted {
    /// There is no dialect to deny them.
    const DENIES_ROUND_TRIP: bool = false;

    /// Does nothing, but draws a warning.
    #[deprecated = "no dialect lists this op, so no context will know it [unlisted-op]\n\
                    help: add it to `#[dialect(ops(...))]`"]
    fn is_listed() {}
}

impl<O> Unlisted for Listing<O, ()> {}

/// `T` as an entry of `types(...)`.
pub struct TypeEntry<T>(PhantomData<T>);

/// `A` as an entry of `attrs(...)`.
pub struct AttrEntry<A>(PhantomData<A>);

/// The fallback for the [`Listing`] of a type.
pub trait UnlistedType {
    /// Does nothing, but draws a warning.
    #[deprecated = "no dialect lists this type, so its text will not read back [unlisted-type]\n\
                    help: add it to `#[dialect(types(...))]`"]
    fn is_listed() {}
}

impl<T> UnlistedType for Listing<T, ()> {}

/// The fallback for the [`Listing`] of an attribute.
pub trait UnlistedAttr {
    /// Does nothing, but draws a warning.
    #[deprecated = "no dialect lists this attribute, so its text will not read back [unlisted-attr]\n\
                    help: add it to `#[dialect(attrs(...))]`"]
    fn is_listed() {}
}

impl<A> UnlistedAttr for Listing<A, ()> {}

const fn starts_with(text: &[u8], prefix: &[u8]) -> bool {
    let mut index = 0;
    while index < prefix.len() && index < text.len() && text[index] == prefix[index] {
        index += 1;
    }
    index == prefix.len()
}

const fn equal(one: &str, other: &str) -> bool {
    one.len() == other.len() && starts_with(one.as_bytes(), other.as_bytes())
}

/// Whether `class` stands for `token`, among others.
const fn includes(class: &str, token: &str) -> bool {
    if equal(class, Syntax::STRING_TOKEN) {
        return equal(token, Syntax::QUOTED_KEYWORD) || equal(token, "<op>");
    }
    equal(class, Syntax::WORD)
        && (matches!(token.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..])
            || equal(token, Syntax::NUMBER_TOKEN)
            || equal(token, Syntax::TYPE_KEYWORD)
            || equal(token, Syntax::ATTRIBUTE_KEYWORD))
}

/// Whether two lists of tokens have one in common.
pub const fn overlap(ours: &[&str], theirs: &[&str]) -> bool {
    let mut pair = 0;
    while pair < ours.len() * theirs.len() {
        let (one, other) = (ours[pair / theirs.len()], theirs[pair % theirs.len()]);
        // Two enums clash only in a case that they share, and those are listed one by one.
        let is_same = equal(one, other) && !equal(one, Syntax::QUOTED_KEYWORD);
        if is_same || includes(one, other) || includes(other, one) {
            return true;
        }
        pair += 1;
    }
    false
}

/// For each op of a dialect: `Some(true)` if it has another prefix, `Some(false)` if an earlier one has its name.
pub const fn mislisted<const N: usize>(dialect: &str, names: [&str; N]) -> [Option<bool>; N] {
    // The compiler interprets this slowly, so the names are chained by a hash and not compared in pairs.
    let (mut last_with_hash, mut earlier, mut faults) =
        ([usize::MAX; N], [usize::MAX; N], [None; N]);
    let mut index = 0;
    while index < N {
        let name = names[index].as_bytes();
        if name.len() > dialect.len()
            && name[dialect.len()] == b'.'
            && starts_with(name, dialect.as_bytes())
        {
            let (mut hash, mut at) = (0, dialect.len());
            while at < name.len() {
                (hash, at) = ((hash * 31 + name[at] as usize) % 65_521, at + 1);
            }
            let mut other = last_with_hash[hash % N];
            (earlier[index], last_with_hash[hash % N]) = (other, index);
            while other != usize::MAX {
                if equal(names[other], names[index]) {
                    faults[index] = Some(false);
                }
                other = earlier[other];
            }
        } else if !name.is_empty() {
            // An op without a valid name has been reported where it is declared.
            faults[index] = Some(true);
        }
        index += 1;
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_meet_their_members() {
        assert!(overlap(&["[", "up"], &[Syntax::WORD]));
        assert!(overlap(&[Syntax::QUOTED_KEYWORD], &["%", Syntax::STRING_TOKEN]));
        assert!(
            overlap(&[Syntax::STRING_TOKEN], &["<op>"])
                && !overlap(&[Syntax::QUOTED_KEYWORD], &["<op>"])
        );
        assert!(!overlap(&["up"], &["upto", "<"]) && !overlap(&[], &[""]));
    }

    #[test]
    fn foreign_and_repeated_names_are_found() {
        assert_eq!(
            mislisted("a", ["a.x", "ab.x", "a.y", "a.x"]),
            [None, Some(true), None, Some(false)]
        );
    }
}
