//! The import of `Pat` and `Pattern`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::tablegen::{cargo, new_crate};
use crate::{folder_with, ods_gen};

/// The rules of an import, and the stubs after them.
fn rules_of(rust: &str) -> &str {
    let start = rust.find("ods_runtime::define_rules!").expect(rust);
    rust[start..].split("\npub use ").next().unwrap()
}

/// A dump with two dialects, of which the smaller has all the patterns.
fn dump() -> Value {
    let def = |name: &str| json!({"def": name});
    let dag =
        |operator: &str, arguments: Value| json!({"operator": def(operator), "args": arguments});
    let op = |dialect: &str, name: &str| {
        json!({
            "!superclasses": ["Op"], "opDialect": def(dialect), "opName": name,
            "arguments": {"args": [[def("Any"), "input"]]}, "results": {"args": [[def("Any"), "output"]]},
        })
    };
    let test = |code: &str| json!({"!superclasses": ["CPred"], "predExpr": code});
    let pattern = |constraint: &str, result: Value| {
        json!({
            "!superclasses": ["Pattern"],
            "sourcePattern": dag("FlipOp", json!([[dag("FlipOp", json!([[null, "ir"]])), "inner"]])),
            "constraints": [dag(constraint, json!([[null, "inner"]]))],
            "resultPatterns": [result],
        })
    };
    json!({
        "!instanceof": {
            "Op": ["FlipOp", "OneOp", "OtherOp"], "Dialect": ["Small", "Large"], "Pattern": ["Known", "Unknown", "Unbound"],
        },
        "Small": {"name": "small"}, "Large": {"name": "large"}, "replaceWithValue": {},
        "Any": {"!superclasses": ["TypeConstraint"]},
        "FlipOp": op("Small", "flip"), "OneOp": op("Large", "one"), "OtherOp": op("Large", "other"),
        "Once": {"!superclasses": ["Constraint"], "predicate": def("IsOnce")}, "IsOnce": test("$0.hasOneUse()"),
        "Odd": {"!superclasses": ["Constraint"], "predicate": def("IsOdd")}, "IsOdd": test("isOdd($0) /* \n} */"),
        "Known": pattern("Once", dag("replaceWithValue", json!([[null, "ir"]]))),
        "Unknown": pattern("Odd", dag("OneOp", json!([[null, "ir"]]))),
        "Unbound": pattern("Once", dag("OneOp", json!([[null, "y"]]))),
    })
}

#[test]
fn patterns_choose_the_dialect_and_none_is_dropped_in_silence() {
    let done =
        ods_gen(folder_with("demo.json", dump().to_string()).path(), &["import", "demo.json"]);
    assert!(
        done.out.starts_with("//! The `small` dialect") && !done.out.contains("large.other"),
        "{}",
        done.out
    );
    assert_snapshot!("rules_of_a_dump", format!("{}\n{}", rules_of(&done.out), done.err));
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's .td files, and builds a crate"]
fn a_crate_with_rules_applies_those_that_wait_for_nothing() {
    let (_folder, mix, rust) = new_crate("mix", ("rules.td", include_str!("rules.td")));
    assert_snapshot!("rules_of_each_kind", rules_of(&rust));

    let input = r#"%x:2 = unrealized_conversion_cast to i8, f32
        %wide = "mix.cast"(%x#0) : (i8) -> i32
        %big = "mix.step"(%wide) <{by = 100, pace = 1 : i32}> : (i32) -> i32
        %small = "mix.step"(%wide) <{by = 99, pace = 1 : i32}> : (i32) -> i32
        %halves:2 = "mix.split"(%x#1) : (f32) -> (f32, i1)
        %waiting:2 = "mix.halves"(%x#0) : (i8) -> (i8, i8)
        %all = "mix.pack"(%big, %small, %halves#0, %halves#1, %waiting#0) : (i32, i32, f32, i1, i8) -> i1
        %negated = "mix.neg"(%all) : (i1) -> i1
        "mix.emit"(%negated) : (i1) -> ()"#;
    std::fs::write(mix.join("input.mlir"), input).unwrap();
    assert_snapshot!("rules_applied", cargo(&mix, &["run", "--", "input.mlir", "--apply-rules"]));
    cargo(&mix, &["test"]);
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's .td files, and builds a crate"]
fn attributes_are_told_apart_as_in_cpp_though_their_rust_values_are_alike() {
    let (_folder, alike, rust) = new_crate("alike", ("alike.td", include_str!("alike.td")));
    assert_snapshot!("rules_on_attributes", rules_of(&rust));
    cargo(&alike, &["check"]);
}

#[test]
fn included_patterns_of_another_dialect_are_listed() {
    let mut dump = dump();
    dump["Unbound"]["sourcePattern"]["operator"]["def"] = json!("OneOp");
    dump["Unbound"]["!locs"] = json!(["included.td:1"]);
    let done = ods_gen(folder_with("demo.json", dump.to_string()).path(), &["import", "demo.json"]);
    assert!(done.err.contains("`large`: the included patterns"), "{}", done.err);
}
