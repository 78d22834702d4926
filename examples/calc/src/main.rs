//! Like `mlir-opt`, for the `calc` dialect.

use std::process::ExitCode;

use ods_runtime::driver::Driver;

fn main() -> ExitCode {
    Driver::new("calc-opt").dialect::<calc::Calc>().main()
}
