//! What the regions of an op hold, in a form that can be hashed and compared.

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::define::traits::Commutative;
use crate::{Attribute, Block, Ir, Name, OpId, OpKind, Type, Value};

/// Equal for two ops whose regions differ at most in their locations, and in the order of commutative operands.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Contents(Vec<Piece>);

#[derive(PartialEq, Eq, Hash)]
enum Piece {
    Region {
        blocks: usize,
    },
    Block {
        ops: usize,
    },
    Op {
        kind: *const OpKind,
        regions: usize,
    },
    /// The type of a result or an argument.
    Defines(Type),
    Inherent(Option<Attribute>),
    Discardable(Name, Attribute),
    Operand(Operand),
    Successor(Option<usize>),
    EndOfUses,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Operand {
    /// The value that is defined in this place, counting from the top.
    Inside(usize),
    Outside(Value),
}

impl Contents {
    pub(super) fn of(ir: &Ir, root: OpId) -> Self {
        let (mut pieces, mut values, mut blocks) =
            (Vec::new(), HashMap::default(), HashMap::default());
        let mut define = |pieces: &mut Vec<Piece>, defined: &[Value]| {
            for &value in defined {
                values.insert(value, values.len());
                pieces.push(Piece::Defines(value.ty(ir)));
            }
        };
        for op in root.walk(ir) {
            pieces.push(Piece::Op { kind: op.kind(ir), regions: op.regions(ir).len() });
            pieces.extend(op.slots(ir).iter().map(|&slot| Piece::Inherent(slot)));
            let discardable = op.discardable_attrs(ir).iter();
            pieces.extend(discardable.map(|&(name, value)| Piece::Discardable(name, value)));
            define(&mut pieces, op.results(ir));
            for region in op.regions(ir) {
                pieces.push(Piece::Region { blocks: region.blocks(ir).count() });
                for block in region.blocks(ir) {
                    blocks.insert(block, blocks.len());
                    pieces.push(Piece::Block { ops: block.ops(ir).count() });
                    define(&mut pieces, block.arguments(ir));
                }
            }
        }
        // Uses come second, since one may stand above its definition.
        for op in root.walk(ir).skip(1) {
            let operand = |&value| {
                values.get(&value).map_or(Operand::Outside(value), |&at| Operand::Inside(at))
            };
            let mut operands: SmallVec<[Operand; 4]> =
                op.operands(ir).iter().map(operand).collect();
            if op.has_trait::<Commutative>(ir) {
                operands.sort_unstable();
            }
            let successor = |block: &Block| Piece::Successor(blocks.get(block).copied());
            pieces.extend(operands.into_iter().map(Piece::Operand));
            pieces.extend(op.successors(ir).iter().map(successor));
            pieces.push(Piece::EndOfUses);
        }
        Self(pieces)
    }
}
