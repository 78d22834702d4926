use std::path::{Path, PathBuf};
use std::process::Command;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::{folder_with, ods_gen, run};

/// As much of a dump as two ops need, so that these tests run without LLVM.
pub fn dump() -> Value {
    let def = |name: &str| json!({"def": name});
    let op = |name: &str, format: &str| {
        json!({
            "!superclasses": ["Op"], "!locs": ["demo.td:1"], "opDialect": def("Demo"),
            "opName": name, "assemblyFormat": format,
            "summary": "counts", "hasVerifier": 1, "hasCustomAssemblyFormat": 1,
            "arguments": {"args": [[def("Count"), "maxCount"], [def("Odd"), "in"]]},
        })
    };
    json!({
        "!instanceof": {"Op": ["Demo_GoodOp", "Demo_BadOp"], "Dialect": ["Demo"]},
        "Demo": {"name": "demo"},
        "Count": {
            "!superclasses": ["Attr"], "storageType": "::mlir::IntegerAttr", "isOptional": 1, "valueType": def("I64"),
        },
        "I64": {"!locs": ["CommonTypeConstraints.td:1"], "builderCall": "$_builder.getI64Type()"},
        "Odd": {"!superclasses": ["TypeConstraint"], "predicate": def("IsOdd")},
        "IsOdd": {"!superclasses": ["CPred"], "predExpr": "isOdd($_self)"},
        "Demo_GoodOp": op("good", "($maxCount^)? attr-dict $in `:` type($in)"),
        "Demo_BadOp": op("bad", "$in attr-dict"),
    })
}

#[test]
fn a_dump_is_checked_like_its_source() {
    let folder = folder_with("demo.json", dump().to_string());
    let done = ods_gen(folder.path(), &["check", "demo.json"]);
    assert_eq!(done.status, Some(1));
    assert!(
        done.out.contains("error[missing-type]: demo.bad")
            && done.out.contains("note[mlir-misreads]: demo.good"),
        "{}",
        done.out
    );
}

#[test]
fn an_import_marks_what_it_cannot_translate() {
    let folder = folder_with("demo.json", dump().to_string());
    let done = ods_gen(folder.path(), &["import", "demo.json"]);
    assert_snapshot!("import_with_gaps", done.out);
    assert!(
        done.err.contains("- `demo.bad`: it is in generic form, as its format has a mistake"),
        "{}",
        done.err
    );
}

/// The dump with a type that has this format.
pub fn dump_with_type(format: &str) -> Value {
    let mut dump = dump();
    for class in ["AttrOrTypeDef", "TypeDef"] {
        dump["!instanceof"][class] = json!(["Demo_Cell"]);
    }
    dump["Demo_Cell"] = json!({
        "!superclasses": ["AttrOrTypeDef", "TypeDef"], "!locs": ["demo.td:9"], "dialect": {"def": "Demo"},
        "mnemonic": "cell", "cppClassName": "CellType", "assemblyFormat": format,
        "parameters": {"args": [["unsigned", "size"], [{"def": "Depth"}, "depth"]]},
    });
    dump["Depth"] = json!({"cppType": "unsigned", "defaultValue": "1"});
    dump
}

#[test]
fn the_formats_of_types_are_checked() {
    let check = |format| {
        let folder = folder_with("demo.json", dump_with_type(format).to_string());
        ods_gen(folder.path(), &["check", "demo.json"]).out
    };
    assert!(check("`<` $sise `>`").contains("error[unknown-variable]: !demo.cell:"));
    assert!(check("(`<` $size^ `>`)?").contains("error[group-member]: !demo.cell:"));
    assert!(!check("custom<fn>($size, $depth, \"new C++\")").contains("!demo.cell"));
    assert!(check("`<` $depth `>`").contains("error[never-bound]: !demo.cell: parameter `size`"));
    let dropped = check("`<` $size `>`");
    assert!(
        dropped.contains("warning[lost-value]: !demo.cell: parameter `depth` is never printed")
    );
    assert!(dropped.contains(", 1 type: "), "{dropped}");
}

