//! What the accessors of subgroups call, and the methods that give a region its entry block.

use crate::define::op::parts::{definition, malformed, region};
use crate::define::op::subgroups::{self, Whole};
use crate::define::op::ties::Types;
use crate::verify::solve_argument_types;
use crate::{Block, Builder, Ir, OpId, Type, Value};

/// A subgroup of one value.
#[track_caller]
pub fn subgroup(op: OpId, ir: &Ir, index: usize) -> Value {
    let declared = &definition(op, ir).subgroups[index];
    match (optional_subgroup(op, ir, index), declared.whole.values(op, ir)) {
        (Some(found), _) => found,
        (None, Some(_)) => malformed(op, ir, declared.values.name),
        (None, None) => panic!(
            "'{}' has no '{}', as its region has no block",
            op.name(ir),
            declared.values.name
        ),
    }
}

/// An optional subgroup.
#[track_caller]
pub fn optional_subgroup(op: OpId, ir: &Ir, index: usize) -> Option<Value> {
    subgroups::subgroup(op, ir, index).first().copied()
}

/// Whether two subgroups of arguments stand alike in their regions, and so are printed with the same names.
pub fn share_names(op: OpId, ir: &Ir, subgroups: [usize; 2]) -> bool {
    let place = |index: usize| {
        let all = definition(op, ir).subgroups[index].whole.values(op, ir)?;
        Some(subgroups::range(op, ir, index, all.len()))
    };
    place(subgroups[0]) == place(subgroups[1])
}

/// Gives a region its entry block. `given` has the types of each of its subgroups, unless they are to be worked out.
///
/// # Panics
/// If it has a block already, or a type cannot be worked out.
#[track_caller]
pub fn add_entry_block(
    op: OpId,
    builder: &mut Builder,
    group: usize,
    given: &[Option<&[Type]>],
) -> Block {
    let (definition, region) = (definition(op, builder), region(op, builder, group));
    let name = definition.regions[group].name;
    assert!(
        region.is_empty(builder),
        "the region '{name}' of '{}' has a block already",
        definition.name
    );
    let mut known: Vec<(usize, Types)> = Vec::new();
    for ((index, subgroup), given) in definition.subgroups_of(Whole::Region(group)).zip(given) {
        let solved = || solve_argument_types(op, builder, definition, index, &known);
        let Some(types) = given.map(Types::from_slice).or_else(solved) else {
            panic!("'{}' has no type for its argument '{}'", definition.name, subgroup.values.name)
        };
        known.push((index, types));
    }
    let types: Types = known.into_iter().flat_map(|(_, types)| types).collect();
    region.add_block(builder, &types)
}

/// Adds the implicit terminator to the region of `block`, if the op has one and the region lacks it.
pub fn end_entry_block(op: OpId, builder: &mut Builder, block: Block) {
    let (kind, location) = (op.kind(builder), builder.location());
    if let Some(region) = block.parent_region(builder) {
        builder.complete_region(kind, region, location);
    }
}
