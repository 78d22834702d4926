//! What is known of the runtime's constraints and traits by their names. The `tests` crate confirms each table.
//!
//! A name may be the user's own, so this serves only to write docs and to leave warnings out. No code that runs
//! depends on it.

use ods_tokens::Syntax;
use syn::Type;

macro_rules! stock_views {
    ($($view:ty: $($constraint:ident)*;)*) => {
        /// What accessors give, with the constraints for which they do.
        pub(crate) const VIEWS: &[(&str, &[&str])] = &[$((stringify!($view), &[$(stringify!($constraint)),*])),*];
    };
}
include!("views.rs");

macro_rules! stock_syntax {
    ($($kind:ident: $($syntax:ident: $($name:ident)*;)*)|*) => {
        /// How the stock constraint or parameter of this name is written.
        pub fn stock_syntax(name: &str) -> Option<Syntax> {
            match name {
                $($($(stringify!($name))|* => Some(Syntax::$syntax),)*)*
                _ => None,
            }
        }
    };
}
include!("syntax.rs");

macro_rules! undemanding_traits {
    ($($name:ident)*) => {
        const UNDEMANDING_TRAITS: &[&str] = &[$(stringify!($name)),*];
    };
}
include!("traits.rs");

/// The syntax of a constraint that is a bare stock name of the form `Any…`, `…Attr` or `…Prop`. Other names, such as
/// `Index`, are too often a dialect's own.
pub(crate) fn constraint_syntax(constraint: &Type) -> Option<Syntax> {
    let name = bare_name(constraint)?;
    let is_telling = name.starts_with("Any") || name.ends_with("Attr") || name.ends_with("Prop");
    stock_syntax(&name).filter(|_| is_telling)
}

/// Whether a trait is the bare name of a stock one that any op can have, whatever else it declares.
pub(crate) fn is_undemanding(op_trait: &Type) -> bool {
    bare_name(op_trait).is_some_and(|name| UNDEMANDING_TRAITS.contains(&name.as_str()))
}

fn bare_name(ty: &Type) -> Option<String> {
    match ty {
        Type::Group(group) => bare_name(&group.elem),
        Type::Path(path) if path.qself.is_none() => path.path.get_ident().map(ToString::to_string),
        _ => None,
    }
}
