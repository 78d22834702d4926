//! The types of `llvm`. Integers, most floats and vectors are the builtin ones.

mod constraints;
mod layout;
mod structs;
mod syntax;

pub use constraints::*;
use ods_runtime::prelude::*;
pub use structs::StructType;
pub use syntax::ShortType;
use syntax::{Number, Parameters, TargetParameters};

use crate::dlti::TypeLayout;

/// An address. It says nothing of what is there.
#[derive(Type, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[ty(name = "llvm.ptr", format = "(`<` custom<Number>($address_space)^ `>`)?")]
#[ty(summary = "an LLVM pointer", vector_element, interfaces(TypeLayout))]
pub struct Pointer {
    /// Which memory it points into.
    #[param(default = 0)]
    pub address_space: u32,
}

impl Pointer {
    /// The type of pointers into this address space.
    pub fn of(ctx: &Context, address_space: u32) -> Type {
        Self { address_space }.intern(ctx).expect("every address space is valid")
    }
}

/// A fixed number of elements, one after the other.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.array", format = "`<` $len `x` custom<ShortType>($element) `>`")]
#[ty(summary = "an LLVM array", verify = Self::check, interfaces(TypeLayout))]
pub struct ArrayType {
    /// How many there are.
    pub len: u64,
    /// Their type.
    pub element: Type,
}

impl ArrayType {
    fn check(&self, ctx: &Context) -> Result {
        check_member(ctx, self.element, "an array")
    }
}

/// Checks that an array or a struct can hold `ty`.
fn check_member(ctx: &Context, ty: Type, owner: &str) -> Result {
    if ty.is::<(VoidType, LabelType, MetadataType, Signature, TokenType)>(ctx) {
        return Err(Error::message(format!("{owner} cannot hold a `{}`", ty.display(ctx))));
    }
    Ok(())
}

/// The type of a function.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.func", summary = "an LLVM function type", verify = Self::check)]
#[ty(
    format = "`<` custom<ShortType>($result) ` ` `(` custom<Parameters>($params, $variadic) `)` `>`"
)]
pub struct Signature {
    /// What it returns, or [`VoidType`].
    pub result: Type,
    /// The types of the arguments that it always takes.
    pub params: Vec<Type>,
    /// Whether it takes any others after those.
    pub variadic: bool,
}

impl Signature {
    /// What a call gives: one type, or none in place of [`VoidType`].
    pub fn results(&self, ctx: &Context) -> &[Type] {
        if self.result.is::<VoidType>(ctx) { &[] } else { std::slice::from_ref(&self.result) }
    }

    fn check(&self, ctx: &Context) -> Result {
        let refuse = |verb: &str, ty: Type| {
            Err(Error::message(format!("a function cannot {verb} a `{}`", ty.display(ctx))))
        };
        if self.result.is::<(Self, MetadataType, LabelType)>(ctx) {
            return refuse("return", self.result);
        }
        let wrong = self.params.iter().find(|ty| ty.is::<(VoidType, Self)>(ctx));
        wrong.map_or(Ok(()), |&ty| refuse("take", ty))
    }
}

/// A type that only one target understands.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.target", summary = "an LLVM target extension type")]
#[ty(format = "`<` $name (`,` custom<TargetParameters>($types, $integers)^)? `>`")]
pub struct TargetExtType {
    /// Its name, such as `spirv.Image`.
    pub name: Name,
    /// The types among its parameters.
    #[param(optional)]
    pub types: Vec<Type>,
    /// The numbers among them.
    #[param(optional)]
    pub integers: Vec<u32>,
}

impl TargetExtType {
    /// Whether a global may have this type.
    pub fn can_be_global(&self, ctx: &Context) -> bool {
        self.name.as_bytes(ctx).starts_with(b"spirv.")
    }

    /// Whether it has a value that counts as zero.
    pub fn has_zero(&self, ctx: &Context) -> bool {
        self.can_be_global(ctx) || self.name.as_bytes(ctx) == b"aarch64.svcount"
    }

    /// Whether it can be allocated, loaded and stored.
    pub fn supports_memory_ops(&self, ctx: &Context) -> bool {
        self.has_zero(ctx)
    }
}

/// The result of a function that returns nothing.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.void")]
pub struct VoidType;

/// A value whose definition every use must be able to see.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.token")]
pub struct TokenType;

/// The type of a block.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.label")]
pub struct LabelType;

/// Metadata, as the argument of an intrinsic.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.metadata")]
pub struct MetadataType;

/// A tile register of x86.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.x86_amx")]
pub struct X86Amx;

/// The 128-bit float of PowerPC, which is the sum of two doubles.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.ppc_fp128", vector_element, memref_element, interfaces(TypeLayout))]
pub struct PpcFp128;
