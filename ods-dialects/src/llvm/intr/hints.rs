//! The intrinsics that speak to the optimizer, to a debugger or to other tools.

use ods_runtime::prelude::*;

use crate::llvm::bundles::{self, OpBundles};
use crate::llvm::{DiExpression, DiLabel, DiLocalVariable, LlvmType, Pointer};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::Giving;

    class Expecting: Giving + Pure + SameOperandsAndResultType {
        operands(val: AnySignlessInteger, expected: AnySignlessInteger);
    }
    class Describing {
        attributes(var_info: DiLocalVariable, location_expr: DiExpression = &DiExpression::default());
        rename_all = "camelCase";
    }
    class Subject<T> { operands(val: T); }
    class Noting: AllTypesMatch(annotation, file_name) { operands(annotation: Pointer, file_name: Pointer, line: I32); }
    class NotingMore: Noting + AllTypesMatch(annotation, attr) { operands(attr: Pointer); }

    /// Promises that `cond` is true here, and that what its bundles say holds. If not, the behaviour is undefined.
    pub op Assume("llvm.intr.assume") {
        operands(cond: I1, #[sizes = "op_bundle_sizes"] op_bundle_operands: VariadicOfVariadic<LlvmType>);
        attributes(op_bundle_tags: Optional<ArrayAttr>);
        format = "$cond (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)?
            `:` type($cond) attr-dict";
        can_print = |op, ir| op.op_bundle_tags(ir).is_none_or(|tags| !tags.is_empty());
        verify = |op, ir| bundles::verify(*op, ir);
    }
    /// Gives `val`, and hints that it is mostly `expected`.
    pub op Expect("llvm.intr.expect"): Expecting { format = "$val `,` $expected attr-dict `:` type($val)"; }
    /// Gives `val`, and hints that it is `expected` with the probability `prob`.
    pub op ExpectWithProbability("llvm.intr.expect.with.probability"): Expecting {
        attributes(prob: F64Attr);
        format = "$val `,` $expected `,` $prob attr-dict `:` type($val)";
    }
    /// Tells whether the optimizer has found `val` to be a constant.
    pub op IsConstant("llvm.intr.is.constant"): Pure {
        operands(val: LlvmType);
        results(#[buildable] res: I1);
    }
    /// Gives its operand as a new value, to which an analysis can attach facts.
    pub op SsaCopy("llvm.intr.ssa.copy"): Giving + Pure + SameOperandsAndResultType {
        operands(operand: AnyType);
        format = "$operand attr-dict `:` type($operand)";
    }

    /// Tells a debugger that a variable of the source lives at `addr`, throughout its scope.
    pub op DbgDeclare("llvm.intr.dbg.declare"): Describing {
        operands(addr: Pointer);
        format = "qualified($varInfo) (qualified($locationExpr)^)? `=` $addr `:` qualified(type($addr)) attr-dict";
    }
    /// Tells a debugger that a variable of the source has `value` from here on.
    pub op DbgValue("llvm.intr.dbg.value"): Describing {
        operands(value: LlvmType);
        format = "qualified($varInfo) (qualified($locationExpr)^)? `=` $value `:` qualified(type($value)) attr-dict";
    }
    /// Tells a debugger that a label of the source is here.
    pub op DbgLabel("llvm.intr.dbg.label") {
        attributes(label: DiLabel);
        format = "$label attr-dict";
    }

    /// Attaches the string at `annotation`, and a place in the source, to the local variable at `val`.
    pub op VarAnnotation("llvm.intr.var.annotation"): Subject<Pointer> + NotingMore;
    /// Gives the pointer `val`, with the string at `annotation` and a place in the source attached.
    pub op PtrAnnotation("llvm.intr.ptr.annotation"): Subject<Pointer> + NotingMore + AllTypesMatch(val, res) {
        results(res: Pointer);
    }
    /// Gives the integer `val`, with the string at `annotation` and a place in the source attached.
    pub op Annotation("llvm.intr.annotation"): Subject<AnySignlessInteger> + Noting + AllTypesMatch(val, res) {
        results(res: AnySignlessInteger);
    }
}
