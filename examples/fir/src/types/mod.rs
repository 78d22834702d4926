//! The types of `fir`.

mod data;
mod query;
mod record;

pub use data::*;
use ods_runtime::prelude::*;
pub use query::FirType;
pub use record::*;

/// The address of a value.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.ref", format = "`<` $element `` custom<Volatile>($volatile) `>`")]
pub struct RefType {
    /// What is there.
    #[param(NotType<(RefType, ShapeType, ShapeShiftType, SliceType, FieldType, LenType, TypeDescType)>)]
    pub element: Type,
    /// Whether it may change unseen.
    pub volatile: bool,
}

/// The address of an `ALLOCATABLE`.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.heap", format = "`<` $value `>`")]
pub struct HeapType(pub Type);

/// The address in a `POINTER`.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.ptr", format = "`<` $value `>`")]
pub struct PtrType(pub Type);

/// The address of anything, even of another address.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.llvm_ptr", format = "`<` $value `>`")]
pub struct LlvmPtrType(pub Type);

/// A descriptor: an address together with bounds, strides and a length.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.box", format = "`<` $element `` custom<Volatile>($volatile) `>`")]
pub struct BoxType {
    /// What it describes, inside a `heap` or `ptr` for an `ALLOCATABLE` or `POINTER`.
    #[param(NotType<(BoxType, ClassType)>)]
    pub element: Type,
    /// Whether that may change unseen.
    pub volatile: bool,
}

/// The descriptor of a polymorphic entity.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.class", format = "`<` $element `` custom<Volatile>($volatile) `>`")]
pub struct ClassType {
    /// The declared type of what it describes.
    #[param(AnyTypeOf<(
        RecordType, ArrayType, HeapType, PtrType, NoneType, AnyInteger, AnyFloat, AnyComplex, CharType, LogicalType
    )>)]
    pub element: Type,
    /// Whether that may change unseen.
    pub volatile: bool,
}

/// The address and length of a string of some kind.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.boxchar", format = "`<` $value `>`")]
pub struct BoxCharType(pub u32);

/// A procedure, together with the variables of its host.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.boxproc", format = "`<` $value `>`")]
pub struct BoxProcType(pub Type);

/// The extents of an array of some rank.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.shape", format = "`<` $value `>`")]
pub struct ShapeType(pub u32);

/// The origins and extents of an array of some rank.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.shapeshift", format = "`<` $value `>`")]
pub struct ShapeShiftType(pub u32);

/// The origins of an array of some rank.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.shift", format = "`<` $value `>`")]
pub struct ShiftType(pub u32);

/// A section of an array of some rank.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.slice", format = "`<` $value `>`")]
pub struct SliceType(pub u32);

/// A choice of a record's component.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.field")]
pub struct FieldType;

/// A choice of a record's length parameter.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.len")]
pub struct LenType;

/// What the runtime knows about a type.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.tdesc", format = "`<` $value `>`")]
pub struct TypeDescType(pub Type);

/// One run of a procedure, within which its arguments do not overlap.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.dscope")]
pub struct ScopeType;

/// `, volatile`, or nothing.
struct Volatile;

impl Volatile {
    fn parse(parser: &mut Parser) -> Result<bool> {
        if parser.eat(Token::Comma) {
            parser.expect_keyword("volatile").map(|()| true)
        } else {
            Ok(false)
        }
    }

    fn print(printer: &mut Printer, volatile: &bool) {
        if *volatile {
            printer.text(", volatile");
        }
    }
}

/// Gives types a constructor for the values that passes build, which need no `Result`.
macro_rules! constructors {
    ($($name:ident($($parameter:ident: $ty:ty),*) = $value:expr;)*) => {$(
        impl $name {
            /// Makes the type.
            ///
            /// # Panics
            /// If it cannot hold that element. [`DialectType::intern`] reports that instead.
            pub fn get(ctx: &Context, $($parameter: $ty),*) -> Type {
                $value.intern(ctx).expect("the type can hold this element")
            }
        }
    )*};
}
constructors! {
    RefType(element: Type) = Self { element, volatile: false };
    BoxType(element: Type) = Self { element, volatile: false };
    HeapType(element: Type) = Self(element);
    ArrayType(extents: &[i64], element: Type) = Self { extents: extents.to_vec(), element, layout: None };
    CharType(kind: u32, length: i64) = Self { kind, length };
    ShapeType(rank: u32) = Self(rank);
    FieldType() = Self;
}
