//! Like `mlir-opt`, for the `fix` dialect.

use std::process::ExitCode;

use ods_dialects::{llvm, scf};
use ods_runtime::driver::Driver;
use ods_runtime::pass;

fn main() -> ExitCode {
    let lower = pass::from_fn("lower-fix", tutorial::lower::lower);
    Driver::new("fix-opt")
        .dialect::<tutorial::Fix>()
        .pass("Lower `fix` to `arith`, `scf` and `func`", lower)
        .dialect::<llvm::LlvmDialect>()
        .pass("Lower `scf` to branches", scf::ConvertToCf::default())
        .pass("Lower what is left to `llvm`", pass::from_fn("to-llvm", tutorial::to_llvm::to_llvm))
        .main()
}
