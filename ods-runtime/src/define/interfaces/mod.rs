//! Interfaces: Rust traits that can be called on an op, type, attribute or dialect of unknown kind.
//!
//! Any trait that can be a `dyn` object is one. Implement it for an op's handle, list it under `interfaces(…)`,
//! and reach it with [`OpId::interface`].

mod branch;
mod call;
mod function;

pub use branch::{BranchOpInterface, SuccessorOperands};
pub use call::{CallOpInterface, CallableOpInterface, Callee};
pub use function::FunctionOpInterface;
pub(crate) use {branch::verify_branch, function::check_function, function::verify_function};

use crate::analysis::symbols::SymbolTables;
use crate::define::interface_table::{self, Cast};
use crate::define::traits::{Effect, Effects};
use crate::values::context::Subject;
use crate::{Attribute, Builder, Context, DialectDef, Ir, OpId, Result, Type, Value};

/// An op that can work out its result types. The option `infer` implements it.
pub trait InferTypeOpInterface {
    /// The result types, from the operands, attributes and regions. The op may have no results yet.
    ///
    /// # Errors
    /// If the op is such that it has no result types.
    fn infer_result_types(&self, ir: &Ir) -> Result<Vec<Type>>;
}

/// An op that refers to symbols, and checks what they name.
pub trait SymbolUserOpInterface {
    /// Checks the references, after all ops of the symbol table have been verified.
    ///
    /// # Errors
    /// If a symbol is missing, or of the wrong kind or type.
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result;
}

/// More about an op that has the trait [`Symbol`](crate::traits::Symbol).
pub trait SymbolOpInterface {
    /// Whether the op only declares what is defined elsewhere. A declaration cannot be public.
    fn is_declaration(&self, ir: &Ir) -> bool {
        let _ = ir;
        false
    }

    /// Whether the op may go without a name.
    fn is_optional_symbol(&self) -> bool {
        false
    }

    /// Whether the op may be removed if it is not public and nothing refers to it.
    fn can_discard(&self, ir: &Ir) -> bool {
        let _ = ir;
        true
    }
}

/// An op whose effects depend on its operands or attributes. Others declare theirs, with `effects(…)` or traits.
///
/// Implement one of the two methods. With neither, the op may do anything.
pub trait MemoryEffectsOpInterface {
    /// The kinds of effects that running this op may have. An allocation is of its results.
    fn memory_effects(&self, ir: &Ir) -> Effects {
        self.list_effects(ir).map_or(Effects::ALL, |effects| Effects::of(&effects))
    }

    /// Each effect, with what it is on; `None` leaves the answer to [`memory_effects`](Self::memory_effects).
    fn list_effects(&self, ir: &Ir) -> Option<Vec<Effect>> {
        let _ = ir;
        None
    }
}

/// An op that is speculatable for some operands only, as a division is.
pub trait ConditionallySpeculatable {
    /// Whether this op ends and has no undefined behaviour.
    fn can_speculate(&self, ir: &Ir) -> bool;
}

/// A dialect that can turn the result of a fold into an op.
pub trait MaterializeConstant {
    /// Builds a [`ConstantLike`](crate::traits::ConstantLike) op that has `value` and the type `ty`, or nothing if
    /// the dialect has no such op.
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value>;
}

/// A dialect that checks the discardable attributes whose names start with its prefix, on any op.
pub trait VerifyDiscardableAttr {
    /// Checks one attribute of `op`.
    ///
    /// # Errors
    /// If the attribute is unknown, or wrong for this op.
    fn verify_discardable_attr(&self, ir: &Ir, op: OpId, name: &str, value: Attribute) -> Result;
}

impl OpId {
    /// The op as the interface `I`, such as `dyn CallOpInterface`, if it implements it.
    #[inline]
    pub fn interface<I: ?Sized + 'static>(self, ir: &Ir) -> Option<Box<I>> {
        match interface_table::find(&self.kind(ir).interfaces)? {
            Cast::Op(cast) => Some(cast(self)),
            _ => None,
        }
    }

    /// The op's dialect as the interface `I`, if it implements it.
    pub fn dialect_interface<I: ?Sized + 'static>(self, ir: &Ir) -> Option<&'static I> {
        self.kind(ir).dialect()?.interface(ir.ctx())
    }
}

impl DialectDef {
    /// The dialect as the interface `I`, if it implements it.
    pub fn interface<I: ?Sized + 'static>(&self, ctx: &Context) -> Option<&'static I> {
        match ctx.find_interface(Subject::Dialect(self.name), self.interfaces)? {
            Cast::Dialect(cast) => Some(cast()),
            _ => None,
        }
    }
}

impl Type {
    /// The type as the interface `I`, if it is a declared type that implements it.
    pub fn interface<I: ?Sized + 'static>(self, ctx: &Context) -> Option<&I> {
        let definition = self.definition(ctx)?;
        match ctx.find_interface(Subject::of(definition), definition.interfaces)? {
            Cast::Type(cast) => cast(ctx, self),
            _ => None,
        }
    }
}

impl Attribute {
    /// The attribute as the interface `I`, if it is a declared attribute that implements it.
    pub fn interface<I: ?Sized + 'static>(self, ctx: &Context) -> Option<&I> {
        let definition = self.definition(ctx)?;
        match ctx.find_interface(Subject::of(definition), definition.interfaces)? {
            Cast::Attr(cast) => cast(ctx, self),
            _ => None,
        }
    }
}

/// Attaches an interface to ops, types, attributes or dialects, which may belong to another crate.
///
/// `attach_interface!(ctx, Cost for op AddIHandle, MulIHandle)` takes a `&mut Context`, the Rust trait, one of the
/// words `op`, `type`, `attr` and `dialect`, and the handles or structs that implement the trait. What is attached
/// wins over what is declared.
#[macro_export]
macro_rules! attach_interface {
    ($ctx:expr, $($interface:ident)::+ for $what:tt $($subject:ty),+ $(,)?) => {{
        type Attached = dyn $($interface)::+;
        let ctx: &mut $crate::Context = $ctx;
        $($crate::attach_interface!(@$what ctx, $subject);)+
    }};
    (@op $ctx:ident, $subject:ty) => {
        $crate::__private::attach_to_op($ctx, <$subject as $crate::OpHandle>::DEFINITION, const {
            &$crate::__private::Cast::<Attached>::Op(|op| ::std::boxed::Box::new(<$subject as $crate::OpHandle>::assume(op)))
        })
    };
    (@type $ctx:ident, $subject:ty) => {
        $crate::__private::attach_to_type($ctx, <$subject as $crate::DialectType>::DEFINITION, const {
            &$crate::__private::Cast::<Attached>::Type(|ctx, ty| {
                ::core::option::Option::Some(ty.get::<$subject>(ctx)?)
            })
        })
    };
    (@attr $ctx:ident, $subject:ty) => {
        $crate::__private::attach_to_attr($ctx, <$subject as $crate::DialectAttr>::DEFINITION, const {
            &$crate::__private::Cast::<Attached>::Attr(|ctx, attr| {
                ::core::option::Option::Some(attr.get::<$subject>(ctx)?)
            })
        })
    };
    (@dialect $ctx:ident, $subject:ty) => {
        $crate::__private::attach_to_dialect($ctx, <$subject as $crate::Dialect>::DEFINITION, const {
            &$crate::__private::Cast::<Attached>::Dialect(|| {
                type Unit = $subject;
                &Unit {}
            })
        })
    };
}
