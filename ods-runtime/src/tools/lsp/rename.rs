//! Renames values, a block, a symbol or an alias.

use lsp_types::TextEdit;

use super::names::{Mention, Names};
use crate::Token;
use crate::text::ops::parse::record::tokens;

/// The edits that call what is at `offset` by the name `wanted`, which may lack its sigil.
pub(super) fn edits(names: &Names, offset: usize, wanted: &str) -> Result<Vec<TextEdit>, String> {
    let definition = (names.at(offset).and_then(|mention| names.definition_of(mention)))
        .ok_or("there is no value, block, symbol or alias here that this text defines")?;
    let token = names.identity_of(definition).0;
    let sigil = if token == Token::At { "@" } else { &names.text(definition)[..1] };
    let bare = wanted.strip_prefix(sigil).unwrap_or(wanted);
    let name = format!("{sigil}{bare}");
    // A dot would make an alias a dialect's type or attribute.
    let is_dotted_alias = matches!(token, Token::Hash | Token::Bang) && bare.contains('.');
    if tokens(name.as_bytes()).next() != Some((token, 0..name.len())) || is_dotted_alias {
        return Err(format!("`{name}` is not a name that this can have"));
    }
    let identity = names.identity(token, &name);
    let holds = |outer: usize, inner| names.record.outwards(inner).any(|scope| scope == outer);
    let clashes = |other: &Mention| match token {
        Token::Percent => {
            holds(other.scope, definition.scope) || holds(definition.scope, other.scope)
        }
        _ => other.scope == definition.scope,
    };
    if names.definitions().any(|(_, other)| {
        other.range != definition.range && names.identity_of(other) == identity && clashes(other)
    }) {
        return Err(format!("`{name}` is already defined"));
    }
    let edit = |mention: &Mention| {
        let text = match mention.token {
            Token::String if bare.starts_with('"') => bare.to_owned(),
            Token::String => format!("\"{bare}\""),
            _ => name.clone(),
        };
        TextEdit::new(names.part.range(mention.range.clone()), text)
    };
    Ok(names.mentions_of(definition).map(edit).collect())
}
