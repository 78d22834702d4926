//! Any bytes are refused calmly, or give IR that survives being written and read again.
#![no_main]
#![forbid(unsafe_code)]

use ods_runtime::bytecode::{WriteOptions, is_bytecode};
use ods_runtime::{Context, Ir, PrintOptions};

/// The text of what `bytes` hold, and the same as bytecode.
fn read(bytes: &[u8]) -> ods_runtime::Result<(String, Option<Vec<u8>>)> {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true));
    ctx.add_diagnostic_handler(|_, _| true);
    let (mut ir, mut again) = (Ir::new(&ctx), Vec::new());
    let module = ir.read(bytes)?;
    module.write(&ir, PrintOptions::new(), std::io::sink()).unwrap();
    let written = module.write_bytecode(&ir, WriteOptions::new(), &mut again);
    Ok((module.print_with(&ir, PrintOptions::new().generic(true).locations(true)), written.ok().map(|()| again)))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if is_bytecode(bytes) && let Ok((text, Some(again))) = read(bytes) {
        assert_eq!(read(&again).unwrap().0, text);
    }
});
