//! What the text of an unregistered type or attribute mentions keeps its meaning.

use insta::assert_snapshot;
use ods_runtime::PrintOptions;
use ods_runtime::prelude::*;

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true);
    ctx
}

fn print(text: &str) -> Result<String> {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    Ok(ir.parse(text)?.print(&ir))
}

/// The printed form of an op with `attributes`, after `definitions`. It must print as itself.
fn holding(definitions: &str, attributes: &str) -> String {
    let printed = print(&format!("{definitions}\n\"x.y\"() {{{attributes}}} : () -> ()")).unwrap();
    assert_eq!(print(&printed).unwrap(), printed);
    printed
}

#[test]
fn aliases_are_written_out() {
    let definitions = r#"#map = affine_map<(d0) -> (d0 * 2)>  !f = () -> i1  #l = loc("a":1:2)
        #inner = #far.box<#map>  #d = dense<1> : tensor<1xi8>"#;
    for (written, wanted) in [
        ("!far.t<#map>", "!far.t<affine_map<(d0) -> (d0 * 2)>>"),
        ("#far.a<[#inner]>", "#far.a<[#far.box<affine_map<(d0) -> (d0 * 2)>>]>"),
        ("!far.t<4x!f, () -> !f>", "!far.t<4x() -> i1, () -> (() -> i1)>"),
        (
            "#far.a<#l, loc(fused<#l>[#l])>",
            r#"#far.a<loc("a":1:2), loc(fused<loc("a":1:2)>["a":1:2])>"#,
        ),
        ("#far<#d>", "#far<dense<1> : tensor<1xi8>>"),
        (
            r##"#far.a<"#map", #map.x, #map<1>, ~#mapped>"##,
            r##"#far.a<"#map", #map.x, #map<1>, ~#mapped>"##,
        ),
    ] {
        let printed = holding(definitions, &format!("a = {written}"));
        assert!(printed.contains(&format!("{{a = {wanted}}}")), "{printed}");
    }
}

#[test]
fn a_set_with_inequalities_prints_through_an_alias() {
    let printed = holding("#s = affine_set<(d0) : (d0 >= 0)>", "a = #far.when<#s>");
    assert_snapshot!(printed, @r#"
    #set = affine_set<(d0) : (d0 >= 0)>
    module {
      "x.y"() {a = #far.when<#set>} : () -> ()
    }
    "#);
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let local = ir.parse(&printed).unwrap().print_with(&ir, PrintOptions::new().local_scope(true));
    assert_eq!(print(&local).unwrap(), printed);
}

#[test]
fn a_name_that_is_no_alias_never_becomes_one() {
    let printed = holding("", "a = #far.a<#map>, b = affine_map<(d0) -> (d0)>");
    assert_snapshot!(printed, @r#"
    #map1 = affine_map<(d0) -> (d0)>
    module {
      "x.y"() {a = #far.a<#map>, b = #map1} : () -> ()
    }
    "#);
    let printed = print("\"x.a\"() {a = #far.a<#later>} : () -> ()\n#later = 1").unwrap();
    assert_snapshot!(printed, @r#"
    module {
      "x.a"() {a = #far.a<#later>} : () -> ()
    }
    "#);
}

#[test]
fn distinct_attributes_stay_the_same_and_stay_apart() {
    let printed = holding(
        "#d = distinct[0]<>",
        "a = #far.a<distinct[5]<>, #d>, b = distinct[9]<>, c = distinct[5]<>",
    );
    assert_snapshot!(printed, @r#"
    module {
      "x.y"() {a = #far.a<distinct[0]<>, distinct[1]<>>, b = distinct[2]<>, c = distinct[0]<>} : () -> ()
    }
    "#);
}

#[test]
fn resources_keep_their_data_even_if_two_files_use_one_key() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let modules = ["0x01000000AA", "0x01000000BB"].map(|blob| {
        let text = format!(
            r#""x.y"() {{a = #far.a<dense_resource<w> : tensor<1xi8>>}} : () -> ()
            {{-# dialect_resources: {{ builtin: {{ w: "{blob}" }} }} #-}}"#
        );
        (ir.parse(&text).unwrap(), blob)
    });
    for (module, blob) in modules {
        let printed = module.print(&ir);
        assert!(
            printed.contains("dense_resource<w>") && printed.contains(&format!("w: \"{blob}\"")),
            "{printed}"
        );
    }
}

#[test]
fn writing_out_is_bounded() {
    // The first two use up nearly all that the file may expand to, without taking the time to write it.
    let (long, uses) = ("x".repeat(100_000), "#a, ".repeat(1330));
    let text = format!("#a = #far.a<{long}>\n#b = [{uses}#a]\n#c = #far.a<{}>", "#a ".repeat(200));
    let error = print(&text).unwrap_err().to_string();
    assert!(error.starts_with("<input>:3:") && error.contains("past the limit"), "{error}");
}
