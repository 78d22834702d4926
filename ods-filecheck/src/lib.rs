//! File tests, as LLVM's `lit` and `FileCheck` run them, but in the test's own process.
//!
//! ```text
//! // RUN: calc-opt %s --canonicalize | FileCheck %s
//! // CHECK: calc.constant 4
//! ```
//!
//! [`file_tests!`] runs a folder of such files, [`run_file`] runs one, and [`check`] is the checker alone.

mod check;
mod harness;
mod regex;
mod run;
mod script;

pub use check::check;
pub use run::run_file;

#[doc(hidden)]
pub mod __private {
    pub use crate::harness::{main, run_all};
}

/// Why a test does not pass, as a text of several lines.
pub struct Failure(String);

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, since `unwrap` shows this one.
impl std::fmt::Debug for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Failure {}

/// Makes a test of each `.mlir` file in and below a folder, which is named from the root of the crate.
///
/// ```no_run
/// # use ods_runtime::driver::Driver;
/// ods_filecheck::file_tests!("tests/files", Driver::new("calc-opt"));
/// ```
///
/// It is the whole of a file such as `tests/files.rs`, for which `Cargo.toml` turns Rust's own harness off:
///
/// ```toml
/// [[test]]
/// name = "files"
/// harness = false
/// ```
///
/// The folder is read when the tests run, so a new file needs no build. Under Rust's own harness all files run too,
/// but as the one test `all_files`.
#[macro_export]
macro_rules! file_tests {
    ($folder:expr, $driver:expr $(,)?) => {
        #[allow(dead_code)]
        fn main() -> ::std::process::ExitCode {
            $crate::__private::main(::std::env!("CARGO_MANIFEST_DIR"), $folder, &|| $driver)
        }

        #[test]
        fn all_files() {
            $crate::__private::run_all(::std::env!("CARGO_MANIFEST_DIR"), $folder, &|| $driver);
        }
    };
}
