//! The tests in `files/`. Their `RUN` lines also work in a shell, with the real `ods-opt`.

use ods_dialects::scf::ConvertToCf;
use ods_runtime::driver::Driver;

ods_filecheck::file_tests!(
    "tests/files",
    Driver::new("ods-opt")
        .setup(ods_dialects::register_all)
        .pass("Lower `scf` to branches", ConvertToCf::default())
);
