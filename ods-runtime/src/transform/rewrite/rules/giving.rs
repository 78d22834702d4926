//! What a rule may write for a field, for a member of a list, and for a type.

use std::marker::PhantomData;

use crate::{Ir, OpHandle, OpId, Type, Value};

/// Can stand where a `T` is wanted.
#[diagnostic::on_unimplemented(
    message = "a `{T}` is wanted here, not a `{Self}`",
    label = "not a `{T}`",
    note = "a field has the type that it has in the op's struct; an op with one result stands for that value",
    note = "several values are a list, as in `[a, b]`; a type is such as `x.ty(ir)` or `Type::F32`"
)]
pub trait Gives<T> {
    /// `None` for an op that stands for one value, but has more results or fewer.
    fn give(self, ir: &Ir) -> Option<T>;
}

/// `given` as a `T`.
#[inline]
pub fn give<T>(ir: &Ir, _: PhantomData<T>, given: impl Gives<T>) -> Option<T> {
    given.give(ir)
}

/// Tells rustc that `given` is a `T` itself.
#[inline]
pub fn exactly<T>(_: PhantomData<T>, given: T) -> Option<T> {
    Some(given)
}

/// A copy of what a name stands for, which may be used again.
#[inline]
pub fn copy<T: Clone>(named: &T) -> T {
    named.clone()
}

fn only_result(op: OpId, ir: &Ir) -> Option<Value> {
    if let [result] = *op.results(ir) { Some(result) } else { None }
}

macro_rules! gives {
    ($([$($generics:tt)*] $from:ty => $to:ty, |$given:ident, $ir:pat_param| $made:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Gives<$to> for $from {
            #[inline]
            fn give(self, $ir: &Ir) -> Option<$to> {
                let $given = self;
                $made
            }
        }
    )*};
}

gives! {
    [T] T => T, |same, _| Some(same);
    [T] T => Option<T>, |present, _| Some(Some(present));
    [T: Clone] &[T] => Vec<T>, |list, _| Some(list.to_vec());
    [T, const N: usize] [T; N] => Vec<T>, |list, _| Some(list.into());
    [] &str => String, |text, _| Some(text.into());
    [] &str => Option<String>, |text, _| Some(Some(text.into()));
    [] Value => Vec<Value>, |value, _| Some(vec![value]);
    [] Option<Value> => Vec<Value>, |value, _| Some(Vec::from_iter(value));
    [] Type => Vec<Type>, |ty, _| Some(vec![ty]);
    [] Option<Type> => Vec<Type>, |ty, _| Some(Vec::from_iter(ty));
    [] Type => Option<Vec<Type>>, |ty, _| Some(Some(vec![ty]));
    // Without a second impl for `Value`, rustc would show the first as a hint.
    [] Value => Option<Vec<Value>>, |value, _| Some(Some(vec![value]));
    [] OpId => Value, |op, ir| only_result(op, ir);
    [] OpId => Vec<Value>, |op, ir| Some(op.results(ir).to_vec());
    [H: OpHandle] H => Value, |op, ir| only_result(op.id(), ir);
    [H: OpHandle] H => Option<Value>, |op, ir| only_result(op.id(), ir).map(Some);
    [H: OpHandle] H => Vec<Value>, |op, ir| op.id().give(ir);
}

/// Gives the type of a field that a new op can be given. A result has been reported, and should draw no second error.
pub struct Input<const IS_INPUT: bool>;

impl Input<true> {
    /// The type of the field.
    #[inline]
    pub fn of<T>(field: PhantomData<T>) -> PhantomData<T> {
        field
    }
}

impl Input<false> {
    /// What a result is most likely given.
    pub fn of<T>(_: PhantomData<T>) -> PhantomData<Type> {
        PhantomData
    }
}

/// A field that can be written in brackets.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` is wanted here, not a list",
    label = "a list",
    note = "leave the brackets out"
)]
pub trait Listed: Sized {
    /// The type of the members.
    type Member;
    /// The field with these members.
    fn of(members: Vec<Self::Member>) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T> Listed for Vec<T> {
    type Member = T;

    fn of(members: Vec<T>) -> Self {
        members
    }
}

#[diagnostic::do_not_recommend]
impl<T> Listed for Option<Vec<T>> {
    type Member = T;

    fn of(members: Vec<T>) -> Self {
        Some(members)
    }
}

/// The members of a list that is being made for a field of the type `L`.
pub struct Members<T, L>(pub Vec<T>, PhantomData<L>);

/// No members yet.
pub fn members<L: Listed>(_: PhantomData<L>) -> Members<L::Member, L> {
    Members(Vec::new(), PhantomData)
}

impl<T, L: Listed<Member = T>> Members<T, L> {
    /// Adds one member or several.
    pub fn add(&mut self, ir: &Ir, more: impl Adds<T>) {
        more.add_to(&mut self.0, ir);
    }

    /// The field.
    pub fn finish(self) -> L {
        L::of(self.0)
    }
}

/// Can stand in a list of `T`, for any number of members.
#[diagnostic::on_unimplemented(
    message = "a list of `{T}` cannot hold a `{Self}`",
    label = "not a `{T}`"
)]
pub trait Adds<T> {
    /// Appends them.
    fn add_to(self, list: &mut Vec<T>, ir: &Ir);
}

macro_rules! adds {
    ($([$($generics:tt)*] $from:ty => $to:ty, |$given:ident, $ir:pat_param| $more:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Adds<$to> for $from {
            fn add_to(self, list: &mut Vec<$to>, $ir: &Ir) {
                let $given = self;
                list.extend($more);
            }
        }
    )*};
}

adds! {
    [T] T => T, |one, _| [one];
    [T] Vec<T> => T, |all, _| all;
    [T: Clone] &[T] => T, |all, _| all.iter().cloned();
    [] &str => String, |text, _| [text.to_owned()];
    [] Option<Value> => Value, |value, _| value;
    [] OpId => Value, |op, ir| op.results(ir);
    [H: OpHandle] H => Value, |op, ir| op.id().results(ir);
}
