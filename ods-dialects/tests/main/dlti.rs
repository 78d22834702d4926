//! The `dlti` dialect.

use ods_dialects::dlti::DltiDialect;
use ods_runtime::prelude::*;
use ods_runtime::testing::RoundTrip;

const MODULE: &str = r#"module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64, i64 = dense<[32, 64]> : vector<2xi64>, "dlti.endianness" = "big", "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<8, function_dependent = true>>, dlti.map = #dlti.map<"entry" = #dlti.dl_entry<f32, 1 : i64>>, dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : i32>>} {
}
"#;

#[test]
fn every_attribute_reads_back() {
    assert_eq!(crate::after("", MODULE), MODULE);
    RoundTrip::new::<DltiDialect>().example(MODULE).run_strict();
}

#[test]
fn an_entry_may_be_written_as_an_attribute() {
    let ctx = crate::context();
    let [long, short] = [r#"#dlti.map<#dlti.dl_entry<"a", 1>>"#, r#"#dlti.map<"a" = 1>"#];
    assert_eq!(Attribute::parse(&ctx, long).unwrap(), Attribute::parse(&ctx, short).unwrap());
}
