//! Tests of the checker and of `RUN` lines that fail.

mod checks;
mod run_lines;

// Under Rust's own harness, the files are one test.
ods_filecheck::file_tests!("tests/files", ods_runtime::driver::Driver::new("my-opt"));
