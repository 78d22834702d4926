//! Declarations that resemble the mistakes in `ui/one_message_each.rs`, and compile without a warning.
#![deny(deprecated)]
#![allow(dead_code)]

use ods_runtime::interfaces::SymbolOpInterface as Named;
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "like", ops(OwnNames, OwnArity, Coerced, Renamed), types(Choice))]
struct Like;

type F32 = F32Attr;
type Variadic<C> = C;

define_ops! {
    op OwnNames("like.own_names") {
        attributes(scale: F32, count: OptionalAttr<I64Attr>);
        format = "$scale (`times` $count^)? attr-dict";
    }

    op Coerced("like.coerced") {
        patterns(edits_anything, edits_ir, ONLY_LOOKS);
        verify = never_fails;
    }

    op Renamed("like.renamed") {
        interfaces(Named, self::Named);
    }
}

#[derive(Op)]
#[op(name = "like.own_arity", format = "`(` $inputs `)` attr-dict")]
struct OwnArity {
    #[operand(Variadic<I64>)]
    inputs: Vec<Value>,
}

impl Named for RenamedHandle {}

fn edits_anything<'c>(_: CoercedHandle, _: &mut impl AsMut<Ir<'c>>) -> bool {
    false
}

fn edits_ir(_: OpId, _: &mut Ir) -> Option<()> {
    None
}

const ONLY_LOOKS: fn(OpId, &Ir) -> bool = |_, _| false;

fn never_fails<E>(_: OpId, _: &Ir) -> std::result::Result<(), E> {
    Ok(())
}

/// An enum that is a type needs no `Clone`.
#[derive(Type, Debug, PartialEq, Eq, Hash)]
#[ty(name = "like.choice", parse = |_| Ok(Choice::Only), print = prints_nothing)]
enum Choice {
    Only,
}

fn prints_nothing(_: &dyn std::fmt::Debug, _: &mut Printer) {}

#[test]
fn own_names_keep_their_meaning_and_optional_attr_is_optional() {
    let mut ctx = Context::new();
    ctx.register::<Like>();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse("like.own_names 1.5 like.own_names 2.5 times 3").unwrap();
    let ops = module.walk(&ir).filter_map(|op| op.cast::<OwnNamesHandle>(&ir));
    assert_eq!(ops.map(|op| op.count(&ir)).collect::<Vec<_>>(), [None, Some(3)]);
}

/// Several interfaces that are not listed draw a warning, and no error.
#[expect(deprecated)]
mod two_unlisted {
    use super::*;

    #[derive(Dialect)]
    #[dialect(name = "two", ops(Both))]
    struct Two;

    define_ops! { op Both("two.both"); }
    impl Named for BothHandle {}
    impl MemoryEffectsOpInterface for BothHandle {}
}
