//! What may be written at a cursor.

use lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionTextEdit, Documentation, TextEdit,
};

use super::MOST_FAILURES;
use super::describe::{markdown, types};
use super::names::{Defined, Mention, Names};
use super::scan::{each_token, opens_body};
use crate::text::ops::parse::record::{Next, Record};
use crate::traits::{IsolatedFromAbove, SymbolTable};
use crate::{Context, Ir, Parser, Source, Token};

/// The builtin types that are offered. Integers and floats come in more widths.
const BUILTIN_TYPES: [&str; 16] = [
    "i1", "i8", "i16", "i32", "i64", "index", "f16", "bf16", "f32", "f64", "none", "complex",
    "memref", "tensor", "tuple", "vector",
];

/// All that fits where the word before `offset` starts. The editor narrows it down to what has been typed.
pub(super) fn items(names: &Names, offset: usize) -> Vec<CompletionItem> {
    let typed = &names.part.text[..offset];
    let before = typed.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_$.-".contains(c));
    let sigil = before.chars().next_back().filter(|sigil| "%^@#!".contains(*sigil));
    let start = before.len() - usize::from(sigil.is_some());
    let mut items = match sigil {
        _ if is_in_string_or_comment(before) => Vec::new(),
        Some('%') => values(names, start),
        Some('^') => labels(names, start),
        Some('@') => symbols(names, start),
        Some(sigil) => types_or_attributes(names, sigil, start),
        None => words(names, before),
    };
    // Editors differ in whether a sigil or a dot is part of a word.
    let range = names.part.range(start..offset);
    for item in &mut items {
        item.text_edit = Some(CompletionTextEdit::Edit(TextEdit::new(range, item.label.clone())));
    }
    items
}

fn is_in_string_or_comment(before: &str) -> bool {
    let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    let (mut bytes, mut is_in_string) = (line.bytes().peekable(), false);
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' if is_in_string => _ = bytes.next(),
            b'/' if !is_in_string && bytes.peek() == Some(&b'/') => return true,
            _ => {}
        }
    }
    is_in_string
}

fn item(label: impl Into<String>, kind: Kind) -> CompletionItem {
    CompletionItem { label: label.into(), kind: Some(kind), ..CompletionItem::default() }
}

/// The definitions with this kind of token in `scopes`, but for one that is being written at `start`.
fn defined<'a>(
    names: &'a Names,
    token: Token,
    scopes: Vec<usize>,
    start: usize,
) -> impl Iterator<Item = &'a Mention> {
    names.definitions().map(|(_, mention)| mention).filter(move |mention| {
        mention.range.start != start
            && names.identity_of(mention).0 == token
            && scopes.contains(&mention.scope)
    })
}

/// The scopes at `offset`, outwards, up to the region of the first op that `is_barrier`.
fn scopes_within(
    names: &Names,
    offset: usize,
    is_barrier: fn(crate::OpId, &Ir) -> bool,
) -> Vec<usize> {
    let (record, mut scopes) = (&names.record, Vec::new());
    for scope in record.outwards(record.scope_at(offset)) {
        scopes.push(scope);
        let op = record.scopes[scope].owner.and_then(|owner| record.ops[owner].op);
        if op.is_some_and(|op| is_barrier(op, names.ir)) {
            break;
        }
    }
    scopes
}

fn values(names: &Names, start: usize) -> Vec<CompletionItem> {
    let scopes = scopes_within(names, start, |op, ir| op.has_trait::<IsolatedFromAbove>(ir));
    let is_complete = |mention: &&Mention| {
        matches!(mention.defines, Some(Defined::Name(index))
            if names.record.definitions[index].complete_at <= start)
    };
    let value = |mention| CompletionItem {
        detail: types(names, mention),
        ..item(names.text(mention), Kind::VARIABLE)
    };
    defined(names, Token::Percent, scopes, start).filter(is_complete).map(value).collect()
}

fn labels(names: &Names, start: usize) -> Vec<CompletionItem> {
    let labels = defined(names, Token::Caret, vec![names.record.scope_at(start)], start);
    labels.map(|label| item(names.text(label), Kind::REFERENCE)).collect()
}

fn symbols(names: &Names, start: usize) -> Vec<CompletionItem> {
    let outer = names.part.text[..start].strip_suffix("::").and_then(|text| names.at(text.len()));
    let scopes = match outer.and_then(|outer| names.definition_of(outer)?.defines) {
        Some(Defined::Symbol(table)) => {
            let scopes = &names.record.scopes;
            (0..scopes.len()).filter(|&scope| scopes[scope].owner == Some(table)).collect()
        }
        _ => scopes_within(names, start, |op, ir| op.has_trait::<SymbolTable>(ir)),
    };
    let symbol = |mention| format!("@{}", names.text(mention).trim_start_matches('@'));
    defined(names, Token::At, scopes, start).map(|at| item(symbol(at), Kind::FUNCTION)).collect()
}

