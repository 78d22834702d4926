//! Like `mlir-opt`, for the `fix` dialect.

use std::process::ExitCode;

use ods_runtime::driver::Driver;
use ods_runtime::pass;

fn main() -> ExitCode {
    let lower = pass::from_fn("lower-fix", tutorial::lower::lower);
    Driver::new("fix-opt")
        .dialect::<tutorial::Fix>()
        .pass("Lower `fix` to `arith`, `scf` and `func`", lower)
        .main()
}
