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

#[test]
fn one_mistake_gives_one_message_in_the_users_file() {
    ["one_message_each", "rules"].into_iter().for_each(each_module_is_blamed_once);
}

fn each_module_is_blamed_once(case: &str) {
    let read = |extension| {
        fs::read_to_string(format!("{}/ui/{case}.{extension}", env!("CARGO_MANIFEST_DIR")))
    };
    let (source, output) = (read("rs").unwrap(), read("stderr").unwrap());
    let module_of = |line| source.lines().take(line).filter(|text| text.starts_with("mod ")).last();
    let mut lines = output.lines();
    let mut blamed = Vec::new();
    while let Some(message) =
        lines.find(|line| line.starts_with("error") || line.starts_with("warning"))
    {
        let place = lines.find_map(|line| line.trim_start().strip_prefix("--> ")).unwrap();
        let position = place.strip_prefix(&format!("ui/{case}.rs:")).expect(message);
        blamed.extend(module_of(position.split(':').next().unwrap().parse().unwrap()));
    }
    let mut modules: Vec<_> = source.lines().filter(|text| text.starts_with("mod ")).collect();
    modules.sort_unstable();
    blamed.sort_unstable();
    assert_eq!(blamed, modules);
}

#[test]
fn no_error_is_a_panic_in_a_constant() {
    assert!(!all_files("stderr").contains("evaluation panicked"));
}
