//! A nested pipeline works on copies, and writes them back over the originals.

use ods_runtime::pass::{self, Canonicalize, Pass, PassManager};
use ods_runtime::prelude::*;

use crate::toy::{self, Scope, edited, find};

const TEXT: &str = "toy.func @f(%a: i64) {
    %1 = constant 1 %2 = add %1, %1 scope { store %2 mark } jump ^next(%a, %2 : i64, i64)
  ^dead: jump ^dead
  ^next(%unused: i64, %b: i64): store %b return }";

fn nested(pass: impl Pass + 'static) -> PassManager {
    PassManager::new().nest(PassManager::on("toy.func").pass(pass))
}

#[test]
fn what_a_pass_leaves_keeps_its_id_and_takes_no_new_space() {
    let ctx = toy::context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(TEXT).unwrap();
    let [store, add] = ["toy.store", "toy.add"].map(|name| find(&ir, module, name));
    let pipeline = nested(Canonicalize::default());
    pipeline.run(&mut ir, module).unwrap();
    assert!(add.is_erased(&ir) && store == find(&ir, module, "toy.store"));

    let ids = |ir: &Ir| {
        let ids_of = |op: OpId| (op, op.parent_block(ir), op.operands(ir).to_vec());
        module.walk(ir).map(ids_of).collect::<Vec<_>>()
    };
    let before = ids(&ir);
    (0..20).for_each(|_| pipeline.run(&mut ir, module).unwrap());
    assert_eq!(ids(&ir), before);
}

/// Moves ops out of one that goes and into one that is new, splits a block, and adds an argument.
fn rearrange(ir: &mut Ir, function: OpId) -> Result {
    let (old, store) = (find(ir, function, "toy.scope"), find(ir, function, "toy.store"));
    let new = Scope::build(&mut Builder::before(ir, store));
    new.body(ir).take_blocks(ir, old.regions(ir)[0]);
    old.erase(ir);
    let block = store.parent_block(ir).unwrap();
    let tail = block.split_before(ir, store);
    let (passed, argument) =
        (block.arguments(ir)[0], tail.add_argument(ir, Type::I64, Location::UNKNOWN));
    toy::Jump::build(&mut Builder::at_end(ir, block), &[passed], tail);
    store.set_operand(ir, 0, argument);
    store.set_attr(ir, "moved", Attribute::UNIT);
    Canonicalize::default().run(ir, function)
}

#[test]
fn the_outcome_is_that_of_running_in_place() {
    let in_place = edited(TEXT, |ir, module| rearrange(ir, find(ir, module, "toy.func")).unwrap());
    let copied = edited(TEXT, |ir, module| {
        nested(pass::from_fn("rearrange", rearrange)).run(ir, module).unwrap();
        for op in module.walk(ir) {
            let is_listed = |value: &Value| value.users(ir).any(|user| user == op);
            assert!(op.operands(ir).iter().all(is_listed));
            assert!(
                op.results(ir)
                    .iter()
                    .flat_map(|value| value.users(ir))
                    .all(|user| !user.is_erased(ir))
            );
        }
    });
    assert_eq!(copied, in_place);
}
