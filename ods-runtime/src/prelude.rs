//! All that a dialect usually needs: `use ods_runtime::prelude::*;`.
//!
//! It has the macros that declare, the constraints, the traits, the commonest interfaces, and the types of the IR. Since two
//! glob imports of one name clash, it seldom gains a name: import the rest from its module.
//!
//! ```
//! use ods_runtime::prelude::*;
//!
//! let ctx = Context::new();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("module {}")?;
//! assert_eq!(module.print(&ir), "module {\n}\n");
//! # Ok::<(), Error>(())
//! ```

pub use ods_macros::{Attr, define_ops};

pub use crate::define::constraint::*;
pub use crate::define::interfaces::{
    BranchOpInterface, CallOpInterface, CallableOpInterface, Callee, ConditionallySpeculatable,
    FunctionOpInterface, InferTypeOpInterface, MaterializeConstant, MemoryEffectsOpInterface,
    SuccessorOperands, SymbolOpInterface, SymbolUserOpInterface, VerifyDiscardableAttr,
};
pub use crate::define::traits::*;
#[allow(
    hidden_glob_reexports,
    unused_imports,
    reason = "this keeps them out of the glob above"
)]
use crate::define::traits::{DependsOnParent, EffectTarget, QualifiesNestedOps};
pub use crate::text::directives::{DimensionList, DynamicIndexList, FunctionSyntax};
pub use crate::transform::inline::Inliner;
pub use crate::transform::rewrite::Folded;
pub use crate::{
    Argument, AttrKind, Attribute, Block, Builder, Context, DYNAMIC, Dialect, DialectAttr,
    DialectType, Enum, Error, Float, InsertPoint, Int, Ir, Location, Mapping, Name, Namer, Op,
    OpHandle, OpId, OpParser, OpPrinter, OpState, Operand, Parameter, Parser, PrintOptions,
    Printer, RecursiveBody, Region, RegionStyle, Result, SymbolTables, Syntax, Token, Type,
    TypeKind, Value, Verbatim, attach_interface, ensure,
};
