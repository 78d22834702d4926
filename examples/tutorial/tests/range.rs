//! The type that is lowered to two values.

use std::process::Command;

#[test]
fn the_chapter_shows_a_range_before_and_after_it_is_split() {
    let chapter = include_str!("../../../docs/tutorial.md");
    let done = Command::new(env!("CARGO_BIN_EXE_fix-opt"))
        .args(["range.mlir", "--lower-fix", "--symbol-dce"])
        .output()
        .unwrap();
    assert!(done.status.success(), "{done:?}");
    let printed = String::from_utf8(done.stdout).unwrap();
    assert!(chapter.contains(printed.trim_end()), "{printed}");
    assert!(chapter.contains(include_str!("../range.mlir")));
}
