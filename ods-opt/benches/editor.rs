//! Times the way from an edit of a file of 10,000 ops to its diagnostics, beside `mlir-lsp-server-22`.

#[path = "../tests/editor/client.rs"]
mod client;
#[allow(dead_code, reason = "each benchmark uses some")]
mod workloads;

use std::process::Command;
use std::time::Instant;

use client::Client;
use ods_runtime::{Context, Ir};

const OPS: usize = 10_000;
const EDITS: usize = 21;

fn main() {
    let mut ctx = Context::new();
    ods_dialects::register_all(&mut ctx);
    let counted = |text: String| {
        let mut ir = Ir::new(&ctx);
        (ir.parse(&text).unwrap().walk(&ir).count(), text)
    };
    let mut modules = (90..).map(workloads::passes::module).map(counted);
    let (ops, text) = modules.find(|(ops, _)| *ops >= OPS).unwrap();
    // The last line is the worst for a server that stops at an error.
    let (before, after) = text.rsplit_once("return").unwrap();
    let broken = format!("{before}retur{after}");

    println!(
        "{ops} ops; milliseconds from an edit to its diagnostics, as median (worst) of {EDITS}"
    );
    println!("{:<22}{:>18}{:>18}", "server", "makes an error", "repairs it");
    let ours = ("ods-opt --lsp", env!("CARGO_BIN_EXE_ods-opt"), &["--lsp"][..]);
    for (name, program, flags) in
        [ours, ("mlir-lsp-server-22", "mlir-lsp-server-22", &["--log=error"])]
    {
        let Ok(mut client) = Client::start(Command::new(program).args(flags)) else {
            println!("{name:<22}is not installed");
            continue;
        };
        assert!(client.open(&text).is_empty());
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..EDITS {
            for (times, (text, errors)) in times.iter_mut().zip([(&broken, 1), (&text, 0)]) {
                let start = Instant::now();
                let diagnostics = client.edit(text);
                times.push(start.elapsed().as_secs_f64() * 1000.0);
                assert_eq!(diagnostics.len(), errors, "{diagnostics:?}");
            }
        }
        let [broken, repaired] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            format!("{:.1} ({:.1})", times[EDITS / 2], times[EDITS - 1])
        });
        println!("{name:<22}{broken:>18}{repaired:>18}");
    }
}
