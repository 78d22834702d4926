//! The language server behind `--lsp`.
//!
//! It keeps only the text of each open document. Every answer comes from a new reading of it, in a context of its own,
//! so nothing grows with edits and a panic spoils nothing. Start in this file for the protocol, and at `names` for what
//! a name refers to.

mod complete;
mod describe;
mod diagnose;
mod document;
mod names;
mod rename;
mod scan;
#[cfg(test)]
mod tests;
mod transport;

use std::collections::VecDeque;
use std::io::{self, BufReader, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, sync_channel};

use foldhash::HashMap;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::Position;
use lsp_types::notification::{
    Cancel, DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit,
    Notification as NotificationKind, PublishDiagnostics,
};
use lsp_types::request::{
    Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, Initialize, References,
    Rename, Request as RequestKind, Shutdown,
};
use serde_json::{Value, json};

use crate::Context;
use document::Document;
use names::{Mention, Names};
use transport::Incoming;

/// How many failures end the reading of one part of a document.
const MOST_FAILURES: usize = 500;
/// How many messages are read ahead, to see whether a request is cancelled or an edit is outdated.
const READ_AHEAD: usize = 256;

/// Why a request has no result.
type Refusal = (ErrorCode, String);

/// Serves an editor on standard input and output. Returns whether it asked for a shutdown before the end.
pub(super) fn serve(name: &str, context: &dyn Fn() -> Context) -> io::Result<bool> {
    let (sender, receiver) = sync_channel(READ_AHEAD);
    // It is not waited for, as an editor may say `exit` and keep the pipe open.
    std::thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(io::stdin());
        while transport::read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {}
    })?;
    Server::new(name, context, &mut io::stdout()).run(&receiver)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server<'a> {
    name: &'a str,
    context: &'a dyn Fn() -> Context,
    output: &'a mut dyn Write,
    phase: Phase,
    documents: HashMap<String, Document>,
    waiting: VecDeque<Incoming>,
}

impl<'a> Server<'a> {
    fn new(name: &'a str, context: &'a dyn Fn() -> Context, output: &'a mut dyn Write) -> Self {
        let (documents, waiting) = Default::default();
        Self { name, context, output, phase: Phase::Starting, documents, waiting }
    }

    fn run(&mut self, input: &Receiver<Incoming>) -> io::Result<bool> {
        while let Some(message) = self.waiting.pop_front().or_else(|| input.recv().ok()) {
            self.waiting.extend(input.try_iter().take(READ_AHEAD - self.waiting.len()));
            match message {
                Ok(Message::Request(request)) => self.respond(request)?,
                Ok(Message::Notification(note)) if note.method == Exit::METHOD => break,
                Ok(Message::Notification(note)) if self.phase == Phase::Running => {
                    self.take_notice(note)?;
                }
                Ok(_) => {}
                Err(malformed) => malformed.answer(self.output)?,
            }
        }
        Ok(self.phase == Phase::ShutDown)
    }

    /// The parameters of the notifications of a kind that have come and are not handled yet.
    fn waiting<N: NotificationKind>(&self) -> impl Iterator<Item = &Value> {
        self.waiting.iter().filter_map(|message| match message {
            Ok(Message::Notification(note)) if note.method == N::METHOD => Some(&note.params),
            _ => None,
        })
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let own = json!(id);
        let outcome = if self.waiting::<Cancel>().any(|cancel| cancel["id"] == own) {
            Err((ErrorCode::RequestCanceled, "the request was cancelled".into()))
        } else {
            surviving(|| self.answer(&method, params))
                .unwrap_or_else(|message| Err((ErrorCode::InternalError, message)))
        };
        let response = match outcome {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        };
        Message::from(response).write(&mut self.output)
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        match (self.phase, method) {
            (Phase::Starting, Initialize::METHOD) => {
                self.phase = Phase::Running;
                Ok(self.introduction())
            }
            (Phase::Starting, _) => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".into()))
            }
            (Phase::ShutDown, _) | (_, Initialize::METHOD) => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            (_, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            _ => self.query(method, params),
        }
    }

    fn introduction(&self) -> Value {
        json!({
            "serverInfo": { "name": self.name, "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": {
                    "openClose": true,
                    "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
                },
                "completionProvider": { "triggerCharacters": [".", "%", "^", "@", "#", "!", "<"] },
                "definitionProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": true,
            },
        })
    }

