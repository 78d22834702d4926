//! All that a dialect usually needs: `use ods_runtime::prelude::*;`.

pub use ods_macros::*;

pub use crate::constraint::*;
pub use crate::directives::*;
pub use crate::inline::Inliner;
pub use crate::interfaces::*;
pub use crate::rewrite::Folded;
pub use crate::traits::*;
pub use crate::{
    Argument, AttrKind, Attribute, Block, Builder, Context, DYNAMIC, Dialect, DialectAttr,
    DialectType, Enum, Error, Float, InsertPoint, Int, Ir, Location, Mapping, Name, Namer, Op,
    OpHandle, OpId, OpParser, OpPrinter, OpState, Operand, Parameter, Parser, PrintOptions,
    Printer, RecursiveBody, Region, RegionStyle, Result, SymbolTables, Syntax, Token, Type,
    TypeKind, Value, Verbatim, attach_interface, ensure,
};
