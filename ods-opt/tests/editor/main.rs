//! The language server, and the errors after the first. In a text, `¦` is the cursor and `«` where an answer starts.

mod client;

use std::process::Command;

use client::{Client, URI};
use serde_json::{Value, json};

fn start(flags: &[&str]) -> Client {
    Client::start(Command::new(env!("CARGO_BIN_EXE_ods-opt")).arg("--lsp").args(flags)).unwrap()
}

fn plain(marked: &str) -> String {
    marked.replace(['¦', '«'], "")
}

fn marks(marked: &str, mark: char) -> Vec<Value> {
    let position = |(at, _)| {
        let before = plain(&marked[..at]);
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        json!({ "line": before.matches('\n').count(), "character": column })
    };
    marked.match_indices(mark).map(position).collect()
}

fn starts(answers: &[Value]) -> Vec<Value> {
    answers.iter().map(|answer| answer["range"]["start"].clone()).collect()
}

fn function(name: &str, body: &str) -> String {
    format!(
        "func.func @{name}(%a: i32, %x: f32) {{\n  {}\n  return\n}}\n",
        body.replace('\n', "\n  ")
    )
}

fn ask(marked: &str, method: &str, mut params: Value) -> Value {
    let mut client = start(&[]);
    client.open(&plain(marked));
    params["textDocument"] = json!({ "uri": URI });
    params["position"] = marks(marked, '¦').remove(0);
    client.ask(&format!("textDocument/{method}"), params)
}

#[track_caller]
fn assert_errors(marked: &str) {
    let diagnostics = start(&[]).open(&plain(marked));
    assert_eq!(starts(&diagnostics), marks(marked, '«'), "{marked}\n{diagnostics:#?}");
}

#[track_caller]
fn assert_references(marked: &str) {
    let found = ask(marked, "references", json!({ "context": { "includeDeclaration": true } }));
    assert_eq!(starts(found["result"].as_array().expect(marked)), marks(marked, '«'), "{marked}");
}

fn completions(marked: &str) -> Vec<String> {
    let items = ask(marked, "completion", json!({}))["result"].take();
    items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().into()).collect()
}

#[test]
fn each_mistake_is_one_error() {
    let later = function("g", "%b = arith.addf %x, %x : f32\n%c = «arith.addi %x, %x : f32");
    for body in [
        "%b = «arith.adi %a, %a : i32\n%c = arith.muli %b, %b : i32",
        "%b = arith.addi %a «%a : i32\n%c = arith.muli %b, %b : «i33x",
        "%b = arith.addi %a, %a\n«%c = arith.muli %b, %b : i32",
        "%b = arith.constant {n = 1 «2 : i32\n%c = arith.muli %b, %b : i32",
        "%b = arith.constant {n = «\"open} 2 : i32",
        "%b = arith.addi «%u, «%v : i32",
        "%b = arith.addi %a, «%x : i32",
        "«%a = arith.addi %a, %a : i32",
        "scf.for %i = %a «too %a step %a : i32 {\n  %b = arith.addi %i «%i : i32\n}",
        "«scf.four %i = %a to %a {\n  yield %i, %j\n}",
        "%r = scf.execute_region -> i32 {\n  «scf.yeld %a : i32\n}\n%c = arith.muli %r, %r : i32",
        "cf.br ^next(%a : i32)\n^next(%n «i32):\n%c = arith.muli %n, %n : i32",
        "cf.br «^nowhere\n^next:",
        "\"scf.execute_region\"() ({\n  %b = «arith.adi\n}) : () «()",
        "«) ] é",
        "«, %b = arith.addi %a, %a : i32\n%c = arith.muli %b, %b : i32",
    ] {
        assert_errors(&(function("f", body) + &later));
    }
}

#[test]
fn a_broken_function_or_alias_is_still_defined() {
    let caller = function("g", "call @f(%a, %x) : (i32, f32) -> ()");
    assert_errors(
        &(function("f", "%b = arith.addi %a, %a : i32").replace("f32", "«f33") + &caller),
    );
    assert_errors(&format!(
        "!w = «i3x\n!v = tuple<!w>\n{}",
        function("f", "%b = arith.addi %a, %a : !w")
    ));
    assert_errors("«}\nmodule {\n  func.func @f() {\n    return«");
}