    fn query(&self, method: &str, mut params: Value) -> Result<Value, Refusal> {
        let uri = &take_uri(&mut params);
        let location = |names: &Names, mention: &Mention| json!({ "uri": uri, "range": names.part.range(mention.range.clone()) });
        match method {
            GotoDefinition::METHOD => {
                let place = typed::<GotoDefinition>(params)?.text_document_position_params;
                self.at(uri, place.position, |names, at| {
                    json!(names.definition_at(at).map(|found| location(names, found)))
                })
            }
            References::METHOD => {
                let params = typed::<References>(params)?;
                let all = params.context.include_declaration;
                self.at(uri, params.text_document_position.position, |names, at| {
                    let Some(definition) = names.definition_at(at) else { return Value::Null };
                    let found = names.mentions_of(definition);
                    let found = found.filter(|mention| all || mention.range != definition.range);
                    found.map(|mention| location(names, mention)).collect()
                })
            }
            Rename::METHOD => {
                let params = typed::<Rename>(params)?;
                let edits = self.at(uri, params.text_document_position.position, |names, at| {
                    rename::edits(self.context, names, at, &params.new_name)
                })?;
                let edits = edits.map_err(|message| (ErrorCode::RequestFailed, message))?;
                Ok(json!({ "changes": { uri: edits } }))
            }
            HoverRequest::METHOD => {
                let place = typed::<HoverRequest>(params)?.text_document_position_params;
                Ok(json!(self.at(uri, place.position, describe::hover)?))
            }
            Completion::METHOD => {
                let place = typed::<Completion>(params)?.text_document_position;
                Ok(json!(self.at(uri, place.position, complete::items)?))
            }
            DocumentSymbolRequest::METHOD => {
                let outline = |part| Names::with(&(self.context)(), part, describe::outline);
                Ok(json!(self.document(uri)?.parts().flat_map(outline).collect::<Vec<_>>()))
            }
            _ => Err((ErrorCode::MethodNotFound, format!("this server has no `{method}`"))),
        }
    }

    fn document(&self, uri: &str) -> Result<&Document, Refusal> {
        let unknown = || (ErrorCode::InvalidParams, format!("'{uri}' is not open"));
        self.documents.get(uri).ok_or_else(unknown)
    }

    /// Reads the part of a document that holds `position`, and gives `look` its names and the offset in it.
    fn at<T>(
        &self,
        uri: &str,
        position: Position,
        look: impl FnOnce(&Names, usize) -> T,
    ) -> Result<T, Refusal> {
        let (part, offset) = self.document(uri)?.part_at(position);
        Ok(Names::with(&(self.context)(), part, |names| look(names, offset)))
    }

    /// A notification has no answer, so one that is malformed is dropped.
    fn take_notice(&mut self, Notification { method, mut params }: Notification) -> io::Result<()> {
        let uri = take_uri(&mut params);
        match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let Some(open) = read::<DidOpenTextDocument>(params) else { return Ok(()) };
                self.documents.insert(uri.clone(), Document::new(open.text_document.text));
                self.publish(&uri, Some(open.text_document.version))
            }
            DidChangeTextDocument::METHOD => {
                let Some(edit) = read::<DidChangeTextDocument>(params) else { return Ok(()) };
                let Some(document) = self.documents.get_mut(&uri) else { return Ok(()) };
                document.apply(edit.content_changes);
                let is_outdated = (self.waiting::<DidChangeTextDocument>())
                    .any(|later| later["textDocument"]["uri"] == uri);
                if is_outdated {
                    Ok(())
                } else {
                    self.publish(&uri, Some(edit.text_document.version))
                }
            }
            DidCloseTextDocument::METHOD if self.documents.remove(&uri).is_some() => {
                self.publish(&uri, None)
            }
            _ => Ok(()),
        }
    }

    /// Sends the diagnostics of a document, which has none if it is closed.
    fn publish(&mut self, uri: &str, version: Option<i32>) -> io::Result<()> {
        let parts = self.documents.get(uri).into_iter().flat_map(Document::parts);
        let mut params = json!({ "uri": uri });
        params["diagnostics"] =
            parts.flat_map(|part| diagnose::part(self.context, part, uri)).collect();
        if let Some(version) = version {
            params["version"] = version.into();
        }
        Message::from(Notification { method: PublishDiagnostics::METHOD.into(), params })
            .write(&mut self.output)
    }
}

/// Takes the URI of the document out of `params`. Editors send some that `lsp-types` refuses, so it gets a stand-in.
fn take_uri(params: &mut Value) -> String {
    match params.pointer_mut("/textDocument/uri") {
        Some(Value::String(uri)) => std::mem::replace(uri, "file:///".into()),
        _ => String::new(),
    }
}

fn read<N: NotificationKind>(params: Value) -> Option<N::Params> {
    serde_json::from_value(params).ok()
}

fn typed<R: RequestKind>(params: Value) -> Result<R::Params, Refusal> {
    serde_json::from_value(params).map_err(|error| {
        let message = format!("cannot read the parameters of `{}`: {error}", R::METHOD);
        (ErrorCode::InvalidParams, message)
    })
}

/// Runs `work`, and turns a panic into a message.
fn surviving<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        format!("the code that reads or checks this panicked: {}", text.unwrap_or("no message"))
    })
}