fn types_or_attributes(names: &Names, sigil: char, start: usize) -> Vec<CompletionItem> {
    let aliases =
        defined(names, if sigil == '!' { Token::Bang } else { Token::Hash }, vec![0], start);
    let mut items: Vec<_> = aliases.map(|alias| item(names.text(alias), Kind::CONSTANT)).collect();
    for dialect in names.ir.ctx().dialects() {
        let mut add = |name: &str| items.push(item(format!("{sigil}{name}"), Kind::STRUCT));
        match sigil {
            '!' => dialect.types.iter().for_each(|ty| add(ty.name)),
            _ => dialect.attrs.iter().for_each(|attribute| add(attribute.name)),
        }
    }
    items
}

/// Ops, keywords and the cases of enums. The parser tells what it looks for when the text ends after `before`.
fn words(names: &Names, before: &str) -> Vec<CompletionItem> {
    let ctx = names.ir.ctx();
    if let Some(next) = next_in_body(ctx, before) {
        return keywords_and_types(next);
    }
    let read = || Ir::new(ctx).parse_with_recovery(Source::from(before), MOST_FAILURES);
    let mut record = ctx.capture_diagnostics(read).0;
    let mut items = keywords_and_types(std::mem::take(&mut record.next));
    let code = before.trim_end_matches([' ', '\t']);
    let is_after_results = record.ops.last().is_some_and(|op| op.name.is_empty());
    if is_after_results || code.is_empty() || code.ends_with(['\n', '\r', '{']) {
        items.extend(ops(ctx, &record, before.len()));
    } else if items.is_empty() && names.at(before.len()).is_none() {
        items = values(names, before.len());
    }
    items
}

fn keywords_and_types(Next { mut keywords, is_type }: Next) -> Vec<CompletionItem> {
    keywords.sort_unstable();
    keywords.dedup();
    let types = BUILTIN_TYPES.into_iter().filter(|_| is_type).map(|ty| item(ty, Kind::STRUCT));
    keywords.into_iter().map(|word| item(word, Kind::KEYWORD)).chain(types).collect()
}

/// What comes next, if `before` ends inside the brackets of a dialect's type or attribute. The parser of a file does
/// not enter brackets that are never closed.
fn next_in_body(ctx: &Context, before: &str) -> Option<Next> {
    let (mut open, mut name) = (Vec::new(), None);
    each_token(before.as_bytes(), |token, range, is_in_closed_body| {
        match token {
            _ if is_in_closed_body => {}
            Token::Less => open.push(name.clone()),
            Token::Greater => _ = open.pop(),
            // No type or attribute holds one, so what is open is an earlier mistake.
            Token::Percent => open.clear(),
            _ => {}
        }
        name = opens_body(token, before.as_bytes(), range.end).then_some(range);
    });
    let name = open.into_iter().flatten().next_back()?;
    let mut parser = Parser::new(ctx, &before[name.end..]);
    parser.missed_keywords = Some(Default::default());
    let (sigil, name) = before[name].split_at(1);
    let dialect = ctx.load_dialect(name.split_once('.')?.0)?;
    let error = match sigil {
        "!" => (dialect.types.iter().find(|ty| ty.name == name)?.parse)(&mut parser).err(),
        _ => (dialect.attrs.iter().find(|at| at.name == name)?.parse)(&mut parser, None).err(),
    };
    let next = Next::of(&parser, error.as_ref());
    // A list of flags looks past its comma.
    (parser.token() == Token::Eof || !next.keywords.is_empty()).then_some(next)
}

/// The ops that have a custom form. Those of the default dialect also come without its name.
fn ops(ctx: &Context, record: &Record, offset: usize) -> impl Iterator<Item = CompletionItem> {
    let default_dialect = record.scopes[record.scope_at(offset)].default_dialect;
    let all = ctx.dialects().flat_map(|dialect| dialect.ops);
    all.filter(|op| op.parse.is_some() || op.parse_format.is_some()).flat_map(move |op| {
        let short = (op.name.split_once('.'))
            .filter(|(dialect, rest)| *dialect == default_dialect && !rest.contains('.'));
        let summary = op.description.split("\n\n").next().filter(|text| !text.is_empty());
        std::iter::once(op.name).chain(short.map(|(_, rest)| rest)).map(move |name| {
            CompletionItem {
                documentation: summary
                    .map(|text| Documentation::MarkupContent(markdown(text.into()))),
                ..item(name, Kind::OPERATOR)
            }
        })
    })
}
