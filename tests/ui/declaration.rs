//! The mistakes under "The declaration around the format" in docs/errors.md.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Declaration, UnknownOption, RepeatedOption, ConflictingOptions, DuplicateName))]
#[dialect(ops(ListNotLast, BadTrait, CustomNotRust))]
#[dialect(name = "demo")]
struct Demo;

define_ops! {
    op Declaration("demo.declaration") {
        format("attr-dict");
    }
    op UnknownOption("demo.unknown_option") {
        fromat = "attr-dict";
    }
    op RepeatedOption("demo.repeated_option") {
        format = "`go` attr-dict";
        format = "attr-dict";
    }
    op ConflictingOptions("demo.conflicting_options") {
        operands(#[non_empty] a: I32);
    }
    op DuplicateName("demo.duplicate_name") {
        operands(value: I32);
        results(value: I32);
    }
    op ListNotLast("demo.list_not_last") {
        regions(cases: Variadic<AnyRegion>, otherwise);
    }
    op BadTrait("demo.bad_trait") {
        operands(a: AnyType, b: AnyType);
        traits(AllTypesMatch(a, c));
    }
    op CustomNotRust("demo.custom_not_rust") {
        operands(values: Variadic<I32>);
        format = "custom<my-list>($values) attr-dict";
    }
}

#[derive(Op)]
#[op(name = "stop")]
struct Stop;

#[derive(Op)]
#[op(name = "demo.show")]
struct Show {
    input: Value,
}

#[derive(Op)]
#[op(name = "demo.scope")]
struct Scope {
    #[region]
    body: Option<Region>,
}

define_ops! {
    class Unary<T> { operands(input: T); }
    op Negate("demo.negate"): Unary;
}

#[derive(Dialect)]
#[dialect(name = "other", ops(Wait))]
struct Timer;
define_ops! { op Wait("timer.wait"); }

#[derive(Dialect)]
#[dialect(name = "clock", ops(Tick))]
struct Clock;
define_ops! { op Tick("clock.tick"); op Tock("clock.tock"); }

#[derive(Dialect)]
#[dialect(name = "units")]
struct Units;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "units.metre")]
struct Metre;

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "units.exact")]
struct Exact;

#[derive(Op)]
#[op(name = "units.convert")]
struct Convert;

#[derive(Dialect)]
#[dialect(name = "habit", ops(Call, Infer, Late))]
struct Habit;

define_ops! {
    op Call("habit.call"): Pure + CallOpInterface;
    op Infer("habit.infer") { traits(InferTypeOpInterface); }
}

define_ops! {
    #[cfg(all())]
    class Twin;
    #[cfg(any())]
    class Twin;
    op Late("habit.late"): Twin;
    #![derive(Debug)]
}

#[derive(Dialect)]
#[dialect(name = "calls")]
struct Calls;
impl Inliner for Calls {}

#[derive(Dialect)]
#[dialect(name = "value", ops(WrongConstraint, IncompleteOp))]
struct Values;

define_ops! {
    op WrongConstraint("value.wrong_constraint") {
        attributes(count: I64);
    }
    op IncompleteOp("value.incomplete_op") {
        traits(ConstantLike);
        results(truth: I1);
    }
}

#[derive(Dialect)]
#[dialect(name = "two", ops(TwoUnlisted))]
struct Two;

define_ops! {
    op TwoUnlisted("two.unlisted");
}
impl SymbolOpInterface for TwoUnlistedHandle {}
impl MemoryEffectsOpInterface for TwoUnlistedHandle {}

mod several_ops_of_wrong_names {
    use super::*;
    #[allow(non_camel_case_types, dead_code)]
    struct u8;
    #[derive(Dialect)]
    #[dialect(name = "t", ops(Foreign, AlsoForeign, First, Second, Third))]
    struct Misnamed;
    define_ops! { op Foreign("u.a"); op AlsoForeign("u.b"); op First("t.c"); }
    define_ops! { op Second("t.c"); }
    define_ops! { op Third("t.c"); }
}

fn main() {}
