//! Checks the attributes named `llvm.…` on any op, and on the arguments and results of any function.

use ods_runtime::prelude::*;

use super::{LlvmDialect, Pointer, VoidType, data_layout, is_compatible};

/// What the value of an attribute is.
#[derive(Clone, Copy)]
enum Payload {
    Unit,
    Integer,
    Type,
}

/// The types of the values that an attribute can describe.
#[derive(Clone, Copy)]
enum Subject {
    Any,
    Pointer,
    Integer,
}

/// The rule for an attribute of an argument or a result. As in MLIR, one that has none may be anything.
fn rule(name: &str) -> Option<(Payload, Subject)> {
    Some(match name.strip_prefix("llvm.")? {
        "noundef" | "inreg" | "returned" => (Payload::Unit, Subject::Any),
        "signext" | "zeroext" => (Payload::Unit, Subject::Integer),
        "noalias" | "nonnull" | "nocapture" | "nofree" | "nest" | "readonly" | "readnone"
        | "writeonly" => (Payload::Unit, Subject::Pointer),
        "align" | "dereferenceable" | "dereferenceable_or_null" => {
            (Payload::Integer, Subject::Pointer)
        }
        "alignstack" => (Payload::Integer, Subject::Any),
        "sret" | "byval" | "byref" | "inalloca" | "preallocated" | "elementtype" => {
            (Payload::Type, Subject::Pointer)
        }
        _ => return None,
    })
}

#[rustfmt::skip]
const ONLY_FOR_ARGUMENTS: [&str; 15] = [
    "alignstack", "allocalign", "allocptr", "byref", "byval", "inalloca", "nest", "nocapture", "nofree",
    "preallocated", "readnone", "readonly", "returned", "sret", "writeonly",
];

/// Checks an attribute of the argument or result (`role`) of the number `index`, whose type is `ty`.
fn check(
    ir: &Ir,
    op: OpId,
    (role, index): (&str, usize),
    ty: Type,
    name: &str,
    value: Attribute,
) -> Result {
    let (ctx, Some((payload, subject))) = (ir.ctx(), rule(name)) else { return Ok(()) };
    let (fits, wanted) = match payload {
        Payload::Unit => (value == Attribute::UNIT, "no value"),
        Payload::Integer => (APIntAttr::matches(ctx, value), "an integer"),
        Payload::Type => (TypeAttr::matches(ctx, value), "a type"),
    };
    ensure!(fits, op, ir, "has '{name}' on {role} #{index}, which takes {wanted}");
    let (fits, wanted) = match subject {
        Subject::Any => return Ok(()),
        Subject::Pointer => (ty.is::<Pointer>(ctx), "a pointer"),
        Subject::Integer => (ty.is_integer(ctx), "an integer"),
    };
    // A type that is yet to be lowered may become the right one.
    ensure!(
        fits || !is_compatible(ctx, ty),
        op,
        ir,
        "has '{name}' on {role} #{index}, which is not {wanted}"
    );
    Ok(())
}

/// The types of the arguments and of the results of a function.
fn signature<'a>(ir: &'a Ir, function: OpId) -> (&'a [Type], &'a [Type]) {
    let function = function.interface_ref::<dyn FunctionOpInterface>(ir);
    function.map(|function| function.with(|op| op.signature(ir))).unwrap_or_default()
}

impl VerifyDiscardableAttr for LlvmDialect {
    fn verify_discardable_attr(&self, ir: &Ir, op: OpId, name: &str, value: Attribute) -> Result {
        if name != "llvm.data_layout" {
            return Ok(());
        }
        let Some(layout) = value.as_str(ir.ctx()) else {
            return Err(op.error(ir, "needs a string as its attribute 'llvm.data_layout'"));
        };
        data_layout::first_fault(layout).map_or(Ok(()), |part| {
            Err(op.error(
                ir,
                format_args!("has an 'llvm.data_layout' whose part \"{part}\" is not valid"),
            ))
        })
    }

    fn verify_argument_attr(
        &self,
        ir: &Ir,
        op: OpId,
        index: usize,
        name: &str,
        value: Attribute,
    ) -> Result {
        let Some(&ty) = signature(ir, op).0.get(index) else { return Ok(()) };
        check(ir, op, ("argument", index), ty, name, value)
    }

    fn verify_result_attr(
        &self,
        ir: &Ir,
        op: OpId,
        index: usize,
        name: &str,
        value: Attribute,
    ) -> Result {
        let Some(&ty) = signature(ir, op).1.get(index) else { return Ok(()) };
        ensure!(!ty.is::<VoidType>(ir.ctx()), op, ir, "has '{name}' on a result that is void");
        let is_misplaced =
            name.strip_prefix("llvm.").is_some_and(|name| ONLY_FOR_ARGUMENTS.contains(&name));
        ensure!(
            !is_misplaced,
            op,
            ir,
            "has '{name}' on result #{index}, but that is only for arguments"
        );
        check(ir, op, ("result", index), ty, name, value)
    }
}
