//! Each stage by itself, on one thread.

#[allow(dead_code, reason = "each benchmark uses some")]
mod workloads;

use divan::Bencher;
use divan::counter::ItemsCount;
use ods_runtime::pass::PassRegistry;
use ods_runtime::{Context, Ir, OpId, PrintOptions};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    divan::main();
}

/// Times `stage` on a freshly parsed module, and counts its ops.
fn measure(bencher: Bencher, stage: impl Fn(&mut Ir, OpId, &str)) {
    let (mut ctx, text) = (Context::new(), workloads::passes::module(200));
    ods_dialects::register_all(ctx.enable_threading(false));
    let parse = || {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(&text).unwrap();
        (ir, module)
    };
    bencher
        .with_inputs(parse)
        .input_counter(|(ir, module)| ItemsCount::new(module.walk(ir).count()))
        .bench_local_refs(|(ir, module)| stage(ir, *module, &text));
}

#[divan::bench]
fn parse(bencher: Bencher) {
    measure(bencher, |ir, _, text| _ = Ir::new(ir.ctx()).parse_unverified(text).unwrap());
}

#[divan::bench]
fn verify(bencher: Bencher) {
    measure(bencher, |ir, module, _| module.verify(ir).unwrap());
}

#[divan::bench(args = [false, true])]
fn print(bencher: Bencher, generic: bool) {
    let options = PrintOptions::new().assume_verified(true).generic(generic);
    measure(bencher, |ir, module, _| module.write(ir, options, &mut std::io::sink()).unwrap());
}

#[divan::bench(args = ["canonicalize", "cse", "inline", "symbol-dce"])]
fn pass(bencher: Bencher, name: &str) {
    let pass = PassRegistry::new().make(name, "").unwrap();
    measure(bencher, |ir, module, _| pass.run(ir, module).unwrap());
}
