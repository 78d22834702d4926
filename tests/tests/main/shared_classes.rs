//! A class serves the macros of other modules and crates.
#![deny(warnings)]

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "c", ops(Sub, Flip, Pick, Wrapped, Tagged, Near, Far, Twin, Listed))]
struct Shared;

mod base {
    use ods_runtime::prelude::*;

    define_ops! {
        #[derive(Debug)]
        class Arithmetic: Pure + SameOperandsAndResultType;
        #[derive(PartialEq)]
        pub class Binary<T>: Arithmetic {
            operands(lhs: T, rhs: T);
            results(result: T);
            format = "$lhs `,` $rhs attr-dict `:` type($result)";
        }
        pub(crate) class Unary<T>: Arithmetic {
            operands(input: T);
            results(result: T);
            format = "$input attr-dict `:` type($result)";
        }
        pub(super) class Marked<Base>: Base { attributes(mark: UnitAttr); }

        class Indexed { operands(at: Index); }
        /// The parameter has the name of a constraint in the base.
        pub class Element<Index>: Indexed { results(element: Index); }

        pub class List {
            operands(values: Variadic<Index>);
            attributes(numbers: DenseI64ArrayAttr);
            format = "custom<DynamicIndexList>($values, $numbers) attr-dict";
            verify = |op, ir| {
                macro_rules! sum { ($($term:expr),*) => { 0 $(+ $term)* }; }
                let dynamic = op.numbers(ir).iter().filter(|size| **size == ods_runtime::DYNAMIC).count();
                ensure!(sum!(dynamic, 1) == op.values(ir).len() + 1, op, ir, "needs a value for each dynamic size");
                Ok(())
            };
        }
    }
}

mod other {
    ods_runtime::define_ops! {
        use super::base::Unary;

        pub class Binary: Unary<I1> { attributes(tag: I64Attr = 7); }
    }
}

define_ops! {
    use base::{Binary, Element, List, Marked, Unary as OneInput};
    use crate::shared_classes::other::Binary as Tagging;
    use ::ods_tests_strict::classes::{Counted, InItsOwnTests, InTheLibrary, Narrowing};

    // Neither takes the place of what the imported classes mean by these names.
    class Pure { operands(extra: I1); }
    class Arithmetic: Pure;
    class Local: Arithmetic;

    op Sub("c.sub"): Binary<AnyFloat>;
    op Flip("c.flip"): OneInput<I32> { format = "`bits` $input attr-dict `:` type($result)"; }
    op Pick("c.pick"): Element<F32>;
    op Wrapped("c.wrapped"): Marked<Local>;
    op Tagged("c.tagged"): Tagging;
    op Near("c.near"): Narrowing<I64>;
    op Far("c.far"): Counted;
    op Twin("c.twin"): InTheLibrary;
    op Twin("c.twin"): InItsOwnTests { operands(input: NoSuchConstraint); }
    op Listed("c.listed"): List;
}

/// The text of an op after one that makes values, or why it is refused.
fn reread(op: &str) -> Result<String, String> {
    let text = format!(
        "%f, %i, %b, %n, %s, %l = \"x.values\"() : () -> (f32, i32, i1, index, i8, i64)\n{op}"
    );
    let mut ctx = Context::new();
    ctx.register::<Shared>();
    ctx.allow_unregistered_dialects(true);
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&text).map_err(|error| error.to_string())?;
    Ok(module.print(&ir).lines().nth(2).unwrap().trim().to_owned())
}

#[test]
fn ops_have_what_their_classes_declare() {
    for (op, printed) in [
        ("c.sub %f, %f : f32", "%1 = c.sub %0#0, %0#0 : f32"),
        ("c.flip bits %i : i32", "%1 = c.flip bits %0#1 : i32"),
        ("c.tagged %b {tag = 7} : i1", "%1 = c.tagged %0#2 : i1"),
        ("c.near %l : i64", "%1 = c.near %0#5 : i64"),
        ("c.far %s {count = 2} : i8", "%1 = c.far %0#4 {count = 2 : i64} : i8"),
        ("c.listed [%n, 4]", "c.listed [%0#3, 4]"),
        ("\"c.pick\"(%n) : (index) -> f32", "%1 = \"c.pick\"(%0#3) : (index) -> f32"),
        ("\"c.wrapped\"(%b) {mark} : (i1) -> ()", "\"c.wrapped\"(%0#2) <{mark}> : (i1) -> ()"),
    ] {
        assert_eq!(reread(op).as_deref(), Ok(printed));
    }
    ods_runtime::testing::round_trip::<Shared>();
}

#[test]
fn their_constraints_and_hooks_hold() {
    for (op, error) in [
        ("c.sub %i, %i : i32", "must be a float"),
        ("c.far %i : i32", "operand 'input' must be"),
        ("c.near %l {wrong} : i64", "is wrong"),
        ("\"c.listed\"(%n) {numbers = array<i64: 1>} : (index) -> ()", "needs a value"),
    ] {
        let found = reread(op).unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}

#[test]
fn structs_take_the_attributes_of_classes() {
    fn derives<T: std::fmt::Debug + PartialEq>() {}
    derives::<Sub>();
}

#[test]
fn a_class_can_be_shared_within_a_function() {
    define_ops! { pub class Inner { attributes(count: I64Attr); } }
    define_ops! {
        use Inner as Base;
        op Nested("c.nested"): Base;
    }
    #[derive(Dialect)]
    #[dialect(name = "c", ops(Nested))]
    struct Local;
    assert_eq!(Nested { count: 2 }.count, 2);
    ods_runtime::testing::round_trip_strict::<Local>();
}

/// Release 0.1.0 took `pub class` and ignored the `pub`, so sharing a class may draw no complaint.
pub mod unshared {
    pub use self::twice::*;

    pub mod twice {
        use ods_runtime::prelude::*;

        pub struct Same;
        define_ops! { pub class Same; pub class Op; pub class Debug; pub class Pure; }
        define_ops! { pub class Same { operands(input: I1); } pub(in nowhere) class Lost; }
        define_ops! { pub class Circle: Circle; pub class Slips { operands($x, $(y)); } }

        macro_rules! stamped {
            () => {
                define_ops! { pub class Stamp; }
            };
        }
        stamped!();
        stamped!();

        #[derive(Op, Debug)]
        #[op(name = "c.derived", traits(Pure))]
        pub struct Derived {}

        #[derive(Dialect)]
        #[dialect(name = "c", ops(Derived))]
        pub struct Unshared;
    }

    const _: self::twice::Same = Same;
}
