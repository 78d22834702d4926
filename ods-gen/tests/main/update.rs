//! Importing again, from dumps, so that it runs without LLVM.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::project::{edit, succeed};
use crate::tablegen::{dump, dump_with_type};
use crate::{folder_with, ods_gen};

/// A crate that was made from a dump, which can then change.
struct Crate {
    folder: tempfile::TempDir,
    root: PathBuf,
}

impl Crate {
    fn new(dump: &Value) -> Crate {
        let folder = folder_with("demo.json", dump.to_string());
        succeed(folder.path(), "new demo --from demo.json");
        Crate { root: folder.path().join("demo"), folder }
    }

    fn change(&self, dump: &Value) {
        fs::write(self.folder.path().join("demo.json"), dump.to_string()).unwrap();
    }

    fn file(&self, name: &str) -> PathBuf {
        self.root.join(format!("src/demo/{name}.rs"))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    #[track_caller]
    fn refuses(&self, flags: &[&str], why: &str) {
        let done = ods_gen(&self.root, &[&["update"], flags].concat());
        assert!(done.status == Some(1) && done.err.contains(why), "{}", done.err);
    }
}

/// The dump with one more op, which comes first and has a predicate that would like the name of the old one.
fn larger_dump() -> Value {
    let mut dump = dump();
    dump["!instanceof"]["Op"] = json!(["Demo_NewOp", "Demo_GoodOp", "Demo_BadOp"]);
    dump["Odd'"] = json!({"!superclasses": ["TypeConstraint"], "predicate": {"def": "IsStrange"}});
    dump["IsStrange"] = json!({"!superclasses": ["CPred"], "predExpr": "isStrange($_self)"});
    dump["Demo_NewOp"] = json!({
        "!superclasses": ["Op"], "opDialect": {"def": "Demo"}, "opName": "new", "hasFolder": 1,
        "arguments": {"args": [[{"def": "Odd'"}, "in"]]},
    });
    dump
}

#[test]
fn an_update_only_adds_to_what_was_written_by_hand() {
    let demo = Crate::new(&dump());
    edit(&demo.file("ported"), "fn verify_good", "Ok(())", "mine(op) // Größe\r");
    edit(&demo.root.join("src/lib.rs"), "//!", "\n", "\nmod mine;\n");
    let before = demo.read("ported");
    succeed(&demo.root, "update --check");

    demo.change(&larger_dump());
    demo.refuses(&["--check"], "src/demo/ops.rs");
    assert_eq!(demo.read("ported"), before);
    succeed(&demo.root, "update");
    succeed(&demo.root, "update --check");
    let after = demo.read("ported");
    let added = after.strip_prefix(&before).expect(&after);
    assert!(
        added.contains("fn fold_new(")
            && added.contains("isStrange")
            && !added.contains("struct Odd;"),
        "{added}"
    );
    assert_eq!(demo.read("ops").matches("r#in: Odd)").count(), 2);
    assert!(fs::read_to_string(demo.root.join("src/lib.rs")).unwrap().contains("mod mine;"));

    demo.change(&dump());
    assert!(succeed(&demo.root, "update").contains("no longer call for `demo::ported::fold_new`"));
    assert_eq!(demo.read("ported"), after);
}

#[test]
fn a_change_of_the_cpp_of_a_stub_is_told() {
    let (demo, mut dump) = (Crate::new(&dump()), dump());
    dump["IsOdd"]["predExpr"] = json!("isVeryOdd($_self)");
    demo.change(&dump);
    demo.refuses(&["--check"], "`demo::Odd` have changed");
    assert!(succeed(&demo.root, "update").contains("`demo::Odd` have changed"));
    succeed(&demo.root, "update --check");
}

#[test]
fn an_edit_of_a_generated_file_is_not_lost() {
    let demo = Crate::new(&dump());
    edit(&demo.file("ops"), "GoodOp", "verify =", "fold = mine; verify =");
    let [ops, ported] = ["ops", "ported"].map(|name| demo.read(name));
    demo.change(&larger_dump());
    demo.refuses(&[], "by hand in src/demo/ops.rs");
    assert_eq!([demo.read("ops"), demo.read("ported")], [ops, ported]);
    succeed(&demo.root, "update --force");
    assert!(!demo.read("ops").contains("mine"));
}

#[test]
fn what_is_declared_by_hand_is_listed_and_not_generated() {
    let demo = Crate::new(&dump());
    let own = r#"define_ops! { pub op Better("demo.bad"); }
        #[derive(Type)] #[ty(name = "demo.token")] pub struct TokenType;"#;
    fs::write(demo.file("ported"), own).unwrap();
    succeed(&demo.root, "update");
    let main = demo.read("mod");
    assert!(main.contains("types(TokenType)") && main.contains("ops(GoodOp, Better)"), "{main}");
    assert!(!demo.read("ops").contains("demo.bad") && !demo.read("ported").contains("verify_bad"));
    assert!(demo.read("ported").contains("verify_good"));

    let mut dump = dump();
    dump["Demo_BadOp"]["arguments"] = json!({"args": []});
    demo.change(&dump);
    demo.refuses(&["--check"], "the record of `demo.bad` has changed");
}

#[test]
fn a_type_gets_its_format_once_its_directive_is_written() {
    let demo = Crate::new(&dump_with_type("`<` custom<Extent>($size, $depth) `>`"));
    assert!(demo.read("types").contains("pub struct CellType(pub Verbatim);"));
    assert!(
        demo.read("ported").contains("pub fn parse(parser: &mut Parser) -> Result<(u32, u32)>")
    );
    edit(&demo.file("ported"), "impl Extent", "pub const UNWRITTEN: bool = true;", "");
    succeed(&demo.root, "update");
    assert!(!demo.read("types").contains("Verbatim"));

    demo.change(&dump());
    succeed(&demo.root, "update");
    assert!(!demo.file("types").exists());
}

#[test]
fn stubs_may_move_and_tests_are_no_stubs() {
    let demo = Crate::new(&dump());
    let own = r#"pub use crate::checks::*;
        #[cfg(test)] mod tests { fn fold_new() {} define_ops! { op Fake("demo.good"); } }
"#;
    fs::remove_file(demo.file("ported")).unwrap();
    fs::create_dir(demo.root.join("src/demo/ported")).unwrap();
    fs::write(demo.file("ported/mod"), own).unwrap();
    demo.change(&larger_dump());
    assert!(succeed(&demo.root, "update").contains("`demo::ported::fold_new` is a new stub"));
    let ported = demo.read("ported/mod");
    assert!(ported.contains("pub fn fold_new") && !ported.contains("verify_good"), "{ported}");
    assert!(!demo.file("ported").exists() && demo.read("ops").contains("op GoodOp"));
}

#[test]
fn nothing_is_rewritten_or_removed_on_the_word_of_a_damaged_file() {
    let demo = Crate::new(&dump());
    edit(&demo.file("ops"), "format", "`:`", "`:,`");
    demo.refuses(&[], "by hand");
    fs::write(demo.root.join("notes.txt"), "mine").unwrap();
    edit(&demo.root.join("ods.lock"), "[files]", "\n", "\n\"notes.txt\" = \"0\"\n");
    succeed(&demo.root, "update --force");
    assert!(demo.root.join("notes.txt").exists());
    edit(&demo.root.join("src/lib.rs"), "// From here", "From", "");
    demo.refuses(&[], "has lost the line");
}

#[test]
fn the_settings_replace_a_format_and_close_a_dialect() {
    let demo = Crate::new(&dump_with_type("`<` params `>`"));
    assert!(demo.read("mod").contains("allow_unknown_types"));
    let settings = demo.root.join("ods.toml");
    edit(&settings, "complete", "[]", r#"["demo"]"#);
    edit(&settings, "[formats]", "\n", "\n\"demo.bad\" = \"$in attr-dict `of` type($in)\"\n");
    succeed(&demo.root, "update");
    assert!(
        !demo.read("mod").contains("allow_unknown_types")
            && demo.read("ops").contains("`of` type($in)")
    );
    edit(&settings, "[formats]", "demo.bad", "demo.worse");
    demo.refuses(&[], "`demo.worse`, which is neither");
}
