//! What the derives for types, attributes and enums refuse.

use crate::expand::{derive_attr, derive_enum, derive_type};

/// The codes of the errors in an expansion, which must be valid Rust all the same.
fn codes(derive: fn(&syn::DeriveInput) -> proc_macro2::TokenStream, item: &str) -> Vec<String> {
    let file: syn::File = syn::parse2(derive(&syn::parse_str(item).unwrap())).unwrap();
    let code = |item: &syn::Item| {
        let syn::Item::Macro(error) = item else { return None };
        let message = error.mac.parse_body::<syn::LitStr>().unwrap().value();
        Some(message.lines().next()?.rsplit_once('[')?.1.trim_end_matches(']').to_owned())
    };
    file.items.iter().filter_map(code).collect()
}

#[test]
fn each_mistake_in_a_format_gives_one_error() {
    for (format, expected) in [
        ("`<` $a (`,` $b^)? `>`", ""),
        ("`<` $a `>`", "never-bound"),
        ("$a $bb", "unknown-variable"),
        ("params $a", "bound-twice"),
        ("params $own", ""),
        ("params attr-dict", "misplaced"),
        ("params ref($a)", "misplaced"),
        ("struct(params) `,`", "misplaced"),
        ("qualified(params)", "qualified-argument"),
        ("(`x` $a^)? $b", "group-member"),
        ("$a (`x`^ $b)?", "bad-anchor"),
        ("$a (custom<X>(ref($a)) $b^)?", "group-opener"),
        ("custom<X>(ref($b), $a) $b", "ref-before-binding"),
        ("custom<X>(params)", "custom-argument"),
        ("struct(custom<X>($a, $b))", "custom-argument"),
        ("params custom<X>(\"1 +\")", "custom-not-rust"),
    ] {
        let fields = "a: u8, b: Option<u8>, #[param(self_type)] own: Type";
        let item = format!("#[attr(name = \"d.a\", format = {format:?})] struct A {{ {fields} }}");
        assert_eq!(codes(derive_attr, &item).join(" "), expected, "{format}");
    }
}

#[test]
fn each_mistake_in_a_declaration_gives_one_error() {
    for (item, expected) in [
        ("struct T;", "bad-name"),
        (r#"#[ty(name = "t")] struct T;"#, "bad-name"),
        (r#"#[ty(name = "d.t", transparent)] struct T;"#, "unknown-option"),
        (r#"#[ty(name = "d.t", allow(lost-value))] struct T;"#, "unknown-option"),
        (r#"#[ty(name = "d.t")] struct T(u8);"#, "declaration"),
        (r#"#[ty(name = "d.t")] struct T<X>;"#, "declaration"),
        (r#"#[ty(name = "d.t", parse = f)] struct T;"#, "conflicting-options"),
        (r#"#[ty(name = "d.t")] struct T(#[param(self_type)] Type);"#, "field-marker"),
        (r#"#[ty(name = "d.t")] struct T(#[param(optional)] Option<u8>);"#, "conflicting-options"),
        (
            r#"#[ty(name = "d.t", format = "params")] struct T { a: u8, #[param(rename = "a")] b: u8 }"#,
            "duplicate-name",
        ),
    ] {
        assert_eq!(codes(derive_type, item), [expected], "{item}");
    }
    let optional_self_type = r#"#[attr(name = "d.a")] struct A(#[param(self_type)] Option<Type>);"#;
    assert_eq!(codes(derive_attr, optional_self_type), ["field-type"]);
}

#[test]
fn each_mistake_in_an_enum_gives_one_error() {
    for (item, expected) in [
        ("enum E {}", "declaration"),
        ("enum E { A(u8) }", "declaration"),
        ("struct E(u32);", "declaration"),
        (r#"enum E { A, #[case("a")] B }"#, "duplicate-name"),
        ("#[cases(width = 65)] enum E { A }", "declaration"),
        ("#[cases(flags(a = 1, b = c))] struct E(u32);", "declaration"),
        ("#[cases(width = 8, flags(a = 1, b = 1 << 8))] struct E(u32);", "declaration"),
        (r#"#[cases(flags(a = 1), separator = ";")] struct E(u32);"#, "declaration"),
        (r#"#[cases(flags(a = 1, B("a|b") = 2))] struct E(u32);"#, "bad-name"),
    ] {
        assert_eq!(codes(derive_enum, item), [expected], "{item}");
    }
}
