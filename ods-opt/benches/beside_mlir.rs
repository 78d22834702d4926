//! Times `ods-opt` beside `mlir-opt-22` with each pass, on one thread, and at a tenth of the size.

#[allow(dead_code, reason = "each benchmark uses some")]
mod workloads;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const GROUPS: usize = 3000;
const RUNS: usize = 3;

/// The best wall-clock seconds of the whole run, and how many lines it printed.
fn measure(program: &str, flags: &[&str], input: &Path) -> (f64, usize) {
    let output = input.with_extension("out");
    let run = |_| {
        let start = Instant::now();
        let status = Command::new(program)
            .args([
                "--mlir-disable-threading",
                "--verify-each=false",
                "--mlir-print-assume-verified",
            ])
            .args(flags)
            .arg(input)
            .arg("-o")
            .arg(&output)
            .status();
        assert!(status.is_ok_and(|status| status.success()), "cannot run {program}");
        start.elapsed().as_secs_f64()
    };
    let best = (0..RUNS).map(run).fold(f64::MAX, f64::min);
    (best, std::fs::read_to_string(&output).unwrap().lines().count())
}

fn main() {
    compare(workloads::passes::module, GROUPS, &["--inline", "--canonicalize", "--cse"]);
    let passes = [
        "--sccp",
        "--loop-invariant-code-motion",
        "--control-flow-sink",
        "--cse",
        "--reconcile-unrealized-casts",
        "--convert-scf-to-cf",
    ];
    compare(workloads::passes::control_flow, 2 * GROUPS, &passes);
}

fn compare(workload: fn(usize) -> String, groups: usize, passes: &[&str]) {
    let [tenth, full] = [groups / 10, groups].map(|groups| {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("module{groups}.mlir"));
        std::fs::write(&path, workload(groups)).unwrap();
        path
    });
    let (ours, theirs) = (env!("CARGO_BIN_EXE_ods-opt"), "mlir-opt-22");
    let (our_base, their_base) = (measure(ours, &[], &full), measure(theirs, &[], &full));
    println!(
        "{} lines; without a pass, mlir-opt takes {:.2} s and ods-opt {:.2} s",
        our_base.1, their_base.0, our_base.0
    );
    println!(
        "{:<30}{:>10}{:>10}{:>10}{:>8}  lines left",
        "pass", "mlir-opt", "ods-opt", "speed-up", "growth"
    );
    for &pass in passes {
        let (reference, small, large) = (
            measure(theirs, &[pass], &full),
            measure(ours, &[pass], &tenth),
            measure(ours, &[pass], &full),
        );
        let whole = reference.0 / large.0;
        let growth = large.0 / small.0 / 10.0;
        println!(
            "{pass:<30}{:>9.2}s{:>9.2}s{whole:>9.1}x{growth:>8.2}  {} and {}",
            reference.0, large.0, reference.1, large.1
        );
    }
}
