//! Any bytes are refused calmly, or read back from what is printed for them.
#![no_main]
#![forbid(unsafe_code)]

use ods_runtime::{Context, Ir, Source};

/// Where MLIR's own text normalises or misprints, and ours must match it.
const CHANGED_BY_MLIR: [&str; 2] = ["scf.forall", "complex<i1>"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true));
    ctx.add_diagnostic_handler(|_, _| true);
    let mut ir = Ir::new(&ctx);
    if let Ok(module) = ir.parse(Source::new("fuzz", bytes))
        && let Err(failure) = ods_runtime::testing::reads_back(&mut ir, module)
    {
        let is_readable = !failure.read.starts_with("<printed>");
        assert!(
            is_readable && CHANGED_BY_MLIR.iter().any(|word| failure.generic.contains(word)),
            "{failure}"
        );
    }
});
