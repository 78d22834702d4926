//! The `llvm` dialect.

mod attributes;
mod types;

#[test]
fn everything_reads_back() {
    ods_runtime::testing::RoundTrip::new::<ods_dialects::llvm::LlvmDialect>()
        .example(attributes::EVERY_ATTRIBUTE)
        .run_strict();
}