#[test]
fn errors_stand_where_their_text_does() {
    let wrong =
        "%s = arith.constant {n = \"𝛑é\"} 1 : i32 %b = «arith.addi %x, %x : f32 loc(\"a.c\":1:1)";
    let part = function("f", wrong);
    assert_errors(&format!("{part}// -----\n{part}").replace('\n', "\r\n"));
    assert_errors("\u{FEFF}module { «oops }");
}

#[test]
fn the_flags_of_the_driver_hold() {
    let text = "\"far.op\"() : () -> ()";
    assert_eq!(start(&[]).open(text).len(), 1);
    let mut client = start(&["--allow-unregistered-dialect"]);
    assert!(client.open(text).is_empty());
    assert_eq!(client.edit(&text[1..]).len(), 1);
    client.ask("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn a_text_is_read_wherever_it_is_cut_or_has_a_gap() {
    let body = "%r:2 = scf.if %p -> (!w, i32) {\n  scf.yield %a, %a : i32, i32\n} else {\n  \
                \"scf.yield\"(%a, %a) {n = \"é\"} : (i32, i32) -> ()\n}\ncf.br ^b(%r#1 : i32)\n^b(%n: i32):";
    let text =
        format!("!w = i32\nmodule @m {{\n{}}}", function("f", body).replace("%x: f32", "%p: i1"));
    let mut client = start(&[]);
    assert!(client.open(&text).is_empty());
    for (at, character) in text.char_indices() {
        for rest in ["", &text[at + character.len_utf8()..]] {
            let marked = format!("{}¦{rest}", &text[..at]);
            let diagnostics = client.open(&plain(&marked));
            assert!(!json!(diagnostics).to_string().contains("panicked"), "{marked}");
            let place =
                json!({ "textDocument": { "uri": URI }, "position": marks(&marked, '¦')[0] });
            for method in ["hover", "completion", "documentSymbol"] {
                let answer = client.ask(&format!("textDocument/{method}"), place.clone());
                assert!(answer["error"].is_null(), "{marked}\n{answer}");
            }
        }
    }
}

#[test]
fn references_follow_scopes() {
    let other = function("g", "%b = arith.addi %a, %a : i32");
    for body in [
        "«%b = scf.execute_region -> i32 {\n  %b = arith.addi %a, %a : i32\n  scf.yield %b : i32\n}\n\
         %c = arith.muli «%¦b, %a : i32",
        "«%b:2 = arith.mului_extended %a, %a : i32\n%c = arith.muli «%b#0, «%¦b#1 : i32",
        "«%b = arith.adi %a, %a : i32\n%c = arith.mul «%b¦",
        "scf.for «%b = %a too %a {\n  %c = arith.muli «%¦b, %a : i32\n}",
        "cf.br «^n¦\n«^n:\nscf.execute_region {\n  cf.br ^n\n^n:\n  scf.yield\n}",
        "cf.br ^n(%a : i32)\n^n(«%b: i32):\n%c = arith.muli «%¦b, %a : i32",
    ] {
        assert_references(&(function("f", body) + &other));
    }
    assert_references("«#¦l = loc(unknown)\nmodule {} loc(«#l)");
    assert_references(
        "module @m {\n  func.func private «@f()\n}\nfunc.func private @f() attributes {a = @m::«@¦f, b = @f}",
    );
}

#[test]
fn renaming_checks_the_new_name() {
    let generic = "\"func.func\"() <{sym_name = \"g\", sym_visibility = \"private\", function_type = () -> ()}> ({}) : () -> ()\n";
    let text = generic.to_owned() + &function("f", "call @¦g() : () -> ()");
    let rename = |text: &str, name: &str| ask(text, "rename", json!({ "newName": name }));
    let edits = rename(&text, "h")["result"]["changes"][URI].take();
    assert_eq!([&edits[0]["newText"], &edits[1]["newText"]], ["\"h\"", "@h"]);
    assert_eq!(rename(&text, "@f")["error"]["message"], "`@f` is already defined");
    let text = function("f", "%¦b = arith.addi %a, %a : i32");
    assert_eq!(rename(&text, "x")["error"]["message"], "`%x` is already defined");
    assert_eq!(rename(&text, "a b")["error"]["message"], "`%a b` is not a name that this can have");
}

#[test]
fn hover_shows_types_and_ops() {
    let hover = |body: &str| {
        ask(&function("f", body), "hover", json!({}))["result"]["contents"]["value"].to_string()
    };
    assert!(hover("%¦b:2 = arith.addui_extended %a, %a : i32, i1").contains("%b: i32, i1"));
    assert!(hover("%b = arith.negf %¦x : f32").contains("%x: f32"));
    let page = hover("%b = arith.su¦bi");
    assert!(page.contains("arith.subi $lhs `,` $rhs") && page.contains("Subtracts"), "{page}");
}

#[test]
fn the_outline_nests_symbols() {
    let text = format!("¦!w = i32\nmodule @m {{\n{}}} // End.\n", function("f", "oops"));
    let outline = ask(&text, "documentSymbol", json!({}))["result"].take();
    let (module, function) = (&outline[1], &outline[1]["children"][0]);
    assert_eq!([&outline[0]["name"], &module["name"], &function["name"]], ["!w", "@m", "@f"]);
    assert_eq!(module["range"]["end"], json!({ "line": 6, "character": 1 }));
}

#[test]
fn completion_offers_what_fits() {
    let inside = |body: &str| {
        completions(&(function("g", "%far = arith.negf %x : f32") + &function("f", body)))
    };
    let has = |body: &str, label: &str| inside(body).iter().any(|offered| offered == label);
    let scoped = "scf.execute_region {\n  %in = arith.negf %x : f32\n}\n%b = arith.negf %x : f32\n\
                  %c = arith.negf %¦\n%d = arith.negf %x : f32";
    assert_eq!(inside(scoped), ["%a", "%x", "%b"]);
    assert_eq!(inside("%b = arith.addi %a, %a ov¦ : i32"), ["overflow"]);
    assert_eq!(inside("%b = arith.addi %a, %a overflow<¦"), ["none", "nsw", "nuw"]);
    assert_eq!(inside("scf.for %i = %a ¦"), ["to"]);
    assert_eq!(inside("cf.br ^¦\n^next:"), ["^next"]);
    assert_eq!(inside("call @¦"), ["@g", "@f"]);
    assert_eq!(inside("// arith.¦"), [""; 0]);
    assert!(has("%b = arith.cmpf o¦", "oeq") && !has("%b = arith.cmpf ¦", "arith.addi"));
    assert!(has("%b = arith.¦", "arith.addi") && has("ca¦", "call") && has("oops\n¦", "scf.for"));
    assert!(has("%b = llvm.mlir.zero : !¦", "!llvm.ptr"));
}

/// The lines of the errors that the command line shows.
fn error_lines(name: &str, text: &str, flags: &[&str]) -> Vec<usize> {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    let run = Command::new(env!("CARGO_BIN_EXE_ods-opt")).arg(&path).args(flags).output().unwrap();
    let messages = String::from_utf8(run.stderr).unwrap();
    let places = messages.lines().filter_map(|line| line.split_once(": error: "));
    places.map(|(place, _)| place.rsplit(':').nth(1).unwrap().parse().unwrap()).collect()
}

#[test]
fn the_command_line_shows_further_errors_but_not_to_a_test() {
    let text = function("f", "oops // expected-error {{unknown op}}")
        + &function("g", "%b = arith.addi %x, %x : f32")
        + &function("h", "%b = arith.addi %a %a");
    assert_eq!(error_lines("further.mlir", &text, &[]), [2, 6, 10]);
    assert_eq!(error_lines("further.mlir", &text, &["--verify-diagnostics"]), [0; 0]);
    assert_eq!(error_lines("many.mlir", &"no.op\n".repeat(100), &[]).len(), 20);
}

#[test]
fn broken_ops_inside_each_other_are_read_once() {
    let text = "\"builtin.module\"() ({\n".repeat(200) + &"}) : oops\n".repeat(200);
    assert_eq!(start(&[]).open(&text).len(), 200);
}

#[test]
fn a_banner_is_no_split_marker() {
    let body = "// ----- step 2 -----\n// ------------------\n%b = arith.addi %a, %a : i32";
    assert_errors(&format!("{0} // ----- \n{0}", function("f", body)));
}

#[test]
fn each_function_reports_its_undefined_values() {
    let (first, second) = ("%b = arith.addi «%u, %a : i32", "%b = arith.negf «%u : f32");
    assert_errors(&(function("f", first) + &function("g", second) + &function("h", first)));
}

#[test]
fn a_missing_brace_is_one_error_that_points_at_the_open_one() {
    for marked in [
        function("f", "").replace("{", "¦{ // {").replace("}\n", "«") + &function("g", ""),
        "func.func @f(%p: i1) {\n  scf.if %p ¦{\n    scf.yield\n  «return\n}".into(),
        "module {\n  func.func @f() ¦{\n    return\n«}".into(),
        "module ¦{ module {}«".into(),
    ] {
        let errors = start(&[]).open(&plain(&marked));
        assert_eq!(errors.len(), 1, "{errors:#?}");
        let note = &errors[0]["relatedInformation"][0]["location"];
        assert_eq!(note["range"]["start"], marks(&marked, '¦')[0]);
    }
    assert_errors("module {\n  module {}\nmodule {}\n}");
}

/// The edits that rename what is at the cursor, or why there are none.
fn renaming(marked: &str, name: &str) -> Value {
    let mut client = start(&["--allow-unregistered-dialect"]);
    client.open(&plain(marked));
    let position = marks(marked, '¦').remove(0);
    let params = json!({ "textDocument": { "uri": URI }, "position": position, "newName": name });
    client.ask("textDocument/rename", params)
}

#[test]
fn renaming_changes_the_uses_and_nothing_else() {
    for marked in [
        r#""func.func"() ({}) {a = «@¦g, sym_name = «"g", sym_visibility = "private", function_type = () -> ()} : () -> ()"#,
        r#""builtin.module"() <{"sym_name" = «"g"}> ({^b:}) : () -> () "x.y"() {a = «@¦g} : () -> ()"#,
        "module @m attributes {x.entry = «@f} { func.func private «@¦f() }",
        r#"func.func private «@¦f() module @m { "x.y"() {a = @f} : () -> () }"#,
        r#"func.func private «@¦f() "x.y"() {u = #x.u<http://a>, s = «@f} : () -> ()"#,
        r#"«%¦b = "x.d"() : () -> i1 "x.u"(«%b) {k = #x.a<%b>} : (i1) -> ()"#,
        "«!¦llvm = i32\nfunc.func private @f(«!llvm, !llvm<ptr>)",
        "«!¦w = i32\nfunc.func private @f(!llvm.array<2 x «!w>, !x.y<«!w>)",
        r#"func.func @f(%p: i1) { scf.if %p { %a = "x.d"() : () -> i1 } «%¦b = "x.d"() : () -> i1 return }"#,
    ] {
        let answer = renaming(marked, "a");
        let edits = answer["result"]["changes"][URI].as_array();
        assert_eq!(
            edits.map(|edits| starts(edits)),
            Some(marks(marked, '«')),
            "{marked}\n{answer}"
        );
    }
    let text =
        "func.func @f(%m: memref<4xi1>, %¦1: index) { affine.load %m[%1-1] : memref<4xi1> return }";
    assert_eq!(renaming(text, "i")["result"]["changes"][URI][1]["newText"], "%i ");
}

#[test]
fn a_renaming_that_does_harm_is_refused() {
    let refusal = |marked: &str| renaming(marked, "a")["error"]["message"].to_string();
    // The use of the later `%a` would get the renamed value.
    let captured = r#""x.r"() ({ "x.u"(%a) : (i1) -> () %¦b = "x.d"() : () -> i1 }) : () -> ()
        %a = "x.d"() : () -> i1"#;
    assert!(refusal(captured).contains("change what the text means"));
    assert!(refusal(&captured.replacen("-> i1", "-> i8", 1)).contains("would cause an error"));
    assert!(refusal(&format!("module @¦m {{}}\n{}", "no.op\n".repeat(600))).contains("too many"));
}

#[test]
fn completion_knows_types_strings_and_brackets() {
    for marked in [
        &function("f", "%b = arith.constant 1 : ¦"),
        "func.func @f(%a: ¦)",
        "!w = ¦",
        "!w = !llvm.array<2 x ¦>",
    ] {
        let offered = completions(marked).join(" ");
        assert!(offered.contains("index") && !offered.contains('%'), "{marked}: {offered}");
    }
    for body in [r#"cf.assert %a, "\" %¦""#, r#"cf.assert %a, "a ¦""#, r#"oops "\"" // %¦"#] {
        assert_eq!(completions(&function("f", body)), [""; 0]);
    }
    assert!(completions("#m = #arith.fastmath<nnan, ¦>").contains(&"ninf".into()));
    assert!(completions("#m = #arith.fastmath<¦>").contains(&"fast".into()));
}

#[test]
fn hover_shows_the_type_of_one_result() {
    for used in ["%¦r#1", "%r#¦1"] {
        let body = format!("%r:2 = arith.addui_extended %a, %a : i32, i1\ncf.assert {used}, \"\"");
        let shown = ask(&function("f", &body), "hover", json!({}));
        assert_eq!(shown["result"]["contents"]["value"], "```mlir\n%r#1: i1\n```");
    }
}
