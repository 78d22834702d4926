//! Editing the IR.

use ods_runtime::Visibility;
use ods_runtime::prelude::*;

use crate::toy::{self, Mark, edited, find};

#[test]
#[should_panic(expected = "was erased")]
fn an_erased_id_never_names_another_op() {
    edited("toy.scope { mark }", |ir, module| {
        let mark = find(ir, module, "toy.mark");
        find(ir, module, "toy.scope").erase(ir);
        Mark::build(&mut Builder::new(ir));
        mark.name(ir);
    });
}

#[test]
#[should_panic(expected = "'toy.store' still uses its result")]
fn a_used_op_cannot_be_erased() {
    edited("%0 = toy.load toy.store %0", |ir, module| find(ir, module, "toy.load").erase(ir));
}

#[test]
fn walks_go_in_both_orders_and_can_skip() {
    edited(
        r#""x.a"() ({ "x.b"() ({}, { "x.c"() : () -> () }) : () -> () ^next: "x.d"() : () -> () }, { "x.e"()
            : () -> () }) : () -> ()"#,
        |ir, module| {
            let root = find(ir, module, "x.a");
            let letters = |ops: &mut dyn Iterator<Item = OpId>| {
                ops.map(|op| &op.name(ir)[2..]).collect::<String>()
            };
            assert_eq!(letters(&mut root.walk(ir)), "abcde");
            assert_eq!(letters(&mut root.walk_post_order(ir)), "cbdea");
            let mut walk = root.walk(ir);
            walk.nth(1);
            walk.skip_regions();
            assert_eq!(letters(&mut walk), "de");
        },
    );
}

#[test]
fn a_clone_has_its_own_values_and_blocks_and_a_table_renames_it() {
    let body =
        "(%arg0: i64) { jump ^bb2 ^bb1: store %0 return ^bb2: %0 = add %arg0, %arg0 jump ^bb1 }";
    let text = edited(&format!("toy.func @f{body}"), |ir, module| {
        let (original, mut symbols) = (find(ir, module, "toy.func"), SymbolTables::new());
        let copy = ir.clone_op(original, &mut Mapping::new());
        copy.set_symbol_visibility(ir, Visibility::Private);
        let name = symbols.insert(ir, module, copy);
        original.erase(ir);
        assert_eq!(symbols.resolve(ir, module, Attribute::symbol(ir.ctx(), name)), Some(copy));
    });
    assert_eq!(text, format!("toy.func private @f_0{body}"));
}

#[test]
fn very_deep_ir_needs_no_stack() {
    let ctx = toy::context();
    let mut ir = Ir::new(&ctx);
    let root = toy::Scope::build(&mut Builder::new(&mut ir));
    (0..100_000).fold(root, |outer, _| {
        let block = outer.body(&ir).add_block(&mut ir, &[]);
        toy::Scope::build(&mut Builder::at_end(&mut ir, block))
    });
    let copy = ir.clone_op(*root, &mut Mapping::new());
    root.erase(&mut ir);
    assert_eq!(copy.walk_post_order(&ir).count(), 100_001);
    copy.verify(&ir).unwrap();
}

#[test]
fn dialects_load_on_demand_and_a_context_serves_many_threads() {
    #[derive(Dialect)]
    #[dialect(name = "user", depends(toy::Toy))]
    struct User;

    let mut ctx = Context::new();
    ctx.register::<User>();
    let loaded =
        |ctx: &Context| ctx.loaded_dialects().map(|dialect| dialect.name()).collect::<Vec<_>>();
    assert!(loaded(&ctx).is_empty());
    ctx.load_dialect("user");
    assert_eq!(loaded(&ctx), ["user", "toy"]);

    let read = || {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse("toy.mark {a = tuple<i7, f32>}").unwrap();
        find(&ir, module, "toy.mark").attr(&ir, "a")
    };
    let found = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(read)).map(|thread| thread.join().unwrap())
    });
    assert_eq!(found, [read(); 4]);
}

#[test]
#[should_panic(expected = "cannot move 'toy.func' into itself")]
fn an_op_cannot_be_moved_into_itself() {
    edited("toy.func @f() { scope { scope { mark } } return }", |ir, module| {
        find(ir, module, "toy.func").move_to(ir, InsertPoint::Before(find(ir, module, "toy.mark")));
    });
}

#[test]
#[should_panic(expected = "into itself")]
fn a_block_cannot_be_moved_into_itself() {
    edited("toy.func @f() { scope { scope { mark } } return }", |ir, module| {
        let entry = find(ir, module, "toy.return").parent_block(ir).unwrap();
        entry.move_to(ir, find(ir, module, "toy.mark").parent_region(ir).unwrap(), None);
    });
}

#[test]
fn builders_keep_the_order_in_which_ops_are_made() {
    let text = edited("toy.scope { mark }", |ir, module| {
        let mark = find(ir, module, "toy.mark");
        let block = mark.parent_block(ir).unwrap();
        let two = |b: &mut Builder, first| [first, first + 1].map(|n| toy::Constant::build(b, n));
        two(&mut Builder::after(ir, mark), 5);
        let [three, _] = two(&mut Builder::before(ir, mark), 3);
        two(&mut Builder::at_start(ir, block), 1);
        two(&mut Builder::at_end(ir, block), 7);
        Builder::after(ir, three).clone_op(three, &mut Mapping::new());
    });
    let made: Vec<_> = text.split(' ').filter(|word| *word == "mark" || word.len() == 1).collect();
    assert_eq!(made.concat().replace('=', ""), "{12334mark5678}");
}

#[test]
fn the_arguments_of_an_edit_may_read_the_builder_that_it_takes() {
    let text = edited("%0 = toy.load %1 = toy.load toy.store %0", |ir, module| {
        let (load, store) = (find(ir, module, "toy.load"), find(ir, module, "toy.store"));
        let b = &mut Builder::before(ir, store);
        store.set_operand(b, 0, load.results(b)[0]);
        store.set_attr(b, "note", Attribute::string(b.ctx(), "moved"));
        load.move_to(b, InsertPoint::Before(load.previous(b).unwrap()));
    });
    assert_eq!(text, r#"%0 = toy.load %1 = toy.load toy.store %0 {note = "moved"}"#);
}
