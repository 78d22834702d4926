//! Converting the types of an op that stays.

use super::{Lowered, Lowering, TypeConverter};
use crate::builtin::UnrealizedConversionCast;
use crate::define::interfaces::{CallOpInterface, FunctionOpInterface};
use crate::define::op::Role;
use crate::define::op::subgroups::{Length, subgroup};
use crate::{Attribute, Block, Builder, InsertPoint, Ir, OpId, Result, Type, Value};

impl TypeConverter {
    /// Converts the types of `op`'s results and of its regions' block arguments, for a pattern that works in place.
    ///
    /// A result whose type splits is left as it is, because that takes a new op: see [`Builder::rebuild`].
    pub fn retype(&self, ir: &mut Ir, op: OpId) {
        self.retype_regions(ir, op);
        for result in op.results(ir).to_vec() {
            self.retype_value(ir, result, InsertPoint::after(ir, op));
        }
    }

    /// Converts the types of `block`'s arguments, each of which may become several or none. Their users see the old
    /// types until they are lowered.
    pub fn retype_arguments(&self, ir: &mut Ir, block: Block) {
        let (ctx, old) = (ir.ctx(), block.arguments(ir).to_vec());
        let new: Vec<_> = old.iter().map(|argument| self.parts_of(ctx, argument.ty(ir))).collect();
        // From the first that splits, all are made anew at the end. Inserting each in its place would be quadratic.
        let kept = new.iter().position(|types| types.len() != 1).unwrap_or(old.len());
        for &argument in &old[..kept] {
            self.retype_value(ir, argument, InsertPoint::start(ir, block));
        }
        for (&argument, types) in old.iter().zip(&new).skip(kept) {
            let (ty, location) = (argument.ty(ir), argument.location(ir));
            let parts: Vec<Value> =
                types.iter().map(|&ty| block.add_argument(ir, ty, location)).collect();
            if argument.is_used(ir) {
                let mut builder = Builder::at_start(ir, block);
                let whole = super::bridge::join(builder.set_location(location), &parts, ty);
                argument.replace_uses(ir, whole);
            }
        }
        if kept < old.len() {
            block.erase_arguments(ir, |index| (kept..old.len()).contains(&index));
        }
    }

    fn retype_regions(&self, ir: &mut Ir, op: OpId) {
        let blocks: Vec<Block> = blocks(ir, op).collect();
        blocks.into_iter().for_each(|block| self.retype_arguments(ir, block));
    }

    fn retype_value(&self, ir: &mut Ir, value: Value, point: InsertPoint) {
        let (old, location) = (value.ty(ir), value.location(ir));
        value.set_type(ir, self.convert(ir.ctx(), old));
        if value.ty(ir) != old && value.is_used(ir) {
            let cast = UnrealizedConversionCast::build(
                Builder::new(ir).set_point(point).set_location(location),
                &[value],
                &[old],
            );
            value.replace_uses_if(ir, cast.outputs(ir)[0], |_, place| place.op != *cast);
        }
    }

    /// Whether all types of `op` stay.
    pub(super) fn has_legal_types(&self, ir: &Ir, op: OpId) -> bool {
        types_in(ir, op).all(|ty| self.is_legal(ir.ctx(), ty))
    }
}

fn blocks(ir: &Ir, op: OpId) -> impl Iterator<Item = Block> {
    op.regions(ir).iter().flat_map(|region| region.blocks(ir))
}

fn signature<'c>(ir: &Ir<'c>, op: OpId) -> Option<(&'c [Type], &'c [Type])> {
    Some(op.interface_ref::<dyn FunctionOpInterface>(ir)?.with(|op| op.signature(ir)))
}

/// The types of the operands, the results and the block arguments of `op`, and those in its signature.
fn types_in(ir: &Ir, op: OpId) -> impl Iterator<Item = Type> {
    let arguments = blocks(ir, op).flat_map(|block| block.arguments(ir));
    let values = op.operands(ir).iter().chain(op.results(ir)).chain(arguments);
    let (inputs, results) = signature(ir, op).unwrap_or_default();
    values.map(|value| value.ty(ir)).chain(inputs.iter().chain(results).copied())
}

