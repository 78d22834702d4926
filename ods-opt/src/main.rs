//! Like `mlir-opt`, for the standard dialects.

use std::process::ExitCode;

use ods_dialects::scf::ConvertToCf;
use ods_runtime::driver::Driver;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    Driver::new("ods-opt")
        .setup(ods_dialects::register_all)
        .pass("Lower the loops and conditionals of `scf` to branches", ConvertToCf::default())
        .main()
}
