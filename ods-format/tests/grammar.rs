//! Keeps the parser that is checked in true to the grammar.

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/syntax/parse/grammar.rs");
const HEAD: &str =
    "// @generated from ../grammar.pest. To renew it: RENEW=1 cargo test -p ods-format --test grammar

#![allow(warnings, clippy::all)]

pub struct Grammar;
";

#[test]
fn the_parser_is_what_the_grammar_generates() {
    let input = quote::quote!(
        #[grammar = "syntax/grammar.pest"]
        pub struct Grammar;
    );
    let parser = syn::parse2(pest_generator::derive_parser(input, false)).unwrap();
    let expected = format!("{HEAD}{}", prettyplease::unparse(&parser));
    if std::env::var_os("RENEW").is_some() {
        std::fs::write(PATH, &expected).unwrap();
    }
    let found = std::fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(found == expected, "{PATH} is stale; its first line says how to renew it");
}
