//! Times reading, verifying and printing beside `mlir-opt-22`, and checks that the outputs are equal.
//!
//! It needs GNU `time`. Arguments pick the inputs whose names have them. With `xdsl-opt` on the path, that is timed too.

#[allow(dead_code, reason = "each benchmark uses some")]
mod workloads;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use workloads::text;

const OURS: &str = env!("CARGO_BIN_EXE_ods-opt");
const THEIRS: &str = "mlir-opt-22";
const ONE_THREAD: &str = "--mlir-disable-threading";
const FASTEST: [&str; 3] = [ONE_THREAD, "--verify-each=false", "--mlir-print-assume-verified"];
const RUNS: usize = 5;

/// The seconds by the clock and the peak MiB of one run, which writes `output`; `None` if it fails.
fn run(program: &str, flags: &[&str], input: &Path, output: &Path) -> Option<(f64, f64)> {
    let mut command = Command::new("time");
    command.args(["-f", "%M", program]).args(flags).arg(input).arg("-o").arg(output);
    let (start, done) =
        (Instant::now(), command.output().ok().filter(|done| done.status.success())?);
    let seconds = start.elapsed().as_secs_f64();
    let kibibytes: f64 = String::from_utf8_lossy(&done.stderr).lines().last()?.parse().ok()?;
    Some((seconds, kibibytes / 1024.0))
}

/// Prints one row of the table. The programs take turns, and each figure is the best of its runs.
fn compare(name: &str, input: &str, flags: &[&str], folder: &Path) {
    let [source, theirs, ours] = ["input", "theirs", "ours"].map(|file| folder.join(file));
    std::fs::write(&source, input).unwrap();
    // The input is in the form of the output.
    if !flags.is_empty() {
        run(OURS, flags, &source, &source).unwrap();
    }
    let contenders =
        [(THEIRS, &FASTEST[..], &theirs), (OURS, &[ONE_THREAD], &ours), (OURS, &[], &ours)];
    let mut best = [(f64::MAX, 0.0); 3];
    for _ in 0..RUNS {
        for (best, (program, own, output)) in best.iter_mut().zip(contenders) {
            let cost = run(program, &[own, flags].concat(), &source, output).expect(program);
            *best = if cost.0 < best.0 { cost } else { *best };
        }
    }
    let text = |file: &Path| match flags {
        ["--emit-bytecode"] => Command::new(THEIRS).arg(file).output().unwrap().stdout,
        _ => std::fs::read(file).unwrap(),
    };
    let wanted = text(&theirs);
    assert!(!wanted.is_empty() && wanted == text(&ours), "the outputs for {name} differ");
    let ([mlir, one, all], megabytes) = (best, source.metadata().unwrap().len() as f64 / 1e6);
    let (speed, memory, gain) = (mlir.0 / one.0, one.1 / mlir.1, one.0 / all.0);
    println!(
        "| {name} | {megabytes:.0} | {:.2} | {:.2} | {speed:.1} | {memory:.2} | {gain:.1} |",
        mlir.0, one.0
    );
}

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (small, output) = (folder.join("small.mlir"), folder.join("small.out"));
    let is_read_by_both = |module: &str| {
        std::fs::write(&small, module).unwrap();
        let print = |program| Command::new(program).arg(&small).output().unwrap().stdout;
        print(THEIRS) == print(OURS)
    };
    let functions = || Some(text::functions(10_000, 40, false));
    let inputs: [(&str, &dyn Fn() -> _, &[&str]); _] = [
        ("Many small functions", &functions, &[]),
        ("The same in generic form", &functions, &["--mlir-print-op-generic"]),
        ("The same as bytecode", &functions, &["--emit-bytecode"]),
        ("The same with no two ops alike", &|| Some(text::functions(10_000, 40, true)), &[]),
        ("One huge block", &|| Some(text::functions(1, 400_000, false)), &[]),
        ("Lists of floats", &|| Some(text::constants(10)), &[]),
        ("Weights in hexadecimal", &|| Some(text::weights(10)), &[]),
        ("Our tests of all dialects, repeated", &|| Some(text::tests(10, is_read_by_both)), &[]),
        ("Rust in the llvm dialect, repeated", &|| text::compiled(10, folder), &[]),
    ];
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    println!("| Input | MB | `mlir-opt` | `ods-opt` | Speed-up | Memory | All cores |");
    for (name, make, flags) in inputs {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            compare(name, &make().expect("rustc and mlir-translate-22 are needed"), flags, folder);
        }
    }

    std::fs::write(&small, text::functions(1000, 40, false)).unwrap();
    for (program, flags) in [(OURS, &[ONE_THREAD][..]), (THEIRS, &FASTEST), ("xdsl-opt", &[])] {
        if let Some((seconds, memory)) = run(program, flags, &small, &output) {
            println!("A tenth of the first input, {program}: {seconds:.2} s, {memory:.0} MiB");
        }
    }
    let start_up = |_| {
        let start = Instant::now();
        assert!(Command::new(OURS).output().unwrap().status.success());
        start.elapsed()
    };
    let mut times = Vec::from_iter((0..101).map(start_up));
    times.sort();
    println!("An empty input: {:.1?}, the median of {}", times[times.len() / 2], times.len());
}
