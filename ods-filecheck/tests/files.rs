//! `RUN` lines that pass.

ods_filecheck::file_tests!("tests/files", ods_runtime::driver::Driver::new("my-opt"));
