//! A panic for misusing the IR points at the caller's line.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use ods_runtime::prelude::*;

use crate::toy::{self, AddHandle, ConstantHandle, Mark, Store, StoreHandle, find};

thread_local! {
    static LAST_PANIC: RefCell<Option<(String, u32)>> = const { RefCell::new(None) };
}

#[derive(Dialect)]
#[dialect(name = "even", attrs(Even), ops(Hold))]
struct Evens;

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "even.number", format = "`<` $value `>`", verify = is_even)]
struct Even(u32);

fn is_even(number: &Even, _: &Context) -> Result {
    if number.0.is_multiple_of(2) { Ok(()) } else { Err(Error::message("it is odd")) }
}

define_ops! { op Hold("even.hold") { attributes(number: Even); } }

/// What the misuses work on.
struct Parts {
    module: OpId,
    constant: ConstantHandle,
    used: Value,
    block: Block,
    /// It was erased, as was its result.
    erased: AddHandle,
    lost: Value,
}

/// Runs `misuse`, which must panic on the line of the call.
#[track_caller]
fn blames_caller<T>(misuse: impl FnOnce(&mut Ir, &Parts) -> T) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            LAST_PANIC.set(info.location().map(|at| (at.file().to_owned(), at.line())));
            earlier(info);
        }));
    });
    let mut ctx = Context::new();
    ctx.register::<toy::Toy>();
    ctx.register::<Evens>();
    let ir = &mut Ir::new(&ctx);
    let module = ir.parse("%0 = toy.constant 1 %1 = toy.add %0, %0 toy.store %0").unwrap();
    let constant: ConstantHandle = find(ir, module, "toy.constant").cast(ir).unwrap();
    let erased: AddHandle = find(ir, module, "toy.add").cast(ir).unwrap();
    let (used, lost, block) =
        (constant.result(ir), erased.result(ir), erased.parent_block(ir).unwrap());
    erased.erase(ir);
    let parts = Parts { module, constant, used, block, erased, lost };
    assert!(panic::catch_unwind(AssertUnwindSafe(|| misuse(ir, &parts))).is_err(), "no panic");
    let caller = panic::Location::caller();
    assert_eq!(LAST_PANIC.take(), Some((caller.file().to_owned(), caller.line())));
}

#[test]
fn reading_what_was_erased() {
    blames_caller(|ir, it| it.erased.name(ir).len());
    blames_caller(|ir, it| it.erased.lhs(ir));
    blames_caller(|ir, it| it.erased.read(ir));
    blames_caller(|ir, it| it.erased.attr(ir, "value"));
    blames_caller(|ir, it| it.erased.parent_op(ir));
    blames_caller(|ir, it| it.erased.has_trait::<Pure>(ir));
    blames_caller(|ir, it| it.erased.cast::<StoreHandle>(ir));
    blames_caller(|ir, it| it.erased.walk(ir).count());
    blames_caller(|ir, it| it.erased.print(ir));
    blames_caller(|ir, it| it.erased.verify(ir));
    blames_caller(|ir, it| it.lost.ty(ir));
    blames_caller(|ir, it| it.lost.is_used(ir));
    blames_caller(|ir, it| it.lost.constant(ir));
    blames_caller(|ir, it| ir.types_of(&[it.lost]));
}

#[test]
fn editing_with_what_was_erased() {
    blames_caller(|ir, it| it.erased.set_lhs(ir, it.used));
    blames_caller(|ir, it| it.erased.set_attr(ir, "x", Attribute::UNIT));
    blames_caller(|ir, it| it.used.replace_uses(ir, it.lost));
    blames_caller(|ir, it| it.constant.set_operands(ir, &[it.lost]));
    blames_caller(|ir, it| Store::build(&mut Builder::new(ir), it.lost));
    blames_caller(|ir, it| Builder::before(ir, it.erased).location());
    blames_caller(|ir, it| ir.clone_op(*it.erased, &mut Mapping::new()));
}

#[test]
fn edits_that_would_corrupt_the_ir() {
    blames_caller(|ir, it| it.constant.erase(ir));
    blames_caller(|ir, it| Builder::new(ir).erase(it.constant));
    blames_caller(|ir, it| Builder::new(ir).replace(it.constant, &[]));
    blames_caller(|ir, it| it.constant.set_operand(ir, 0, it.used));
    blames_caller(|ir, it| it.module.move_to(ir, InsertPoint::End(it.block)));
    blames_caller(|ir, it| Mark::build(&mut Builder::before(ir, it.module)));
    blames_caller(|ir, it| InsertPoint::after(ir, it.module));
    blames_caller(|ir, it| it.block.split_before(ir, it.module));
}

#[test]
fn making_or_reading_what_is_not_valid() {
    blames_caller(|ir, it| it.constant.remove_attr(ir, "value").map(|_| it.constant.value(ir)));
    blames_caller(|ir, _| Hold::build(&mut Builder::new(ir), &Even(1)));
    blames_caller(|_, _| Mark::build(&mut Builder::new(&mut Ir::new(&Context::new()))));
    blames_caller(|ir, _| Attribute::integer(ir.ctx(), Type::F32, 1));
}
