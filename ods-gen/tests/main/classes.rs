//! A `use` in `define_ops!` is followed among the modules of a crate.

use std::fs;

use serde_json::Value;

use crate::{folder_with, ods_gen};

const BASE: &str = r#"
define_ops! {
    class Private: Pure;
    pub class Unary<T>: Private { operands(input: T); format = "`of` $input attr-dict `:` type($input)"; }
}
pub mod inner { define_ops! { pub use super::Unary as Handed; pub class Unary { results(other: I1); } } }
pub mod twice { define_ops! { pub class Twin; } define_ops! { pub class Twin; } }
"#;

/// A crate whose first module has `ops`, and whose second has the classes.
fn project(ops: &str) -> tempfile::TempDir {
    let folder =
        folder_with("lib.rs", "mod ops; mod shared { pub mod base; } pub use shared::base::*;");
    fs::create_dir(folder.path().join("shared")).unwrap();
    fs::write(folder.path().join("shared/base.rs"), BASE).unwrap();
    fs::write(folder.path().join("ops.rs"), ops).unwrap();
    folder
}

#[test]
fn every_way_to_name_a_class_is_followed() {
    for (outside, path) in [
        ("", "crate::shared::base::Unary"),
        ("", "super::Unary"),
        ("", "crate::inner::Handed"),
        ("use crate::shared::{base::{self as renamed}};", "renamed::Unary"),
        ("use std::io::*; use super::*; use self::*;", "shared::base::Unary"),
        ("define_ops! { use crate::Unary; pub(crate) class Own<T>: Unary<T>; }", "Own"),
    ] {
        let folder = project(&format!(
            "{outside} fn f() {{ define_ops! {{ use {path} as Base; op A(\"d.a\"): Base<F32>; }} }}"
        ));
        let [check, doc, expand] =
            ["check", "doc", "expand"].map(|command| ods_gen(folder.path(), &[command, "lib.rs"]));
        assert_eq!(check.out, "checked 1 op: 0 errors, 0 warnings, 0 notes\n", "{path}");
        assert!(
            ["`of` $input", "F32", "Pure"].iter().all(|text| doc.out.contains(text)),
            "{}",
            doc.out
        );
        assert!(expand.out.contains("fn input("), "{path}: {}", expand.err);
    }
}

#[test]
fn a_fault_in_an_inherited_format_is_shown_at_the_use() {
    let folder = project(
        "define_ops! {\n  use crate::Unary;\n  op A(\"d.a\"): Unary<I1> { operands(more: I1); }\n}",
    );
    let shown = ods_gen(folder.path(), &["check", "lib.rs"]).out;
    assert!(
        shown.contains("ops.rs:2:14, in its format") && shown.contains("`of` $input"),
        "{shown}"
    );
    let report: Value =
        serde_json::from_str(&ods_gen(folder.path(), &["check", "lib.rs", "--json"]).out).unwrap();
    assert_eq!(report["errors"][0]["location"], "ops.rs:2:14");
}

#[test]
fn a_class_that_cannot_be_followed_is_one_error() {
    for (outside, path, reason) in [
        ("", "other_crate::base::Unary", "`other_crate` is another crate"),
        ("", "::ops::Unary", "`::ops` is another crate"),
        ("use a as b; use b as a;", "a::Unary", "`a` is another crate"),
        ("", "crate::Private", "it is private"),
        ("", "crate::Unry", "no `define_ops!` in that module declares it"),
        ("", "crate::twice::Twin", "several of that name"),
        (
            "define_ops! { use self::Mine; pub class Theirs: Mine; }",
            "self::Theirs",
            "needs a class of this one",
        ),
    ] {
        let folder = project(&format!(
            "{outside} define_ops! {{ use {path} as Base; pub class Mine; op A(\"d.a\"): Base {{ format = \"$input\"; }} }}"
        ));
        let done = ods_gen(folder.path(), &["check", "lib.rs"]);
        assert!(done.out.contains(reason) && done.out.contains(": 1 error,"), "{}", done.out);
        assert!(ods_gen(folder.path(), &["doc", "lib.rs"]).err.contains(reason));
    }
}

#[test]
fn a_class_behind_a_private_twin_is_an_error() {
    let folder =
        project("define_ops! { class B; pub class B; } define_ops! { use B; op A(\"d.a\"): B; }");
    let done = ods_gen(folder.path(), &["check", "lib.rs"]);
    assert!(done.out.contains("its macro has two of that name"), "{}{}", done.out, done.err);
}