#[test]
fn the_traits_of_a_type_are_options_or_rust_traits() {
    let mut dump = dump_with_type("`<` params `>`");
    dump["Demo_Cell"]["traits"] = json!([{"def": "Mutable"}, {"def": "Element"}]);
    dump["Mutable"] = json!({"!superclasses": ["NativeTypeTrait"], "trait": "IsMutable"});
    dump["Element"] = json!({"trait": "Trait", "cppInterfaceName": "MemRefElementTypeInterface"});
    let done = ods_gen(folder_with("demo.json", dump.to_string()).path(), &["import", "demo.json"]);
    assert_snapshot!("import_of_type_traits", done.out);
}

#[test]
fn a_dump_that_contains_itself_is_refused() {
    let mut dump = dump();
    dump["Count"]["baseAttr"] = json!({"def": "Count"});
    let folder = folder_with("demo.json", dump.to_string());
    assert!(ods_gen(folder.path(), &["import", "demo.json"]).err.contains("contains itself"));
}

#[test]
fn without_tablegen_it_says_what_to_install() {
    let folder = folder_with("demo.td", "");
    let done = run(Command::new(env!("CARGO_BIN_EXE_ods-gen"))
        .args(["check", "demo.td"])
        .env("PATH", "")
        .current_dir(folder.path()));
    assert!(done.status == Some(1) && done.err.contains("apt install"), "{}", done.err);
}

/// Makes the crate `name` of a TableGen `source`. Returns the folder that keeps it alive, its path, and the same import
/// as one file.
#[track_caller]
pub fn new_crate(name: &str, (file, source): (&str, &str)) -> (tempfile::TempDir, PathBuf, String) {
    let folder = folder_with(file, source);
    let done = ods_gen(folder.path(), &["new", name, "--from", file]);
    assert_eq!(done.status, Some(0), "{}", done.err);
    let path = folder.path().join(name);
    let rust = ods_gen(folder.path(), &["import", file]).out;
    (folder, path, rust)
}

