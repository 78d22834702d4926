//! Tests of the dialects through their text.

mod affine;
mod analyses;
mod bufferization;
mod control_flow_patterns;
mod dlti;
mod float_folds;
mod folds;
mod growth;
mod inlining;
mod int_ranges;
mod interpreter;
mod linalg;
mod literals;
mod llvm;
mod random_programs;
mod scf_to_cf;
mod text;
mod unregistered;
mod validity;
mod vector;

use ods_runtime::pass::PassRegistry;
use ods_runtime::prelude::*;

/// The text of a function with these arguments and this body, after `passes`, without the lines around the body.
fn body(arguments: &str, body: &str, passes: &str) -> Result<String> {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&format!(
        "func.func private @g(i32)\nfunc.func @f({arguments}) {{\n{body}\nreturn\n}}"
    ))?;
    PassRegistry::new().pipeline(&format!("builtin.module({passes})"))?.run(&mut ir, module)?;
    let text = module.print(&ir);
    let lines: Vec<&str> =
        text.lines().map(|line| line.strip_prefix("    ").unwrap_or(line)).collect();
    Ok(lines[3..lines.len() - 3].join("\n"))
}

fn context() -> Context {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true));
    ctx
}

/// The op that has the discardable attribute `name`.
#[track_caller]
fn marked(ir: &Ir, module: OpId, name: &str) -> OpId {
    module.walk(ir).find(|op| op.attr(ir, name).is_some()).unwrap()
}

/// The text of `module` after `passes`. It is checked to read back, with its locations too.
#[track_caller]
fn after(passes: &str, module: &str) -> String {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(module).unwrap();
    let pipeline = PassRegistry::new().pipeline(&format!("builtin.module({passes})")).unwrap();
    pipeline.run(&mut ir, module).unwrap();
    let located = module.print_with(&ir, PrintOptions::new().locations(true));
    ir.parse(located.as_str()).unwrap();
    module.print(&ir)
}