/// The pattern of [`Conversion::retype`](super::Conversion::retype).
pub(super) fn pattern(op: OpId, builder: &mut Builder, lowering: &Lowering) -> Option<Lowered> {
    let ctx = builder.ctx();
    let fault: Result =
        types_in(builder, op).try_for_each(|ty| lowering.try_convert(ctx, ty).map(drop));
    if let Err(error) = fault {
        return lowering.decline(&error.diagnostic().message);
    }
    let counts = |types: &[Type]| -> Vec<usize> {
        types.iter().map(|&ty| lowering.parts_of(ctx, ty).len()).collect()
    };
    let operand_counts = |values: &[Value]| -> Vec<usize> {
        values.iter().map(|value| lowering.lend_parts(value).len()).collect()
    };
    let result_types = builder.types_of(op.results(builder));
    let (operands, results) = (operand_counts(op.operands(builder)), counts(&result_types));
    let splits = |counts: &[usize]| counts.iter().any(|&count| count != 1);
    for (role, noun, counts) in
        [(Role::Operand, "operand", &operands), (Role::Result, "result", &results)]
    {
        if splits(counts)
            && let Some(name) = op.overfull_group(builder, role, counts)
        {
            return lowering.decline(format_args!(
                "the type of its {noun} '{name}' splits, and that cannot hold the parts"
            ));
        }
    }
    if let Some(name) = single_value_that_splits(builder, op, lowering) {
        return lowering.decline(format_args!(
            "the type of its '{name}' splits, and that cannot hold the parts"
        ));
    }

    if let Some((inputs, outputs)) = signature(builder, op) {
        repeat_attrs(builder, op, [counts(inputs), counts(outputs)]);
        let [inputs, outputs] = [inputs, outputs].map(|types| lowering.convert_all(ctx, types));
        let ty = Type::function(ctx, &inputs, &outputs);
        op.set_attr(builder, "function_type", Attribute::from_type(ctx, ty));
    } else if let Some(call) = op.interface_ref::<dyn CallOpInterface>(builder) {
        let arguments = operand_counts(call.with(|call| call.call_arguments(builder)));
        repeat_attrs(builder, op, [arguments, results.clone()]);
    }
    if splits(&operands) {
        let parts = lowering.all_parts(op.operands(builder));
        op.resize_segments(builder, Role::Operand, &operands);
        op.set_operands(builder, &parts);
    }
    if !splits(&results) {
        lowering.retype(builder, op);
        return Some(Lowered::InPlace);
    }
    let rebuilt = builder.rebuild(op, &lowering.convert_all(ctx, &result_types));
    rebuilt.resize_segments(builder, Role::Result, &results);
    lowering.retype_regions(builder, rebuilt);
    Some(Lowered::by(rebuilt))
}

/// The name of a value that `op` declares by itself within a list, as a loop does its counter, if its type splits.
fn single_value_that_splits(ir: &Ir, op: OpId, types: &TypeConverter) -> Option<&'static str> {
    let splits = |value: &Value| types.parts_of(ir.ctx(), value.ty(ir)).len() != 1;
    op.definition(ir)?.subgroups.iter().enumerate().find_map(|(index, declared)| {
        (matches!(declared.length, Length::One) && subgroup(op, ir, index).iter().any(splits))
            .then_some(declared.values.name)
    })
}

/// Gives each part of an argument or a result the attributes of the whole.
fn repeat_attrs(ir: &mut Ir, op: OpId, counts: [Vec<usize>; 2]) {
    let ctx = ir.ctx();
    for (name, counts) in ["arg_attrs", "res_attrs"].into_iter().zip(counts) {
        let Some(old) = op.attr(ir, name).and_then(|lists| lists.as_array(ctx)) else { continue };
        if old.len() != counts.len() || counts.iter().all(|&count| count == 1) {
            continue;
        }
        let new = old.iter().zip(counts).flat_map(|(&list, n)| std::iter::repeat_n(list, n));
        let new: Vec<Attribute> = new.collect();
        // The text of a signature cannot tell empty dictionaries from none.
        if new.iter().all(|&list| list == Attribute::EMPTY_DICTIONARY) {
            op.remove_attr(ir, name);
        } else {
            op.set_attr(ir, name, Attribute::array(ctx, &new));
        }
    }
}
