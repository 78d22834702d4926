//! Ops that define or declare a function.

use super::{CallableOpInterface, InterfaceCheck, VerifiedInterface};
use crate::support::wording;
use crate::{Attribute, Ir, OpId, Result, Type, ensure};

/// A callable symbol with one region, its body. List both interfaces on the op.
///
/// The attributes of its arguments and results are arrays of dictionaries, in `arg_attrs` and `res_attrs`. The
/// verifier checks those, and that the body's arguments have the types of the signature.
pub trait FunctionOpInterface: CallableOpInterface {}

impl OpId {
    /// The dictionary of attributes that a function or call gives the argument of this number.
    pub fn argument_attrs(self, ir: &Ir, index: usize) -> Attribute {
        entry(self, ir, "arg_attrs", index)
    }

    /// The dictionary of attributes that a function or call gives the result of this number.
    pub fn result_attrs(self, ir: &Ir, index: usize) -> Attribute {
        entry(self, ir, "res_attrs", index)
    }
}

#[inline(always)]
fn entry(op: OpId, ir: &Ir, name: &str, index: usize) -> Attribute {
    let found = || op.attr(ir, name)?.as_array(ir.ctx())?.get(index).copied();
    found().unwrap_or(Attribute::EMPTY_DICTIONARY)
}

impl VerifiedInterface for dyn FunctionOpInterface {
    const CHECKS: &'static [InterfaceCheck] = &[InterfaceCheck::BeforeRegions(verify_function)];
}

fn verify_function(op: OpId, ir: &Ir) -> Result {
    op.interface_ref::<dyn FunctionOpInterface>(ir)
        .map_or(Ok(()), |function| check_function(op, ir, function.with(|op| op.signature(ir))))
}

/// Checks the body of `op`, and the attributes of its arguments and results, against a signature.
pub(crate) fn check_function(op: OpId, ir: &Ir, (inputs, outputs): (&[Type], &[Type])) -> Result {
    let ctx = ir.ctx();
    for (name, lists, noun, count) in [
        ("arg_attrs", op.attr(ir, "arg_attrs"), "argument", inputs.len()),
        ("res_attrs", op.attr(ir, "res_attrs"), "result", outputs.len()),
    ] {
        let Some(lists) = lists.and_then(|lists| lists.as_array(ctx)) else { continue };
        ensure!(
            lists.len() == count,
            op,
            ir,
            "has {}, but '{name}' has {} entries",
            wording::count(count, noun),
            lists.len()
        );
        for (index, list) in lists.iter().enumerate() {
            let Some(entries) = list.as_dictionary(ctx) else {
                return Err(op.error(ir, format_args!("must have only dictionaries in '{name}'")));
            };
            if let Some((key, _)) =
                entries.iter().find(|(key, _)| !key.as_bytes(ctx).contains(&b'.'))
            {
                let key = key.as_str(ctx);
                return Err(op.error(
                    ir,
                    format_args!(
                        "has the {noun} attribute '{key}', which lacks a dialect's prefix"
                    ),
                ));
            }
            for &(key, value) in entries {
                let key = key.as_str(ctx);
                let Some(checker) = super::checker_of(ctx, key) else { continue };
                match name {
                    "arg_attrs" => checker.verify_argument_attr(ir, op, index, key, value)?,
                    _ => checker.verify_result_attr(ir, op, index, key, value)?,
                }
            }
        }
    }
    let [body] = op.regions(ir) else { return Err(op.error(ir, "must have one region")) };
    let Some(entry) = body.entry(ir) else { return Ok(()) };
    let arguments = entry.arguments(ir);
    ensure!(
        arguments.len() == inputs.len(),
        op,
        ir,
        "has {} in its type, but {} in its body",
        wording::count(inputs.len(), "argument"),
        arguments.len()
    );
    match arguments.iter().zip(inputs).position(|(argument, input)| argument.ty(ir) != *input) {
        Some(index) => {
            let (declared, actual) =
                (inputs[index].display(ctx), arguments[index].ty(ir).display(ctx));
            Err(op.error(
                ir,
                format_args!(
                    "argument #{index} is '{declared}' in its type, but '{actual}' in its body"
                ),
            ))
        }
        None => Ok(()),
    }
}