/// Runs cargo on a generated crate, which must draw no warning, and returns what it prints.
pub fn cargo(folder: &Path, arguments: &[&str]) -> String {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated");
    let done = run(Command::new(env!("CARGO"))
        .arg("--quiet")
        .args(arguments)
        .env("CARGO_TARGET_DIR", target)
        .current_dir(folder));
    assert!(
        done.status == Some(0) && !done.err.contains("--> src/"),
        "cargo {arguments:?}:\n{}{}",
        done.out,
        done.err
    );
    done.out
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's .td files, and builds two crates"]
fn new_crates_build_run_and_pass_their_tests() {
    let folder = folder_with("paint.td", include_str!("paint.td"));
    for arguments in [&["new", "starter"][..], &["new", "paint", "--from", "paint.td"]] {
        let done = ods_gen(folder.path(), arguments);
        assert_eq!(done.status, Some(0), "{}", done.err);
        cargo(&folder.path().join(arguments[1]), &["test"]);
        cargo(&folder.path().join(arguments[1]), &["doc", "--no-deps", "--lib"]);
    }
    let lines = [
        "%1 = paint.pick %0#0 : <f32, 2>",
        "paint.dip %0#1, %1, %1 : <anything, [goes]>, f32, f32",
        "paint.stroke \"2d\" soft %0#2, %0#2  : vector<2xf32>, vector<2xf32>",
        "\"paint.fade\"() <{amount = 40 : i64}> : () -> ()",
    ];
    let values = "%0:3 = unrealized_conversion_cast to !paint.layer<f32, 2>, !paint.brush<anything, [goes]>, \
        vector<2xf32>";
    let paint = folder.path().join("paint");
    std::fs::write(paint.join("input.mlir"), format!("{values}\n{}", lines.join("\n"))).unwrap();
    let printed = cargo(&paint, &["run", "--", "input.mlir"]);
    assert!(lines.iter().all(|line| printed.contains(line)), "{printed}");
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's .td files, and builds a crate"]
fn all_that_ods_has_in_stock_is_imported_with_its_text() {
    let (_folder, stock, rust) = new_crate("stock", ("stock.td", include_str!("stock.td")));
    assert!(!rust.contains("TODO"), "{rust}");

    let values = [
        r#"#stock.words<text = "a\0Ab", note = "c">"#,
        "#stock.numbers<whole = -18446744073709551616, part = 1.500000e+00, lanes = [1, 2]>",
        r#"#stock.enums<bare = left|right, quoted = "left|right", rights = get|put, pace = quick>"#,
        "#stock.lists<[4, 5] of i1, i8 by 3>",
        "#stock.typed<element = f16> : i32",
        "#stock<paces[slow, quick]>",
        "!stock.grid<8x?xf32>",
    ];
    let lines = [
        &format!("stock.tile 8x? by 2x2 {{values = [{}]}}", values.join(", ")),
        r#"stock.grant get|put on "left|right" at slow wraps<"left|right"> [quick, slow]"#,
    ];
    std::fs::write(stock.join("input.mlir"), lines.join("\n")).unwrap();
    let printed = cargo(&stock, &["run", "--", "input.mlir"]);
    assert!(lines.iter().all(|line| printed.contains(line)), "{printed}");
    cargo(&stock, &["test"]);
}

#[test]
fn stock_parameters_and_directives_are_not_left_to_port() {
    let import = |format: &str| {
        let mut dump = dump_with_type(format);
        dump["Demo_Cell"]["parameters"] =
            json!({"args": [[{"def": "Sizes"}, "sizes"], [{"def": "Label"}, "label"]]});
        dump["Sizes"] = json!({
            "cppType": "::llvm::ArrayRef<int64_t>", "cppStorageType": "::llvm::SmallVector<int64_t>",
            "defaultValue": "::llvm::SmallVector<int64_t>()",
        });
        dump["Label"] =
            json!({"cppType": "::llvm::StringRef", "printer": "$_printer.printString($_self);"});
        ods_gen(folder_with("demo.json", dump.to_string()).path(), &["import", "demo.json"]).out
    };
    let rust = import("`<` custom<DimensionList>($sizes) `,` $label `>`");
    assert!(
        rust.contains("#[param(optional)]\n    pub sizes: Vec<i64>,\n    pub label: String,"),
        "{rust}"
    );
    for namesake in [
        "`<` custom<DimensionList>($sizes) `` $label `>`",
        "`<` custom<DimensionList>($sizes, $label) `>`",
    ] {
        assert!(import(namesake).contains("Verbatim"), "{namesake}");
    }
}

#[test]
fn an_op_keeps_its_dimension_list_without_a_waiver() {
    let mut dump = dump();
    dump["Count"] = json!({"!superclasses": ["Attr"], "storageType": "::mlir::DenseI64ArrayAttr"});
    dump["Demo_GoodOp"]["assemblyFormat"] =
        json!("custom<DimensionList>($maxCount) $in attr-dict `:` type($in)");
    let rust =
        ods_gen(folder_with("demo.json", dump.to_string()).path(), &["import", "demo.json"]).out;
    assert!(
        rust.contains("format = \"custom<DimensionList>") && !rust.contains("Waived"),
        "{rust}"
    );
}

#[test]
fn a_new_crate_is_tested_strictly_where_that_is_sure_to_pass() {
    let is_strict = |dump: Value, from: &[&str]| {
        let folder = folder_with("demo.json", dump.to_string());
        assert_eq!(ods_gen(folder.path(), &[&["new", "demo"], from].concat()).status, Some(0));
        std::fs::read_to_string(folder.path().join("demo/tests/text.rs"))
            .unwrap()
            .contains("round_trip_strict::<")
    };
    assert!(is_strict(dump(), &[]));
    let mut plain = dump_with_type("`<` params `>`");
    plain["Odd"] = json!({"!superclasses": ["TypeConstraint"]});
    assert!(is_strict(plain.clone(), &["--from", "demo.json"]));
    plain["Count"]["predicate"] = json!({"def": "Large"});
    plain["Large"] = json!({"!superclasses": ["CPred"], "predExpr": "cast<IntegerAttr>($_self).getInt() >= 5000"});
    assert!(!is_strict(plain, &["--from", "demo.json"]));
}

/// The import of the dump, once `records` are added and its good op has the `traits` among them.
fn import_with(traits: &[&str], records: Value) -> String {
    let mut dump = dump();
    dump.as_object_mut().unwrap().extend(records.as_object().unwrap().clone());
    dump["Demo_GoodOp"]["traits"] = traits.iter().map(|name| json!({"def": name})).collect();
    let folder = folder_with("demo.json", dump.to_string());
    ods_gen(folder.path(), &["import", "demo.json"]).out
}

#[test]
fn effects_stay_on_their_fields_with_their_details() {
    let records = json!({
        "Odd": {"!superclasses": ["OpVariable"], "constraint": {"def": "Any"}, "decorators": [{"def": "Write"}]},
        "Any": {"!superclasses": ["TypeConstraint"]},
        "Write": {"effect": "MemoryEffects::Write", "resource": "Bus", "stage": 2, "effectOnFullRegion": 1},
        "Allocate": {"effect": "MemoryEffects::Allocate", "resource": "::mlir::SideEffects::DefaultResource"},
        "Allocates": {
            "!superclasses": ["SideEffectsTraitBase"], "baseEffectName": "::mlir::MemoryEffects::Effect",
            "effects": [{"def": "Allocate"}],
        },
    });
    let rust = import_with(&["Allocates"], records);
    assert_snapshot!("import_of_effects", rust);
}

#[test]
fn what_is_in_cpp_counts_as_the_worst_case() {
    let records = json!({
        "Effects": {"cppInterfaceName": "MemoryEffectOpInterface", "cppNamespace": "::mlir"},
        "Symbol": {
            "cppInterfaceName": "SymbolOpInterface", "cppNamespace": "::mlir",
            "alwaysOverriddenMethods": ["canDiscardOnUseEmpty"],
        },
        "Namesake": {"trait": "IsCommutative", "cppNamespace": "::demo"},
    });
    let rust = import_with(&["Effects", "Symbol", "Namesake"], records);
    assert_snapshot!("import_of_cpp_interfaces", rust);
}

/// The dump with the formats of a release after 22. With `is_marked`, it has the fields that tell such a release.
fn newer_dump(is_marked: bool) -> Value {
    let def = |name: &str| json!({"def": name});
    let mut dump = dump_with_type("`<` struct(params) `>`");
    dump["Demo_Cell"]["parameters"] =
        json!({"args": [[def("Sizes"), "first"], [def("Sizes"), "last"]]});
    dump["Sizes"] =
        json!({"!superclasses": ["ArrayRefParameter"], "cppType": "::llvm::ArrayRef<int64_t>"});
    dump["Read"] = json!({"symbol": "read", "str": "read", "value": 1});
    dump["Access"] = json!({
        "!superclasses": ["Attr", "EnumAttrInfo", "BitEnumBase"], "className": "Access", "cppType": "Access",
        "enumerants": [def("Read")], "printBitEnumQuoted": 1,
    });
    dump["Demo_GoodOp"]["arguments"] =
        json!({"args": [[def("Count"), "count"], [def("Access"), "access"]]});
    dump["Demo_BadOp"]["arguments"] = dump["Demo_GoodOp"]["arguments"].clone();
    dump["Demo_GoodOp"]["assemblyFormat"] = json!("enum($access) prop-dict attr-dict");
    dump["Demo_BadOp"]["assemblyFormat"] = json!("oilist<`,`>(`count` $count) attr-dict");
    if is_marked {
        dump["Demo"]["useStrictPropertiesInAssemblyFormat"] = json!(1);
        dump["Demo_GoodOp"]["hasCustomPropertiesPrinter"] = json!(0);
    }
    dump
}

#[test]
fn newer_formats_are_imported_but_get_the_verdict_of_22() {
    let run = |command, is_marked| {
        ods_gen(
            folder_with("demo.json", newer_dump(is_marked).to_string()).path(),
            &[command, "demo.json"],
        )
        .out
    };
    let (newer, older, verdict) = (run("import", true), run("import", false), run("check", true));
    assert!(newer.contains("format = \"quoted-enum($access) prop-list attr-dict\""), "{newer}");
    assert!(newer.contains("format = \"oilist<`,`>(`count` $count) attr-dict\""), "{newer}");
    assert!(
        newer.contains("#[param(bracketed)]\n    pub first: Vec<i64>,\n    pub last"),
        "{newer}"
    );
    assert!(older.contains(" prop-dict attr-dict") && !older.contains("bracketed"), "{older}");
    assert!(verdict.contains("`enum` is not a directive of MLIR 22"), "{verdict}");
    assert!(verdict.contains("`oilist<...>` is not a directive of MLIR 22"), "{verdict}");
    assert!(
        verdict.contains(": 2 errors,") && verdict.contains("a format in Rust may use it"),
        "{verdict}"
    );
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's .td files, and builds a crate"]
fn what_is_only_in_cpp_refuses_nothing() {
    let (_folder, valid, rust) = new_crate("valid", ("valid.td", include_str!("valid.td")));
    assert!(rust.contains("op FillOp(") && rust.contains("op FillUnderscoreOp("), "{rust}");
    let input = r#""d.net"() ({
        "d.fill"(%sheet) : (!d.sheet) -> ()
        %sheet = builtin.unrealized_conversion_cast to !d.sheet
        "d.wait"(%sheet, %zipped#0, %zipped#1) <{at = array<i64>}> : (!d.sheet, i1, i8) -> ()
        %scaled = "d.scale"() <{value = #d.scaled<2, i8>}> : () -> !q.uniform<i8:f32>
        %zipped:2 = "d.zip"() : () -> (i1, i8)
        "d.all-gather"() {mask = #d.mask<1 0> : i2} : () -> ()
    }) : () -> ()"#;
    std::fs::write(valid.join("input.mlir"), input).unwrap();
    let printed = cargo(&valid, &["run", "--", "input.mlir"]);
    assert!(
        printed.contains(r#""d.wait"("#)
            && rust.contains("stubs(BuiltToken, WaitMaskType, Note, Reason)"),
        "{rust}"
    );
    assert!(printed.contains(r#""d.all-gather"() {mask = #d.mask<1 0> : i2}"#), "{printed}");
    assert!(
        printed.contains("#d.scaled<2, i8> : i8") && rust.contains("impl Base for BoxType"),
        "{printed}{rust}"
    );
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's .td files, and builds a crate"]
fn a_large_dialect_is_split_into_macros_that_share_their_classes() {
    let mut text = String::from(
        r#"include "mlir/IR/OpBase.td"
        def Wide_Dialect : Dialect { let name = "wide"; }
        class Wide_Source<string name> : Op<Wide_Dialect, name> { let results = (outs I64:$result); }
        class Wide_Unary<string name, Type type> : Wide_Source<name> {
          let arguments = (ins type:$input);
          let assemblyFormat = "$input attr-dict";
        }
        "#,
    );
    for number in 0..14 {
        text += &format!(
            r#"def Wide_Int{number} : Wide_Unary<"int{number}", I32>;
            def Wide_Float{number} : Wide_Unary<"float{number}", F32>;
            def Wide_Source{number} : Wide_Source<"source{number}">;
            "#
        );
    }
    let (_folder, wide, _) = new_crate("wide", ("wide.td", &text));
    let ops = std::fs::read_to_string(wide.join("src/wide/ops.rs")).unwrap();
    let counts = ops.split("define_ops!").skip(1).map(|part| part.matches("pub op ").count());
    assert_eq!(Vec::from_iter(counts), [0, 12, 12, 4, 12, 2], "{ops}");
    let report = ods_gen(&wide, &["check", "src/lib.rs"]).out;
    assert_eq!(report, "checked 42 ops: 0 errors, 0 warnings, 0 notes\n");
    cargo(&wide, &["test"]);
}

#[test]
#[ignore = "builds a crate"]
fn a_driver_without_bytecode_names_the_feature() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(ods_gen(folder.path(), &["new", "lean"]).status, Some(0));
    let test = r#"
        #[test]
        fn refuses() {
            let driver = ods_runtime::driver::Driver::new("lean-opt");
            for outcome in [driver.run_on(["--emit-bytecode"], ""), driver.run_on(["-"], b"ML\xEFR")] {
                assert!(!outcome.succeeded);
                assert!(outcome.messages.contains("the feature `bytecode`"), "{}", outcome.messages);
            }
        }"#;
    let lean = folder.path().join("lean");
    let manifest = std::fs::read_to_string(lean.join("Cargo.toml")).unwrap();
    std::fs::write(lean.join("Cargo.toml"), manifest.replace("\"bytecode\", ", "")).unwrap();
    std::fs::write(lean.join("tests/bytecode.rs"), test).unwrap();
    assert!(cargo(&lean, &["test", "--test", "bytecode"]).contains("1 passed"));
}
