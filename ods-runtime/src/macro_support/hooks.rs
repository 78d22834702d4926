//! Makes a hook of the wrong type draw one error, which shows the signature that it needs.
//!
//! Generated code calls `<_ as Verify<Handle, _>>::checked(hook)(…)`. Each trait admits the functions that such a
//! call can take, with its coercions. For any other, `This` is unknown, and rustc says nothing about the call.

use std::convert::Infallible;

use super::params::Never;
use crate::define::interfaces::{FlowPoint, LoopCounter};
use crate::define::op::rewrite_hooks::{Applied, IntoFolds};
use crate::{
    Builder, Context, Ir, Namer, OpParser, OpPrinter, OpState, Parser, Printer, Region, Result,
    Type,
};

/// Is implemented by `T` alone.
pub trait Is<T> {}

impl<T> Is<T> for T {}

/// `Name "what the hook is given": the types of parameter that can take it;`
macro_rules! parameters {
    ($($name:ident $given:literal: $($ty:ty),*;)*) => {$(
        #[doc = concat!("A parameter that can take a `", $given, "`.")]
        pub trait $name {}

        $(impl $name for $ty {})*
    )*};
}

parameters! {
    TakesIr "&Ir": &Ir<'_>;
    TakesContext "&Context": &Context;
    TakesBuilder "&mut Builder":
        &mut Builder<'_, '_>, &Builder<'_, '_>, &mut Ir<'_>, &Ir<'_>, &mut (dyn AsMut<Ir<'_>> + '_);
    TakesNamer "&mut Namer": &mut Namer, &Namer;
    TakesOpState "&mut OpState": &mut OpState<'_>;
    TakesOpParser "&mut OpParser": &mut OpParser<'_, '_>;
    TakesOpPrinter "&mut OpPrinter": &mut OpPrinter<'_, '_>, &OpPrinter<'_, '_>, &mut Printer<'_>, &Printer<'_>;
    TakesParser "&mut Parser": &mut Parser<'_>, &Parser<'_>;
    TakesPrinter "&mut Printer": &mut Printer<'_>, &Printer<'_>;
}

/// A parameter that may be given a type's or an attribute's struct, which coerces as its author pleases.
pub trait Reference {}

impl<T: ?Sized> Reference for &T {}

/// What a `fold` returns.
pub trait MaybeFolds {}

impl<T: IntoFolds> MaybeFolds for Option<T> {}

/// A result that is thrown away.
pub trait Anything {}

impl<T> Anything for T {}

/// `Name "message" (a bound for each parameter) -> a bound for the result;`
macro_rules! hooks {
    ($(
        $name:ident $message:literal $(, note = $note:literal)?
        ($($parameter:ident: $bound:path),*) -> $result:path;
    )*) => {$(
        #[doc = $message]
        #[diagnostic::on_unimplemented(message = $message, label = "has another type" $(, note = $note)?)]
        pub trait $name<Subject, Shape>: Sized {
            /// `Self`.
            type This;

            /// Returns the hook.
            fn checked(self) -> Self::This;
        }

        #[diagnostic::do_not_recommend]
        impl<F, Subject, $($parameter,)* R> $name<Subject, ($($parameter,)*)> for F
        where
            F: FnOnce($($parameter),*) -> R,
            $($parameter: $bound,)*
            R: $result,
        {
            type This = F;

            #[inline(always)]
            fn checked(self) -> F {
                self
            }
        }

        #[diagnostic::do_not_recommend]
        impl<F: Never, Subject> $name<Subject, Infallible> for F {
            type This = F;

            fn checked(self) -> F {
                self
            }
        }
    )*};
}

hooks! {
    Verify "this hook must be a `fn({Subject}, &Ir) -> Result`"
        (Op: From<Subject>, I: TakesIr) -> Is<Result>;
    Infer "this hook must be a `fn({Subject}, &Ir) -> Result<Vec<Type>>`"
        (Op: From<Subject>, I: TakesIr) -> Is<Result<Vec<Type>>>;
    Fold "this hook must be a `fn({Subject}, &Ir) -> Option<Folded>`",
        note = "in place of `Folded` it may have `Value` or `Attribute`, or an array or a `Vec` of any of them"
        (Op: From<Subject>, I: TakesIr) -> MaybeFolds;
    Pattern "a pattern must be a `fn({Subject}, &mut Builder) -> bool`",
        note = "it returns whether it applied, which it may also do as an `Option<()>`"
        (Op: From<Subject>, B: TakesBuilder) -> Applied;
    ParseOp "this hook must be a `fn(&mut OpParser, &mut OpState) -> Result`"
        (P: TakesOpParser, S: TakesOpState) -> Is<Result>;
    PrintOp "this hook must be a `fn({Subject}, &mut OpPrinter)`"
        (Op: From<Subject>, P: TakesOpPrinter) -> Is<()>;
    CanPrint "this hook must be a `fn({Subject}, &Ir) -> bool`"
        (Op: From<Subject>, I: TakesIr) -> Is<bool>;
    GoesTo "this hook must be a `fn({Subject}, &Ir, FlowPoint) -> Option<FlowPoint>`"
        (Op: From<Subject>, I: TakesIr, P: Is<FlowPoint>) -> Is<Option<FlowPoint>>;
    Counters "this hook must be a `fn({Subject}, &Ir) -> Vec<LoopCounter>`"
        (Op: From<Subject>, I: TakesIr) -> Is<Vec<LoopCounter>>;
    CountValues "this hook must be a `fn({Subject}, &Ir) -> usize`"
        (Op: From<Subject>, I: TakesIr) -> Is<usize>;
    Names "this hook must be a `fn({Subject}, &Ir, &mut Namer)`"
        (Op: From<Subject>, I: TakesIr, N: TakesNamer) -> Is<()>;
    ArgumentNames "this hook must be a `fn({Subject}, Region, &Ir, &mut Namer)`"
        (Op: From<Subject>, G: Is<Region>, I: TakesIr, N: TakesNamer) -> Is<()>;

    ParseType "this hook must be a `fn(&mut Parser) -> Result<{Subject}>`"
        (P: TakesParser) -> Is<Result<Subject>>;
    ParseAttr "this hook must be a `fn(&mut Parser, Option<Type>) -> Result<{Subject}>`"
        (P: TakesParser, T: Is<Option<Type>>) -> Is<Result<Subject>>;
    PrintValue "this hook must be a `fn(&{Subject}, &mut Printer)`"
        (V: Reference, P: TakesPrinter) -> Anything;
    VerifyValue "this hook must be a `fn(&{Subject}, &Context) -> Result`"
        (V: Reference, C: TakesContext) -> Is<Result>;
    Alias "this hook must be a string, or a `fn(&{Subject}, &Context) -> Option<String>`"
        (V: Reference, C: TakesContext) -> Is<Option<String>>;
}
