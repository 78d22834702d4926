//! Like Flang's `fir-opt`.

use std::process::ExitCode;

use ods_fir::passes;
use ods_runtime::driver::Driver;
use ods_runtime::pass::from_fn;

fn main() -> ExitCode {
    Driver::new("ods-fir-opt")
        .setup(ods_fir::register)
        .pass(
            "Fold shapes, shifts and slices into the ops of `fircg`",
            from_fn("cg-rewrite", passes::cg_rewrite),
        )
        .pass(
            "Replace runtime reductions by specialised functions",
            from_fn("simplify-intrinsics", passes::simplify_intrinsics),
        )
        .main()
}
