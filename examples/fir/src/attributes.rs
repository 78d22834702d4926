//! The attributes of `fir`, which are all sets of flags.

use ods_runtime::prelude::*;

/// The Fortran attributes of a variable.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(separator = ", ")]
#[cases(flags(
    NONE("None") = 0, allocatable = 1, asynchronous = 1 << 1, bind_c = 1 << 2, contiguous = 1 << 3,
    intent_in = 1 << 4, intent_inout = 1 << 5, intent_out = 1 << 6, optional = 1 << 7, parameter = 1 << 8,
    pointer = 1 << 9, target = 1 << 10, value = 1 << 11, volatile = 1 << 12, host_assoc = 1 << 13,
    internal_assoc = 1 << 14, cray_pointer = 1 << 15, cray_pointee = 1 << 16
))]
#[attr(name = "fir.var_attrs", format = "`<` $value `>`")]
pub struct VariableFlags(u32);

/// The Fortran attributes of a procedure.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(separator = ", ")]
#[cases(flags(none = 0, elemental = 1, pure = 2, non_recursive = 4, simple = 8, bind_c = 16))]
#[attr(name = "fir.proc_attrs", format = "`<` $value `>`")]
pub struct ProcedureFlags(u32);

/// What a directive asked of the inliner.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(separator = ", ", flags(none = 0, no_inline = 1, always_inline = 2, inline_hint = 4))]
#[attr(name = "fir.inline_attrs", format = "`<` $value `>`")]
pub struct InlineFlags(u32);

/// How the rounds of a concurrent loop combine a variable.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(separator = ", ")]
#[cases(flags(
    add = 1, multiply = 1 << 1, and = 1 << 2, or = 1 << 3, eqv = 1 << 4, neqv = 1 << 5,
    max = 1 << 6, min = 1 << 7, iand = 1 << 8, ior = 1 << 9, ieor = 1 << 10
))]
#[attr(name = "fir.reduce_attr", format = "`<` $value `>`")]
pub struct Reduction(u32);
