//! The pass `convert-scf-to-cf`.

use ods_dialects::scf::ConvertToCf;
use ods_runtime::pass::Pass;
use ods_runtime::prelude::*;

/// The lowered text of a function with this body, and the number of edits that it took.
fn lower(body: &str) -> Result<(String, usize)> {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true));
    let mut ir = Ir::new(&ctx);
    let module =
        ir.parse(&format!("func.func @f(%p: i1, %n: index, %x: i32) {{\n{body}\nreturn }}"))?;
    let (outcome, edits) = ir.track_changes(|ir| ConvertToCf::default().run(ir, module));
    outcome?;
    module.verify(&ir)?;
    let text = module.print(&ir);
    assert!(!text.contains("scf."), "{text}");
    Ok((text, edits.len()))
}

#[test]
fn the_edits_are_linear_in_a_row_of_loops_and_in_a_nest() {
    let open = |n| format!("scf.for %i{n} = %n to %n step %n {{ scf.if %p {{ ");
    let list = |size, item: &str| vec![item; size].join(", ");
    let shapes: [&dyn Fn(usize) -> String; 3] = [
        &|size| (0..size).map(|n| open(n) + "} }\n").collect(),
        &|size| (0..size).map(open).collect::<String>() + &"} }".repeat(size),
        &|size| {
            let counters: Vec<String> = (0..size).map(|n| format!("%i{n}")).collect();
            format!("scf.forall ({}) in ({}) {{}}", counters.join(", "), list(size, "%n"))
        },
    ];
    for shape in shapes {
        let [few, many] = [20, 200].map(|size| lower(&shape(size)).unwrap().1);
        assert!(few > 0 && many < 11 * few, "{few} edits became {many}");
    }
}
