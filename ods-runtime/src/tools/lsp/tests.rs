//! The protocol, with all messages there from the start. `ods-opt` has the tests of the answers themselves.

use std::io::Cursor;

use super::*;
use crate::prelude::{Dialect, define_ops};

#[derive(Dialect)]
#[dialect(name = "risky", ops(Checked, Written))]
struct Risky;

define_ops! {
    op Checked("risky.checked") {
        format = "attr-dict";
        verify = |_, _| panic!("in a verifier");
    }

    op Written("risky.written") {
        parse = |_, _| panic!("in a parser");
        print = |_, _| {};
    }
}

fn framed(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn request(id: i32, method: &str, params: Value) -> String {
    framed(json!({ "id": id, "method": method, "params": params }))
}

fn notice(method: &str, params: Value) -> String {
    framed(json!({ "method": method, "params": params }))
}

fn open(text: &str) -> String {
    let document = json!({ "uri": "file:///a", "languageId": "", "version": 1, "text": text });
    notice("textDocument/didOpen", json!({ "textDocument": document }))
}

fn change(version: i32, change: Value) -> String {
    let document = json!({ "uri": "file:///a", "version": version });
    notice(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": [change] }),
    )
}

fn outline(id: i32) -> String {
    request(id, "textDocument/documentSymbol", json!({ "textDocument": { "uri": "file:///a" } }))
}

/// What a server sends for `input`, and whether it ends well.
fn exchange(input: &[String]) -> (Vec<Value>, bool) {
    let (sender, receiver) = sync_channel(READ_AHEAD);
    let mut input = Cursor::new(input.concat());
    std::iter::from_fn(|| transport::read(&mut input)).for_each(|read| sender.send(read).unwrap());
    drop(sender);
    let context = || {
        let mut ctx = Context::new();
        ctx.register::<Risky>();
        ctx
    };
    let mut output = Vec::new();
    let ends_well = Server::new("test", &context, &mut output).run(&receiver).unwrap();
    let output = String::from_utf8(output).unwrap();
    let bodies =
        output.split("Content-Length").filter_map(|message| message.split_once("\r\n\r\n"));
    (bodies.map(|(_, body)| serde_json::from_str(body).unwrap()).collect(), ends_well)
}

/// What an initialized server sends for `input`.
fn answers(input: &[String]) -> Vec<Value> {
    exchange(&[&[request(0, "initialize", json!({}))], input].concat()).0.split_off(1)
}

fn codes(answers: &[Value]) -> Value {
    answers.iter().map(|answer| json!([answer["id"], answer["error"]["code"]])).collect()
}

#[test]
fn requests_are_taken_between_initialize_and_shutdown() {
    let (start, stop) = (request(2, "initialize", json!({})), request(3, "shutdown", Value::Null));
    let exit = notice("exit", Value::Null);
    let (sent, ends_well) =
        exchange(&[outline(1), start.clone(), stop, outline(4), exit.clone(), outline(5)]);
    assert_eq!(codes(&sent), json!([[1, -32002], [2, null], [3, null], [4, -32600]]));
    assert!(ends_well && !exchange(&[start, exit]).1);
}

#[test]
fn what_is_malformed_is_refused_and_the_server_goes_on() {
    let sent = answers(&[
        framed("{ not JSON"),
        "no header\r\n\r\nContent-Length: many\r\n\r\n{}".into(),
        framed(json!({ "id": 1, "method": 7 })),
        request(2, "textDocument/hover", json!({ "position": "here" })),
        request(3, "textDocument/juggle", json!({})),
        notice("textDocument/didOpen", json!([])),
        change(2, json!({ "text": "" })),
        outline(4),
        request(5, "shutdown", Value::Null),
        "Content-Length: 999999999999999\r\n\r\n{".into(),
    ]);
    let expected = json!([
        [null, -32700],
        [1, -32600],
        [2, -32602],
        [3, -32601],
        [4, -32602],
        [5, null],
        [null, -32700]
    ]);
    assert_eq!(codes(&sent), expected);
}

#[test]
fn a_cancelled_request_is_not_worked_on() {
    let cancel = |id| notice("$/cancelRequest", json!({ "id": id }));
    let sent = answers(&[open(""), outline(1), outline(2), cancel(1), cancel(9), outline(3)]);
    assert_eq!(codes(&sent[1..]), json!([[1, -32800], [2, null], [3, null]]));
}

#[test]
fn only_the_last_of_several_edits_is_checked() {
    let between = |start: u32, end: u32, text: &str| {
        let [start, end] = [start, end].map(|column| json!({ "line": 0, "character": column }));
        json!({ "range": { "start": start, "end": end }, "text": text })
    };
    let close = notice("textDocument/didClose", json!({ "textDocument": { "uri": "file:///a" } }));
    let sent = answers(&[
        open("module @\"𝛑\" {}\r\n"),
        change(2, between(11, 11, "r")),
        change(3, between(900, 2, " oops")),
        outline(1),
        close,
    ]);
    assert_eq!((sent.len(), &sent[1]["params"]["version"]), (4, &json!(3)));
    assert_eq!(sent[1]["params"]["diagnostics"][0]["range"]["start"]["character"], 17);
    assert_eq!(sent[2]["result"][0]["name"], "@\"𝛑r\"");
    assert_eq!(sent[3]["params"]["diagnostics"], json!([]));
}

#[test]
fn a_panic_in_a_hook_is_a_diagnostic_of_its_part() {
    let text = "risky.checked\n// -----\nrisky.written\n// -----\nrisky.unknown";
    let sent = answers(&[open(text), outline(1), open("risky.checked\nmodule @m {}"), outline(2)]);
    let message = |index: usize| sent[0]["params"]["diagnostics"][index]["message"].to_string();
    assert!(message(0).contains("panicked: in a verifier"));
    assert!(message(1).contains("panicked: in a parser") && message(2).contains("unknown op"));
    assert_eq!(sent[1]["error"]["code"], -32603);
    assert_eq!(sent[3]["result"][0]["name"], "@m");
}

#[test]
fn a_uri_is_any_string() {
    for uri in ["file:///a[1].mlir", "file:///é.mlir", "file:///a b.mlir"] {
        let document =
            json!({ "uri": uri, "languageId": "", "version": 1, "text": "module @m {}" });
        let position = json!({ "line": 0, "character": 8 });
        let params = json!({ "textDocument": document, "position": position, "newName": "n" });
        let sent = answers(&[
            notice("textDocument/didOpen", params.clone()),
            request(1, "textDocument/definition", params.clone()),
            request(2, "textDocument/rename", params),
        ]);
        assert_eq!([&sent[0]["params"]["uri"], &sent[1]["result"]["uri"]], [uri, uri]);
        assert_eq!(sent[2]["result"]["changes"][uri][0]["newText"], "@n");
    }
}

fn edit(
    start: (u32, u32),
    end: (u32, u32),
    text: &str,
) -> lsp_types::TextDocumentContentChangeEvent {
    let [start, end] = [start, end].map(|(line, column)| Position::new(line, column));
    let range = Some(lsp_types::Range::new(start, end));
    lsp_types::TextDocumentContentChangeEvent { range, range_length: None, text: text.into() }
}

#[test]
fn each_change_of_a_batch_sees_those_before_it() {
    let mut document = Document::new("a\rb\n𝛑c\nd".into());
    document.apply(vec![
        edit((1, 0), (1, 1), ""),
        edit((1, 2), (2, 0), "x\ny\n"),
        edit((3, 1), (9, 0), "!"),
    ]);
    assert_eq!(document.whole().text, "a\r\n𝛑x\ny\nd!");
}

#[test]
fn many_changes_and_long_lines_take_linear_time() {
    let mut document = Document::new("some line\n".repeat(50_000));
    document.apply((0..50_000).map(|line| edit((line, 1), (line, 4), "")).collect());
    assert!(document.whole().text == "s line\n".repeat(50_000));
    let document = Document::new("𝛑é ".repeat(100_000));
    for at in 0..100_000 {
        assert_eq!(document.whole().range(7 * at..7 * at).end.character as usize, 4 * at);
    }
}
