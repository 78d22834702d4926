//! The steps of the tutorial, through its program.

use std::process::Command;

/// The standard output, or else the errors.
fn fix_opt(flags: &[&str]) -> Result<String, String> {
    let done = Command::new(env!("CARGO_BIN_EXE_fix-opt"))
        .arg("sample.mlir")
        .args(flags)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if done.status.success() { Ok(text(done.stdout)) } else { Err(text(done.stderr)) }
}

#[test]
fn every_op_reads_back() {
    ods_runtime::testing::round_trip_strict::<tutorial::Fix>();
}

#[test]
fn the_chapter_shows_what_each_step_prints() {
    let chapter = include_str!("../../../docs/tutorial.md");
    for flags in [&["--inline"][..], &["--inline", "--lower-fix", "--canonicalize"]] {
        let printed = fix_opt(flags).unwrap();
        assert!(chapter.contains(printed.trim_end()), "{printed}");
    }
    let error = fix_opt(&["--lower-fix"]).unwrap_err();
    assert!(chapter.contains(&error), "{error}");
}
