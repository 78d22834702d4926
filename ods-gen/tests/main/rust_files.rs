use insta::assert_snapshot;
use serde_json::Value;

use crate::{folder_with, ods_gen};

const FAULTY: &str = "\u{FEFF}// é\r\nmod inner {\r\n  define_ops! {\r\n    op A(\"d.a\") { operands(a); format = \
    \"`\\\\n` $a attr-dict\"; }\r\n    \
    op B(\"d.b\") { operands(a: Variadic<I1>); format = \"`(` $a `)` type($a) attr-dict $a\"; }\r\n    \
    op C(\"d.c\") { operands(a: Variadic<I1>); format = \"type($a) attr-dict $a\"; }\r\n  }\r\n}\r\n";

#[test]
fn check_points_into_the_file() {
    let folder = folder_with("ops.rs", FAULTY);
    let done = ods_gen(folder.path(), &["check", "ops.rs"]);
    assert_eq!(done.status, Some(1));
    assert!(
        done.out.contains(
            "error[missing-type]: d.a: the type of operand `a` is never given\n --> ops.rs:4:48"
        ),
        "{}",
        done.out
    );
    assert!(done.out.ends_with("checked 3 ops: 2 errors, 1 warning, 1 note\n"), "{}", done.out);
}

#[test]
fn check_prints_a_line_of_json_for_each_op() {
    let folder = folder_with("ops.rs", FAULTY);
    let done = ods_gen(folder.path(), &["check", "ops.rs", "--json"]);
    let reports: Vec<Value> =
        done.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(reports[0]["errors"][0]["location"], "ops.rs:4:48");
    assert_eq!(reports[1]["errors"][0]["code"], "bound-twice");
    assert_eq!(
        [&reports[2]["warnings"][0]["code"], &reports[2]["notes"][0]["code"]],
        ["open-end", "empty-type-list"]
    );
}

#[test]
fn a_dimension_list_takes_a_number_after_its_x() {
    let warns = |last: &str| {
        let format = "`<` custom<DimensionList>($sizes) `` `x` `` $last `>`";
        let source = format!(
            "#[derive(Type)] #[ty(name = \"d.t\", format = {format:?})] struct T {{ sizes: Vec<i64>, last: {last} }}"
        );
        let done = ods_gen(folder_with("ty.rs", source).path(), &["check", "ty.rs"]);
        done.out.contains("warning[value-goes-on]")
    };
    assert!(warns("i64") && !warns("Type"));
}

#[test]
fn bad_files_are_refused_with_a_message() {
    let folder = folder_with("ops.rs", "struct {");
    std::fs::write(folder.path().join("ops.json"), "[1]").unwrap();
    std::fs::write(folder.path().join("ops.td"), "").unwrap();
    let cases: [(&[&str], &str); 5] = [
        (&["check", "ops.rs"], "ops.rs:1:8: this is not valid Rust"),
        (&["check", "ops.json"], "is not the output of `llvm-tblgen --dump-json`"),
        (&["doc", "absent.rs"], "cannot read absent.rs"),
        (&["import", "ops.rs"], "is Rust already"),
        (&["check", "ops.td", "--tblgen", "./absent"], "cannot run ./absent"),
    ];
    for (arguments, message) in cases {
        let done = ods_gen(folder.path(), arguments);
        assert!(
            done.status == Some(1) && done.err.contains(message),
            "{arguments:?}: {}",
            done.err
        );
    }
}

#[test]
fn a_forced_keyword_is_refused_as_rustc_does() {
    let folder = folder_with("ops.rs", "define_ops! { op A(\"d.a\") { operands(k#a); } }");
    for command in ["expand", "check", "doc"] {
        let done = ods_gen(folder.path(), &[command, "ops.rs"]);
        let is_explained =
            done.err.contains("ops.rs:1:38: this is not valid Rust: the prefix `k#`");
        assert!(done.status == Some(1) && is_explained, "{command}: {}", done.err);
    }
}

#[test]
fn a_new_crate_checks_expands_and_is_documented() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        ods_gen(folder.path(), &["new", "My Calc", "--runtime", "https://example.com/ods.git#v1"])
            .status,
        Some(0)
    );
    let inside = folder.path().join("My Calc");
    let manifest = std::fs::read_to_string(inside.join("Cargo.toml")).unwrap();
    assert!(
        manifest.contains("name = \"my-calc-opt\"")
            && manifest.contains("{ git = \"https://example.com/ods.git\", rev = \"v1\",")
    );

    assert_eq!(
        ods_gen(&inside, &["check", "src/lib.rs"]).out,
        "checked 4 ops: 0 errors, 0 warnings, 0 notes\n"
    );
    let expanded = ods_gen(&inside, &["expand", "src/lib.rs", "--only", "my_calc.add"]).out;
    assert_snapshot!("starter_add_expanded", expanded);
    let reference = ods_gen(&inside, &["doc", "src/lib.rs"]).out;
    assert_snapshot!("starter_reference", reference);
}

