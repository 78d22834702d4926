//! The steps of the tutorial, through its program.

use std::process::Command;

const CHAPTER: &str = include_str!("../../../docs/tutorial.md");

/// The standard output, or else the errors.
fn fix_opt(file: &str, flags: &[&str]) -> Result<String, String> {
    let done = Command::new(env!("CARGO_BIN_EXE_fix-opt")).arg(file).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if done.status.success() { Ok(text(done.stdout)) } else { Err(text(done.stderr)) }
}

#[test]
fn every_op_reads_back() {
    ods_runtime::testing::round_trip_strict::<tutorial::Fix>();
}

#[test]
fn the_chapter_shows_what_each_step_prints() {
    for flags in [&["--inline"][..], &["--inline", "--lower-fix", "--canonicalize"]] {
        let printed = fix_opt("sample.mlir", flags).unwrap();
        assert!(CHAPTER.contains(printed.trim_end()), "{printed}");
    }
    let error = fix_opt("sample.mlir", &["--lower-fix"]).unwrap_err();
    assert!(CHAPTER.contains(&error), "{error}");
}

#[test]
fn the_chapter_shows_a_range_before_and_after_it_is_split() {
    let printed = fix_opt("range.mlir", &["--lower-fix", "--symbol-dce"]).unwrap();
    assert!(CHAPTER.contains(include_str!("../range.mlir")));
    assert!(CHAPTER.contains(printed.trim_end()), "{printed}");
}

#[test]
fn the_chapter_shows_generic_passes_at_work_on_the_loop() {
    let printed = fix_opt("repeat.mlir", &["--sccp", "--loop-invariant-code-motion"]).unwrap();
    assert!(CHAPTER.contains(include_str!("../repeat.mlir")));
    assert!(CHAPTER.contains(printed.trim_end()), "{printed}");
}

#[test]
fn the_loop_is_lowered_with_its_body() {
    let printed = fix_opt("repeat.mlir", &["--lower-fix"]).unwrap();
    let header = "scf.for %arg2 = %c0_i64 to %c10_i64 step %c1_i64 iter_args(%arg3 = %arg0, %arg4 = %c256_i64)";
    assert!(printed.contains(header) && !printed.contains("fix."), "{printed}");
}

#[test]
fn the_last_step_leaves_only_llvm() {
    let flags = ["--inline", "--lower-fix", "--convert-scf-to-cf", "--to-llvm"];
    for (file, op) in [("sample.mlir", "llvm.call @printF64"), ("repeat.mlir", "llvm.cond_br")] {
        let printed = fix_opt(file, &flags).unwrap();
        assert!(
            printed.contains(op) && !printed.contains("arith.") && !printed.contains("func.func"),
            "{printed}"
        );
    }
    assert!(fix_opt("range.mlir", &flags).unwrap_err().contains("has several results"));
}
