//! Reads messages. The reader of `lsp-server` ends at the first that is malformed, and trusts the length that it claims.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

pub(super) type Incoming = Result<Message, Malformed>;

/// What came in the place of a message.
pub(super) struct Malformed {
    /// Null if it has none.
    id: Value,
    code: ErrorCode,
    reason: String,
}

impl Malformed {
    pub(super) fn answer(self, output: &mut dyn Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.reason });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// The next message, or nothing at the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> Option<Incoming> {
    let (mut length, mut bytes) = (None, Vec::new());
    let length = loop {
        bytes.clear();
        input.read_until(b'\n', &mut bytes).ok().filter(|read| *read > 0)?;
        let line = String::from_utf8_lossy(bytes.trim_ascii()).to_ascii_lowercase();
        // After a wrong length, the header follows the rest of a body.
        match (line.rsplit_once("content-length:"), length) {
            (Some((_, number)), _) => length = number.trim().parse().ok(),
            (None, Some(length)) if line.is_empty() => break length,
            _ => {}
        }
    };
    bytes.clear();
    input.take(length).read_to_end(&mut bytes).ok()?;
    Some(decode(&String::from_utf8_lossy(&bytes)))
}

fn decode(body: &str) -> Incoming {
    let value: Value = serde_json::from_str(body).map_err(|error| Malformed {
        id: Value::Null,
        code: ErrorCode::ParseError,
        reason: format!("this is not JSON: {error}"),
    })?;
    let id = value.get("id").cloned();
    let message = match (&id, value.get("result").or(value.get("error"))) {
        (_, Some(_)) => serde_json::from_value(value).map(Message::Response),
        (Some(_), None) => serde_json::from_value(value).map(Message::Request),
        (None, None) => serde_json::from_value(value).map(Message::Notification),
    };
    message.map_err(|error| Malformed {
        id: id.unwrap_or_default(),
        code: ErrorCode::InvalidRequest,
        reason: format!("this is no message of the protocol: {error}"),
    })
}