#[test]
fn new_writes_nothing_if_a_file_is_in_the_way() {
    let folder = folder_with("sample.mlir", "mine");
    let done = ods_gen(folder.path(), &["new", "."]);
    assert!(done.status == Some(1) && done.err.contains("already has sample.mlir"), "{}", done.err);
    assert_eq!(std::fs::read_to_string(folder.path().join("sample.mlir")).unwrap(), "mine");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn modules_are_followed() {
    let op = |name: &str| {
        format!("define_ops! {{ op A(\"d.{name}\") {{ format = \"attr-dict\"; }} }}\n")
    };
    let root = "#[derive(Dialect)] #[dialect(name = \"d\", deny(round_trip))] struct D;
        mod flat; mod folder; mod inline { mod inner; } #[path = \"other.rs\"] mod moved; #[cfg(any())] mod absent;";
    let open_end = "define_ops! { op B(\"d.open\") { operands(a: Optional<I1>); format = \"attr-dict $a\"; } }";
    let folder = folder_with("lib.rs", root);
    for (path, text) in [
        ("flat.rs", op("flat") + "mod below;"),
        ("flat/below.rs", open_end.to_owned()),
        ("folder/mod.rs", op("folder")),
        ("inline/inner.rs", op("inner")),
        ("other.rs", op("moved") + "#[path = \"lib.rs\"] mod again;"),
    ] {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let done = ods_gen(folder.path(), &["check", "lib.rs", "--json"]);
    let reports: Vec<Value> =
        done.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let names: Vec<_> = reports.iter().map(|report| report["op"].as_str().unwrap()).collect();
    assert_eq!(names, ["d.flat", "d.open", "d.folder", "d.inner", "d.moved"]);
    assert!(reports[1]["errors"][0]["location"].as_str().unwrap().contains("below.rs:1:"));
    assert!(ods_gen(folder.path(), &["doc", "lib.rs"]).out.contains("### `d.inner`"));

    std::fs::remove_file(folder.path().join("other.rs")).unwrap();
    let done = ods_gen(folder.path(), &["check", "lib.rs"]);
    assert!(done.status == Some(1) && done.err.contains("module `moved`"), "{}", done.err);
}

#[test]
fn expand_finds_a_type_by_its_name_in_the_ir() {
    let folder = folder_with("a.rs", "#[derive(Type)] #[ty(name = \"d.cell\")] struct Cell;");
    assert!(
        ods_gen(folder.path(), &["expand", "a.rs", "--only", "d.cell"])
            .out
            .starts_with("// Cell (d.cell)")
    );
}

#[test]
fn expand_shows_one_op_whole_and_all_as_they_are_built() {
    let op = |name| {
        format!("op {name}(\"d.{name}\") {{ operands(x: I32); format = \"$x attr-dict\"; }}")
    };
    let folder = folder_with("a.rs", format!("define_ops! {{ {} {} }}", op("A"), op("B")));
    let expand =
        |flags: &[&str]| ods_gen(folder.path(), &[&["expand", "a.rs"], flags].concat()).out;
    assert!(expand(&[]).contains("with_name"));
    let alone = expand(&["--only", "B"]);
    assert!(alone.contains("scripts:") && !alone.contains("AHandle"), "{alone}");
}

#[test]
fn a_program_that_was_installed_from_git_names_its_commit() {
    let (version, rev) = (env!("CARGO_PKG_VERSION"), "0123456789abcdef0123456789abcdef01234567");
    let record = format!(
        "[v1]\n\"ods-gen {version} (git+https://example.com/ods?branch=next#{rev})\" = [\"ods-gen\"]\n"
    );
    // The program is hard-linked, so the folder must be on its file system. A copy could fail to start, if a child of
    // another test inherits it while it is open for writing.
    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = root.path().join(format!("bin/ods-gen{}", std::env::consts::EXE_SUFFIX));
    std::fs::write(root.path().join(".crates.toml"), record).unwrap();
    std::fs::create_dir(root.path().join("bin")).unwrap();
    std::fs::hard_link(env!("CARGO_BIN_EXE_ods-gen"), &program).unwrap();
    let done =
        crate::run(std::process::Command::new(program).args(["new", "mine"]).current_dir(&root));
    assert_eq!(done.status, Some(0), "{}", done.err);
    let read = |name| std::fs::read_to_string(root.path().join("mine").join(name)).unwrap();
    assert!(
        read("Cargo.toml").contains(&format!("git = \"https://example.com/ods\", rev = \"{rev}\""))
    );
    assert!(read("Cargo.lock").contains(&format!("git+https://example.com/ods?rev={rev}#{rev}")));
}

#[test]
fn no_module_that_was_read_is_overwritten() {
    let part = "define_ops! { op Nop(\"d.nop\"); }";
    let folder = folder_with("lib.rs", "mod part;");
    std::fs::write(folder.path().join("part.rs"), part).unwrap();
    let done = ods_gen(folder.path(), &["expand", "lib.rs", "-o", "./part.rs"]);
    assert!(done.status == Some(1) && done.err.contains("it is an input"), "{}", done.err);
    assert_eq!(std::fs::read_to_string(folder.path().join("part.rs")).unwrap(), part);
}

#[test]
fn a_doc_comment_stays_text_even_where_a_table_cuts_it_short() {
    let source = "define_ops! { /** ![i](x) */ op A(\"d.a\") { operands(#[doc = \"```\\n<img>\\n\\n```\"] x); } }";
    let page = ods_gen(folder_with("lib.rs", source).path(), &["doc", "lib.rs"]).out;
    assert!(page.contains("!\\[i](x)") && page.contains("\\<img>"), "{page}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_standard_error_is_no_crash() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, status) in [(["check", "missing.rs"], 1), (["new", "made"], 0)] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ods-gen"));
        let full = std::fs::File::create("/dev/full").unwrap();
        command.args(arguments).current_dir(folder.path()).stderr(full);
        assert_eq!(command.status().unwrap().code(), Some(status));
    }
}
