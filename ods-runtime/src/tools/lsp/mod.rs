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
#[cfg(test)]
mod tests;
mod transport;

use std::collections::VecDeque;
use std::io::{self, BufReader, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, sync_channel};

use foldhash::HashMap;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    Cancel, DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit,
    Notification as NotificationKind, PublishDiagnostics,
};
use lsp_types::request::{
    Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, Initialize, References,
    Rename, Request as RequestKind, Shutdown,
};
use lsp_types::{
    CompletionResponse, DocumentSymbolResponse, GotoDefinitionResponse, Location,
    PublishDiagnosticsParams, TextDocumentPositionParams, Uri, WorkspaceEdit,
};
use serde_json::{Value, json};

use crate::Context;
use document::Document;
use names::Names;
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

    fn query(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        match method {
            GotoDefinition::METHOD => typed::<GotoDefinition>(params, |params| {
                let place = params.text_document_position_params;
                self.at(&place, |names, at| {
                    let range = names.part.range(names.definition_of(names.at(at)?)?.range.clone());
                    let uri = place.text_document.uri.clone();
                    Some(GotoDefinitionResponse::Scalar(Location { uri, range }))
                })
            }),
            References::METHOD => typed::<References>(params, |params| {
                let (place, all) =
                    (params.text_document_position, params.context.include_declaration);
                self.at(&place, |names, at| {
                    let definition = names.definition_of(names.at(at)?)?;
                    let found = names.mentions_of(definition);
                    let found = found.filter(|mention| all || mention.range != definition.range);
                    let ranges = found.map(|mention| names.part.range(mention.range.clone()));
                    let uri = &place.text_document.uri;
                    Some(ranges.map(|range| Location { uri: uri.clone(), range }).collect())
                })
            }),
            Rename::METHOD => typed::<Rename>(params, |params| {
                let place = params.text_document_position;
                let edits =
                    self.at(&place, |names, at| rename::edits(names, at, &params.new_name))?;
                let edits = edits.map_err(|message| (ErrorCode::RequestFailed, message))?;
                Ok(Some(WorkspaceEdit::new([(place.text_document.uri, edits)].into())))
            }),
            HoverRequest::METHOD => typed::<HoverRequest>(params, |params| {
                self.at(&params.text_document_position_params, describe::hover)
            }),
            Completion::METHOD => typed::<Completion>(params, |params| {
                let items = self.at(&params.text_document_position, complete::items)?;
                Ok(Some(CompletionResponse::Array(items)))
            }),
            DocumentSymbolRequest::METHOD => typed::<DocumentSymbolRequest>(params, |params| {
                let parts = self.document(&params.text_document.uri)?.parts();
                let outline = |part| Names::with(&(self.context)(), part, describe::outline);
                Ok(Some(DocumentSymbolResponse::Nested(parts.flat_map(outline).collect())))
            }),
            _ => Err((ErrorCode::MethodNotFound, format!("this server has no `{method}`"))),
        }
    }

    fn document(&self, uri: &Uri) -> Result<&Document, Refusal> {
        let unknown = || (ErrorCode::InvalidParams, format!("'{}' is not open", uri.as_str()));
        self.documents.get(uri.as_str()).ok_or_else(unknown)
    }

    /// Reads the part of a document that holds `place`, and gives `look` its names and the offset in it.
    fn at<T>(
        &self,
        place: &TextDocumentPositionParams,
        look: impl FnOnce(&Names, usize) -> T,
    ) -> Result<T, Refusal> {
        let (part, offset) = self.document(&place.text_document.uri)?.part_at(place.position);
        Ok(Names::with(&(self.context)(), part, |names| look(names, offset)))
    }

    /// A notification has no answer, so one that is malformed is dropped.
    fn take_notice(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let Some(open) = read::<DidOpenTextDocument>(params) else { return Ok(()) };
                let item = open.text_document;
                self.documents.insert(item.uri.as_str().into(), Document::new(item.text));
                self.publish(item.uri, Some(item.version))
            }
            DidChangeTextDocument::METHOD => {
                let Some(edit) = read::<DidChangeTextDocument>(params) else { return Ok(()) };
                let (uri, version) = (edit.text_document.uri, edit.text_document.version);
                let Some(document) = self.documents.get_mut(uri.as_str()) else { return Ok(()) };
                edit.content_changes.into_iter().for_each(|change| document.apply(change));
                let is_outdated = (self.waiting::<DidChangeTextDocument>())
                    .any(|later| later["textDocument"]["uri"] == uri.as_str());
                if is_outdated { Ok(()) } else { self.publish(uri, Some(version)) }
            }
            DidCloseTextDocument::METHOD => {
                let Some(close) = read::<DidCloseTextDocument>(params) else { return Ok(()) };
                self.documents.remove(close.text_document.uri.as_str());
                self.publish(close.text_document.uri, None)
            }
            _ => Ok(()),
        }
    }

    /// Sends the diagnostics of a document, which has none if it is closed.
    fn publish(&mut self, uri: Uri, version: Option<i32>) -> io::Result<()> {
        let parts = self.documents.get(uri.as_str()).into_iter().flat_map(Document::parts);
        let diagnostics = parts.flat_map(|part| diagnose::part(self.context, part, &uri)).collect();
        let params = PublishDiagnosticsParams { uri, diagnostics, version };
        Message::from(Notification::new(PublishDiagnostics::METHOD.into(), params))
            .write(&mut self.output)
    }
}

fn read<N: NotificationKind>(params: Value) -> Option<N::Params> {
    serde_json::from_value(params).ok()
}

fn typed<R: RequestKind>(
    params: Value,
    answer: impl FnOnce(R::Params) -> Result<R::Result, Refusal>,
) -> Result<Value, Refusal> {
    let params = serde_json::from_value(params).map_err(|error| {
        (
            ErrorCode::InvalidParams,
            format!("cannot read the parameters of `{}`: {error}", R::METHOD),
        )
    })?;
    answer(params).map(|result| json!(result))
}

/// Runs `work`, and turns a panic into a message.
fn surviving<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        format!("the code that reads or checks this panicked: {}", text.unwrap_or("no message"))
    })
}
