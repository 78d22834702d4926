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

fn fault(text: &str) -> String {
    Ir::new(&crate::context()).parse(text).err().map(|error| error.to_string()).unwrap_or_default()
}

fn with_layout(entries: &str, body: &str) -> String {
    format!("module attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>}} {{ {body} }}")
}

#[test]
fn wrong_attributes_are_refused() {
    for (attribute, message) in [
        ("dlti.other", "does not define"),
        ("dlti.map = #dlti.dl_spec<>", "needs a `#dlti.map`"),
        (r#"test.a = #dlti.map<"" = 1>"#, "cannot be empty"),
        ("test.a = #dlti.map<i8 = 1, i8 = 2>", "`i8` is given twice"),
        ("test.a = #dlti.target_device_spec<>", "one or more entries"),
        ("test.a = #dlti.target_device_spec<i8 = 1>", "keys are strings"),
        (r#"test.a = #dlti.target_system_spec<"CPU" = 1>"#, "target_device_spec"),
    ] {
        assert!(
            fault(&format!("module attributes {{{attribute}}} {{}}")).contains(message),
            "{attribute}"
        );
    }
}

#[test]
fn each_entry_of_a_layout_must_suit_its_key() {
    for (entry, message) in [
        ("index = unit", "an integer"),
        ("f32 = dense<8> : vector<2xi32>", "dense `i64`"),
        ("i32 = dense<[64, 32]> : vector<2xi64>", "no less"),
        ("vector<2xi8> = 1", "takes none"),
        ("!llvm.void = 1", "takes none"),
        ("!llvm.ptr = dense<64> : vector<2xi64>", "a size"),
        ("!llvm.struct<(i8)> = dense<64> : vector<2xi64>", "stands for all structs"),
        (r#""dlti.endianness" = "middle""#, r#""big" or "little""#),
        (r#""dlti.colour" = 1"#, "none that `dlti` defines"),
    ] {
        assert!(fault(&with_layout(entry, "")).contains(message), "{entry}");
    }
    assert_eq!(fault(&with_layout(r#"!far.ty = 1, "far.key" = 2"#, "")), "");
}

#[test]
fn a_layout_must_agree_with_those_around_it() {
    let conflicts = |outer: &str, inner: &str| {
        fault(&with_layout(outer, &with_layout(inner, ""))).contains("conflicts")
    };
    let pointer = |size: u32, alignment: u32| {
        format!("!llvm.ptr = dense<[{size}, {alignment}, 64]> : vector<3xi64>")
    };
    assert!(!conflicts(r#""a" = 1"#, r#""a" = 1, "b" = 2"#));
    assert!(conflicts(r#""a" = 1"#, r#""a" = 2"#));
    assert!(!conflicts(&pointer(64, 64), &pointer(64, 32)));
    assert!(conflicts(&pointer(64, 32), &pointer(64, 64)));
    assert!(conflicts(&pointer(64, 32), &pointer(32, 32)));
}
