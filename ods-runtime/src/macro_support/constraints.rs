//! Gives constraints a name and a summary of their own.

/// Names constraints. Unlike a type alias, each has its own summary, which the verifier's messages show in place of
/// the constraint spelt out.
///
/// ```
/// use ods_runtime::prelude::*;
///
/// ods_runtime::define_constraints! {
///     /// One bit for each lane.
///     pub type Mask("a mask") = VectorOfNonZeroRankOf<I1>;
///     /// How often something is done.
///     pub attr Count("a count") = ConfinedAttr<I64Attr, IntNonNegative>;
/// }
///
/// define_ops! {
///     pub op Spin("demo.spin") {
///         operands(mask: Mask);
///         attributes(times: Count);
///         format = "$times `if` $mask attr-dict `:` type($mask)";
///     }
/// }
///
/// #[derive(Dialect)]
/// #[dialect(name = "demo", ops(Spin))]
/// pub struct Demo;
///
/// let mut ctx = Context::new();
/// ctx.register::<Demo>();
/// let fault = |ty: &str, times: i64| {
///     let text = format!("%m = builtin.unrealized_conversion_cast to {ty}  demo.spin {times} if %m : {ty}");
///     Ir::new(&ctx).parse(text.as_str()).unwrap_err().to_string()
/// };
/// assert!(fault("i8", 1).contains("must be a mask"));
/// assert!(fault("vector<4xi1>", -1).contains("must be a count"));
/// ```
#[macro_export]
macro_rules! define_constraints {
    ($($(#[$attr:meta])* $vis:vis $kind:ident $name:ident($summary:expr) = $base:ty;)*) => {$(
        $(#[$attr])*
        #[derive(Debug)]
        $vis struct $name;

        const _: () = {
            type __Base = $base;
            $crate::define_constraints!(@$kind $name, $summary);
        };
    )*};
    (@type $name:ident, $summary:expr) => {
        use $crate::__private::{Option, TypeConstraint};

        impl TypeConstraint for $name {
            const BUILD: Option<fn(&$crate::Context) -> $crate::Type> = <__Base as TypeConstraint>::BUILD;
            const KIND: Option<&'static $crate::TypeDef> = <__Base as TypeConstraint>::KIND;
            const SYNTAX: $crate::Syntax = <__Base as TypeConstraint>::SYNTAX;

            fn summary() -> ::std::string::String {
                $summary.into()
            }

            #[inline]
            fn matches(ctx: &$crate::Context, ty: $crate::Type) -> bool {
                <__Base as TypeConstraint>::matches(ctx, ty)
            }
        }
    };
    (@attr $name:ident, $summary:expr) => {
        use $crate::__private::{AttrConstraint, Attribute, Context, HeldEnum, Option, Parser, Result};

        impl AttrConstraint for $name {
            type Value = <__Base as AttrConstraint>::Value;
            type View<'a> = <__Base as AttrConstraint>::View<'a>;

            const TAKES_COLON: bool = <__Base as AttrConstraint>::TAKES_COLON;
            const KIND: Option<&'static $crate::AttrDef> = <__Base as AttrConstraint>::KIND;
            const HAS_SHORT_FORM: bool = <__Base as AttrConstraint>::HAS_SHORT_FORM;
            const ENUM: Option<&'static HeldEnum> = <__Base as AttrConstraint>::ENUM;
            const STORAGE: $crate::__private::Storage = <__Base as AttrConstraint>::STORAGE;
            const ZERO: Option<fn(&Context) -> Attribute> = <__Base as AttrConstraint>::ZERO;
            const DEFAULTS_TO_ZERO: bool = <__Base as AttrConstraint>::DEFAULTS_TO_ZERO;
            const TYPED: bool = <__Base as AttrConstraint>::TYPED;
            const SYNTAX: $crate::Syntax = <__Base as AttrConstraint>::SYNTAX;

            fn summary() -> ::std::string::String {
                $summary.into()
            }

            $crate::define_constraints! { @forward
                matches(ctx: &Context, attr: Attribute) -> bool;
                view(ctx: &Context, attr: Attribute) -> Option<Self::View<'_>>;
                build(ctx: &Context, view: Self::View<'_>) -> Attribute;
                try_build(ctx: &Context, view: Self::View<'_>) -> Result<Attribute>;
                to_value(view: Self::View<'_>) -> Self::Value;
                as_view(value: &Self::Value) -> Self::View<'_>;
                parse(parser: &mut Parser<'_>) -> Result<Attribute>;
                is_next(parser: &Parser<'_>) -> bool;
                print(printer: &mut $crate::Printer<'_>, attr: Attribute);
                parse_member(parser: &mut Parser<'_>) -> Result<Attribute>;
                print_member(printer: &mut $crate::Printer<'_>, attr: Attribute);
            }
        }
    };
    (@forward $($function:ident($($argument:ident: $ty:ty),*) $(-> $output:ty)?;)*) => {$(
        #[inline]
        fn $function($($argument: $ty),*) $(-> $output)? {
            <__Base as $crate::__private::AttrConstraint>::$function($($argument),*)
        }
    )*};
}
