//! What the compiler says of mistakes. `TRYBUILD=overwrite` renews the expected output; read it before you commit it.

use std::fs;

use ods_format::diagnostic::Code;

const CATALOGUE: &str = include_str!("../../../docs/errors.md");

fn all_files(extension: &str) -> String {
    let paths = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/ui"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn mistakes_are_explained() {
    trybuild::TestCases::new().compile_fail("ui/*.rs");
}

#[test]
fn every_rule_has_a_case() {
    let output = all_files("stderr");
    // Two of these three are notes, which only `ods-gen check` gives. Its tests also cover `TooLong`.
    for code in Code::ALL
        .iter()
        .filter(|code| ![Code::EmptyTypeList, Code::MlirMisreads, Code::TooLong].contains(code))
    {
        assert!(output.contains(&format!("[{code}]")), "no case gives `{code}`");
    }
}

#[test]
fn the_catalogue_is_what_gets_compiled() {
    let (mistakes, repairs) = (all_files("rs"), include_str!("repairs.rs"));
    let sections = CATALOGUE.split("\n## ").filter(|section| !section.starts_with("Notes"));
    let examples = sections
        .flat_map(|section| section.split("```diff\n").skip(1))
        .filter_map(|rest| rest.split("```").next());
    for line in examples.flat_map(str::lines) {
        let (sign, code) = line.split_at(1);
        assert!(sign == "+" || mistakes.contains(code.trim()), "not under ui/: {line}");
        assert!(sign == "-" || repairs.contains(code.trim()), "not in repairs.rs: {line}");
    }
}
