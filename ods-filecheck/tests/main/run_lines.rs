//! No file passes that has not been run as it says.

use std::path::Path;

use ods_runtime::driver::Driver;

#[test]
fn a_command_that_fails_or_is_not_understood_fails_the_file() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("a failing file.mlir");
    for (text, message) in [
        ("// CHECK: module", "no `RUN:` line"),
        ("// RUN:", "a command is missing"),
        ("// RUN: my-opt %s |", "a command is missing"),
        ("// RUN: my-opt %s \\", "continues this one"),
        ("// RUN: my-opt %s | grep a", "`grep` is not supported"),
        ("// RUN: not other-opt", "`other-opt` is not supported"),
        ("// RUN: my-opt %s; my-opt %s", "`;` is not supported"),
        ("// RUN: my-opt %s || my-opt %s", "`||` is not supported"),
        ("// RUN: my-opt %s 1>&2", "`&` is not supported"),
        ("// RUN: my-opt %{flags}", "the only substitutions"),
        ("// RUN: my-opt %s -o %T/a", "the only substitutions"),
        ("// END.\n// RUN: my-opt %s", "no `RUN:` line"),
        ("// RUN: my-opt %s\n// CHECK: module", ":2: error: no `RUN:` line calls `FileCheck`"),
        ("// RUN: my-opt %s | not FileCheck %s --check-prefix=TYPO", "the prefix `TYPO:`"),
        ("// RUN: my-opt %s | not FileCheck %s\n// CHECK: {{(}}", "regular expression"),
        ("// RUN: my-opt %s | not FileCheck %s\n// CHECK: [[X]]", "`X` is not defined"),
        ("// RUN: not FileCheck %s\n// CHECK: a", "the input is empty"),
        ("// RUN: my-opt 'a", "not closed"),
        ("// RUN: my-opt %s\n// XFAIL: *", ":2: error: `XFAIL:` is not supported"),
        ("// RUN: not my-opt %s", "should fail"),
        ("// RUN: my-opt %s | not FileCheck %s --ignore-case", "not supported"),
        ("// RUN: my-opt %s | FileCheck %s\n// CHECK: absent", ":2: error: no match"),
        ("// RUN: my-opt %s | FileCheck %s --allow-empty\n// CHECK-NOT: a\n?", "file.mlir:3:1"),
    ] {
        std::fs::write(&path, text).unwrap();
        let failure = ods_filecheck::run_file(&Driver::new("my-opt"), &path).unwrap_err();
        assert!(failure.to_string().contains(message), "{text}: {failure}");
    }
}
