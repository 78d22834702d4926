//! Files that are saved oddly, too large or too deep, and files that are written.

use std::fs;

use crate::{folder_with, ods_gen};

const OP: &str =
    "define_ops! {\n// a comment\n/// Größe.\nop A(\"d.a\") { format = \"attr-dict\"; }\n}\n";

#[test]
fn marks_and_line_ends_make_no_difference() {
    let utf16 =
        |unit: fn(u16) -> [u8; 2]| format!("\u{FEFF}{OP}").encode_utf16().flat_map(unit).collect();
    let forms: [Vec<u8>; 6] = [
        format!("\u{FEFF}{OP}").into(),
        OP.replace('\n', "\r\n").into(),
        OP.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [utf16(u16::to_le_bytes), vec![b'\n']].concat(),
    ];
    let doc = |bytes: &[u8]| ods_gen(folder_with("a.rs", bytes).path(), &["doc", "a.rs"]).out;
    let plain = doc(OP.as_bytes());
    assert!(plain.contains("Größe."));
    for bytes in forms {
        assert_eq!(doc(&bytes), plain);
    }
}

#[test]
fn other_encodings_are_named() {
    let latin1: Vec<u8> = OP.chars().map(|c| c as u8).collect();
    let done = ods_gen(folder_with("a.rs", latin1).path(), &["doc", "a.rs"]);
    assert!(
        done.status == Some(0) && done.err.contains("not UTF-8, first on line 3"),
        "{}",
        done.err
    );
    let unmarked: Vec<u8> = OP.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let done = ods_gen(folder_with("a.rs", unmarked).path(), &["doc", "a.rs"]);
    assert!(done.status == Some(1) && done.err.contains("UTF-16 without"), "{}", done.err);
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn an_included_file_that_tablegen_cannot_read_is_named() {
    let folder = folder_with("root.td", "\u{FEFF}include \"part.td\"\n");
    fs::write(folder.path().join("part.td"), "\u{FEFF}class A;\n").unwrap();
    let done = ods_gen(folder.path(), &["check", "root.td"]);
    assert!(done.err.contains("part.td starts with a byte order mark"), "{}", done.err);
}

#[test]
fn what_is_too_deep_or_too_large_is_refused() {
    let many = |text: &str| text.repeat(10_000);
    let format = |text: String| format!("define_ops! {{ op A(\"d.a\") {{ format = {text:?}; }} }}");
    let classes: String = (0..40).map(|n| format!("class C{}: C{n} + C{n};", n + 1)).collect();
    let cases = [
        (format!("const A: u8 = {}1{};", many("("), many(")")), "more than 4096 deep"),
        (format!("type A = {}C{};", many("A<B, "), many(">")), "more than 4096 deep"),
        (format!("fn f() {{ {}{{}} }}", many("if a {} else ")), "more than 4096 deep"),
        (format!("fn f() {{ {}1 }}", many("|a, b| ")), "more than 4096 deep"),
        (format!("define_ops! {{ class C0; {classes} op A(\"d.a\"): C40; }}"), "[bad-class]"),
        (format(many("`a` ")), "longer than 16384 bytes"),
        (format("$a ".repeat(300)), "[too-long]"),
        (format(format!("custom<D>(\"{}1\") attr-dict", many("-"))), "at most 200 bytes"),
        (" ".repeat(17 << 20), "limit of 16 MiB"),
    ];
    for (text, message) in cases {
        let done = ods_gen(folder_with("a.rs", text).path(), &["check", "a.rs"]);
        let said = done.out + &done.err;
        assert!(done.status == Some(1) && said.contains(message), "no {message} in {said}");
    }
}

#[test]
fn what_is_just_below_the_limit_or_only_long_is_read() {
    let deep = format!("const A: u8 = {}1{};", "(".repeat(4000), ")".repeat(4000));
    let long = format!(
        "{}const B: [u8; 5000] = [{}];",
        "/// Text.\n".repeat(5000),
        "1 << 2,".repeat(5000)
    );
    let folder = folder_with("a.rs", [&deep, &long, &"fn f() {}".repeat(5000), OP].concat());
    assert!(ods_gen(folder.path(), &["check", "a.rs"]).out.starts_with("checked 1 op: 0 errors"));
}

#[test]
fn an_output_file_is_replaced_only_by_a_whole_result() {
    let folder = folder_with("a.rs", OP);
    let (run, read) = (
        |arguments: &[&str]| ods_gen(folder.path(), arguments).status,
        |name| fs::read_to_string(folder.path().join(name)).unwrap(),
    );
    assert_eq!(run(&["doc", "a.rs", "-o", "out"]), Some(0));
    assert_eq!(run(&["expand", "a.rs", "--only", "absent", "-o", "out"]), Some(1));
    assert!(read("out").contains("Größe."));
    assert_eq!(run(&["expand", "a.rs", "-o", "out"]), Some(0));
    assert!(read("out").contains("struct AHandle"));
    assert_eq!(run(&["doc", "a.rs", "-o", "./a.rs"]), Some(1));
    assert_eq!((read("a.rs").as_str(), folder.path().read_dir().unwrap().count()), (OP, 2));
}

#[test]
fn new_leaves_nothing_behind_if_it_fails_half_way() {
    let folder = folder_with("tests", "a file, where a folder is needed");
    assert_eq!(ods_gen(folder.path(), &["new", "."]).status, Some(1));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
