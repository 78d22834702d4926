//! What the IR keeps up to date, against plain models, after random edits.

use ods_runtime::Dominators;
use ods_runtime::prelude::*;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::{Just, Strategy, any};
use proptest::sample::Index as Pick;
use proptest::{prop_assert, prop_assert_eq, prop_oneof, proptest};

use crate::seeded;
use crate::toy::{self, Mark};

/// Takes an op of the block, or a new one, and puts it somewhere.
#[derive(Clone, Debug)]
struct Move {
    existing: Option<Pick>,
    to: Target,
}

#[derive(Clone, Debug)]
enum Target {
    Erased,
    At(usize),
    Anywhere(Pick),
}

fn moves() -> impl Strategy<Value = Move> {
    // Crowding a few places uses up the room between order numbers.
    let targets = prop_oneof![
        1 => Just(Target::Erased),
        3 => Just(Target::At(0)),
        3 => Just(Target::At(7)),
        3 => any::<Pick>().prop_map(Target::Anywhere),
    ];
    (weighted(0.25, any::<Pick>()), targets).prop_map(|(existing, to)| Move { existing, to })
}

/// How many values the ops choose their operands from.
const VALUES: usize = 5;

/// A change to the uses of values, which are named by their number.
#[derive(Clone, Debug)]
enum Edit {
    Append { operands: Vec<usize> },
    Erase { op: Pick },
    SetOperands { op: Pick, operands: Vec<usize> },
    SetFirstOperand { op: Pick, value: usize },
    ReplaceUses { old: usize, new: usize },
}

fn edits() -> impl Strategy<Value = Edit> {
    let (op, operands) = (any::<Pick>, || vec(0..VALUES, 1..=3));
    prop_oneof![
        2 => operands().prop_map(|operands| Edit::Append { operands }),
        1 => op().prop_map(|op| Edit::Erase { op }),
        1 => (op(), operands()).prop_map(|(op, operands)| Edit::SetOperands { op, operands }),
        1 => (op(), 0..VALUES).prop_map(|(op, value)| Edit::SetFirstOperand { op, value }),
        1 => (0..VALUES, 0..VALUES).prop_map(|(old, new)| Edit::ReplaceUses { old, new }),
    ]
}

fn apply(edit: Edit, ir: &mut Ir, block: Block, values: &[Value]) {
    let ops: Vec<OpId> = block.ops(ir).collect();
    let named = |numbers: Vec<usize>| numbers.into_iter().map(|n| values[n]).collect::<Vec<_>>();
    match edit {
        Edit::Append { operands } => {
            _ = toy::Return::build(&mut Builder::at_end(ir, block), &named(operands))
        }
        Edit::ReplaceUses { old, new } => values[old].replace_uses(ir, values[new]),
        _ if ops.is_empty() => {}
        Edit::Erase { op } => op.get(&ops).erase(ir),
        Edit::SetOperands { op, operands } => op.get(&ops).set_operands(ir, &named(operands)),
        Edit::SetFirstOperand { op, value } => op.get(&ops).set_operand(ir, 0, values[value]),
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn order_follows_any_insertions_moves_and_erasures(moves in vec(moves(), 6000)) {
        let ctx = toy::context();
        let mut ir = Ir::new(&ctx);
        let (block, mut model) = (Block::new(&mut ir), Vec::<OpId>::new());
        for Move { existing, to } in moves {
            let op = match existing {
                Some(pick) if !model.is_empty() => model.remove(pick.index(model.len())),
                _ => *Mark::build(&mut Builder::new(&mut ir)),
            };
            let index = match to {
                Target::Erased => {
                    op.erase(&mut ir);
                    continue;
                }
                Target::At(index) => index.min(model.len()),
                Target::Anywhere(pick) => pick.index(model.len() + 1),
            };
            op.move_to(&mut ir, model.get(index).map_or(InsertPoint::End(block), |next| InsertPoint::Before(*next)));
            model.insert(index, op);
        }
        prop_assert!(block.ops(&ir).eq(model.iter().copied()));
        for pair in model.windows(2) {
            prop_assert!(pair[0].is_before(&ir, pair[1]) && !pair[1].is_before(&ir, pair[0]));
        }
    }

    #[test]
    fn use_lists_follow_any_edits(edits in vec(edits(), 2000)) {
        let ctx = toy::context();
        let mut ir = Ir::new(&ctx);
        let block = Block::new(&mut ir);
        let values = [(); VALUES].map(|()| block.add_argument(&mut ir, Type::I64, Location::UNKNOWN));
        for edit in edits {
            apply(edit, &mut ir, block, &values);
        }
        for value in values {
            let mut listed: Vec<_> = value.uses(&ir).map(|place| (place.op, place.index)).collect();
            listed.sort();
            let mut found = Vec::new();
            for op in block.ops(&ir) {
                let operands = op.operands(&ir).iter().enumerate();
                found.extend(operands.filter(|(_, operand)| **operand == value).map(|(index, _)| (op, index)));
            }
            prop_assert_eq!(listed, found);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// `graph` has the successors of each of nine blocks. None leads back to the entry.
    #[test]
    fn dominators_agree_with_their_definition(graph in vec(vec(1..9usize, 0..4), 9)) {
        let ctx = toy::context();
        let mut ir = Ir::new(&ctx);
        let region = Region::new(&mut ir);
        let blocks: Vec<Block> = graph.iter().map(|_| region.add_block(&mut ir, &[])).collect();
        for (block, successors) in blocks.iter().zip(&graph) {
            let mut branch = OpState::new(ctx.op_kind("x.branch"), Location::UNKNOWN);
            successors.iter().for_each(|&successor| _ = branch.add_successor(blocks[successor]));
            Builder::at_end(&mut ir, *block).create(branch);
        }
        let tree = Dominators::new(&ir, region);
        for avoided in &blocks {
            let (mut reached, mut pending) = (Vec::new(), vec![blocks[0]]);
            while let Some(block) = pending.pop() {
                if block != *avoided && !reached.contains(&block) {
                    reached.push(block);
                    pending.extend(block.successors(&ir));
                }
            }
            for block in &blocks {
                prop_assert_eq!(tree.dominates(*avoided, *block), !reached.contains(block));
            }
        }
    }
}
