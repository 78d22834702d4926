//! A debug build reports the folds and patterns that break their contracts.
#![cfg(debug_assertions)]

use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Patterns, Rewriter};

use crate::toy::{self, Mark, MarkHandle};

#[derive(Dialect)]
#[dialect(name = "faulty", ops(Forward, Doubled, Number), interfaces(MaterializeConstant))]
struct Faulty;

define_ops! {
    class Unary { operands(input: AnyType); results(output: AnyType); }
    op Forward("faulty.forward"): Unary { fold = |op, ir| Some(op.input(ir)); }
    op Doubled("faulty.doubled"): Unary { fold = |op, ir| Some([op.input(ir); 2]); }
    op Number("faulty.number"): Unary { fold = |op, ir| op.attr(ir, "value"); }
}

impl MaterializeConstant for Faulty {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        toy::Toy.materialize_constant(builder, value, ty)
    }
}

fn rewrite(body: &str, patterns: &Patterns) -> bool {
    let mut ctx = toy::context();
    ctx.register::<Faulty>();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&format!("toy.func @f(%a: i64) {{ {body} return }}")).unwrap();
    Rewriter::new(patterns).run(&mut ir, module).changed
}

#[test]
#[should_panic = "the fold of 'faulty.forward' gave a value of the type 'i64' for result #0, which has the type 'i8'"]
fn a_value_of_the_wrong_type() {
    rewrite(r#"%0 = "faulty.forward"(%a) : (i64) -> i8"#, &Patterns::new());
}

#[test]
#[should_panic = "gave a value of the type 'i64'"]
fn a_constant_that_is_built_with_the_wrong_type() {
    rewrite(r#"%0 = "faulty.number"(%a) {value = 1} : (i64) -> i8"#, &Patterns::new());
}

#[test]
#[should_panic = "gave a value of the type 'f64'"]
fn a_constant_that_is_refused_for_its_type() {
    rewrite(r#"%0 = "faulty.number"(%a) {value = 1.0} : (i64) -> i64"#, &Patterns::new());
}

#[test]
#[should_panic = "gave 2 values for 1 results"]
fn too_many_values() {
    rewrite(r#"%0 = "faulty.doubled"(%a) : (i64) -> i64"#, &Patterns::new());
}

#[test]
#[should_panic = "the pattern 'sly' changed the IR at 'toy.mark', but said that it did not apply"]
fn an_edit_that_is_denied() {
    let sly = |op: MarkHandle, builder: &mut Builder| {
        op.set_attr(builder, "seen", Attribute::UNIT);
        false
    };
    rewrite("mark", &Patterns::new().with("sly", sly));
}

#[test]
fn what_is_built_and_erased_again_is_no_edit() {
    let tidy = |_: MarkHandle, builder: &mut Builder| {
        let trial = Mark::build(builder);
        builder.erase(trial);
        false
    };
    assert!(!rewrite("mark", &Patterns::new().with("tidy", tidy)));
}
