//! What is shown about a text: on hovering, and in its outline.

use std::ops::Range;

use foldhash::HashMap;
use lsp_types::{DocumentSymbol, Hover, HoverContents, MarkupContent, MarkupKind, SymbolKind};

use super::names::{Defined, Mention, Names};
use crate::interfaces::FunctionOpInterface;
use crate::ir::Id;
use crate::text::ops::parse::record::tokens;
use crate::{OpDef, Token, Value};

/// How many bytes of a line or of a type are shown.
const LONGEST: usize = 400;
/// How deep an outline nests. Editors read JSON by recursion.
const MOST_LEVELS: usize = 32;

pub(super) fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn shortened(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(LONGEST)];
    if shown.len() < text.len() { format!("{shown}...") } else { shown.to_owned() }
}

pub(super) fn hover(names: &Names, offset: usize) -> Option<Hover> {
    let (range, text) = match names.at(offset) {
        _ if let Some(result) = numbered_result(names, offset) => result,
        Some(mention) => {
            let definition = names.definition_of(mention)?;
            let text = match types(names, definition) {
                Some(types) => format!("{}: {types}", names.text(definition)),
                None => line_of(names, definition),
            };
            (mention.range.clone(), format!("```mlir\n{text}\n```"))
        }
        None => {
            let mut ops = names.record.ops.iter();
            let op = ops.find(|op| (op.name.start..=op.name.end).contains(&offset))?;
            (op.name.clone(), op_page(op.definition?))
        }
    };
    let contents = HoverContents::Markup(markdown(text));
    Some(Hover { contents, range: Some(names.part.range(range)) })
}

/// The place and the description of the `%r#1` at `offset`.
fn numbered_result(names: &Names, offset: usize) -> Option<(Range<usize>, String)> {
    let mention = names.mentions.iter().take_while(|at| at.range.start <= offset).last()?;
    let rest = names.part.text[mention.range.end..].strip_prefix('#')?;
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    let range = mention.range.start..mention.range.end + 1 + digits.len();
    let Defined::Name(index) = names.definition_of(mention)?.defines? else { return None };
    let (first, count) = names.record.definitions[index].values?;
    let number =
        digits.parse().ok().filter(|&number: &u32| number < count && offset <= range.end)?;
    let ty = Value::at(first.index() + number as usize).ty(names.ir);
    let ty = shortened(&ty.display(names.ir.ctx()).to_string());
    Some((range.clone(), format!("```mlir\n{}: {ty}\n```", &names.part.text[range])))
}

/// The types of the values that `definition` names, if it does and they are known.
pub(super) fn types(names: &Names, definition: &Mention) -> Option<String> {
    let Defined::Name(index) = definition.defines? else { return None };
    let (first, count) = names.record.definitions[index].values?;
    let types = (first.index()..)
        .take(count as usize)
        .map(|value| Value::at(value).ty(names.ir).display(names.ir.ctx()).to_string());
    Some(shortened(&types.take(LONGEST).collect::<Vec<_>>().join(", ")))
}

fn line_of(names: &Names, mention: &Mention) -> String {
    let (text, at) = (names.part.text, mention.range.start);
    let start = text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let line = text[start..].split(['\n', '\r']).next().unwrap_or_default();
    shortened(line.trim().trim_end_matches(" {"))
}

/// The name of an op, its format and its description.
fn op_page(op: &OpDef) -> String {
    let format = op.format.split_whitespace().collect::<Vec<_>>().join(" ");
    let syntax = format!("{} {format}", op.name);
    format!("```text\n{}\n```\n\n{}", syntax.trim_end(), op.description).trim_end().to_owned()
}

/// The aliases and the symbols, each symbol with those inside it.
pub(super) fn outline(names: &Names) -> Vec<DocumentSymbol> {
    let mut entries = Vec::new();
    // By the op of the symbol around them.
    let mut inside: HashMap<Option<usize>, Vec<usize>> = HashMap::default();
    let symbol_ops: foldhash::HashSet<usize> = (names.definitions())
        .filter_map(|(_, mention)| match mention.defines {
            Some(Defined::Symbol(op)) => Some(op),
            _ => None,
        })
        .collect();
    for (_, mention) in names.definitions() {
        let op = match (mention.defines, mention.token) {
            (Some(Defined::Symbol(op)), _) => Some(op),
            (_, Token::Hash | Token::Bang) => None,
            _ => continue,
        };
        let owners = names.record.outwards(mention.scope);
        let mut owners = owners.filter_map(|scope| names.record.scopes[scope].owner);
        inside.entry(owners.find(|op| symbol_ops.contains(op))).or_default().push(entries.len());
        entries.push((mention, op));
    }
    Outline { names, entries, inside }.members(None, MOST_LEVELS)
}

struct Outline<'a, 'c> {
    names: &'a Names<'a, 'c>,
    /// Each name, and its op if it is a symbol.
    entries: Vec<(&'a Mention, Option<usize>)>,
    inside: HashMap<Option<usize>, Vec<usize>>,
}

impl Outline<'_, '_> {
    fn members(&self, owner: Option<usize>, levels: usize) -> Vec<DocumentSymbol> {
        let members = self.inside.get(&owner).filter(|_| levels > 0).into_iter().flatten();
        members.map(|&entry| self.entry(self.entries[entry], levels)).collect()
    }

    fn entry(&self, (mention, op): (&Mention, Option<usize>), levels: usize) -> DocumentSymbol {
        let Self { names, .. } = self;
        let text = op.map(|op| &names.record.ops[op]);
        let children = op.map(|op| self.members(Some(op), levels - 1));
        let children = children.filter(|children| !children.is_empty());
        let is_function =
            |op: crate::OpId| op.interface::<dyn FunctionOpInterface>(names.ir).is_some();
        let kind = match (text, mention.token) {
            (Some(text), _) if text.op.is_some_and(is_function) => SymbolKind::FUNCTION,
            (Some(_), _) if children.is_some() => SymbolKind::MODULE,
            (Some(_), _) => SymbolKind::VARIABLE,
            (None, Token::Bang) => SymbolKind::STRUCT,
            (None, _) => SymbolKind::CONSTANT,
        };
        let span = text.map_or(mention.range.clone(), |text| self.trimmed(text.span.clone()));
        #[expect(deprecated, reason = "the struct has no constructor")]
        DocumentSymbol {
            name: match mention.token {
                Token::String => format!("@{}", names.text(mention).trim_matches('"')),
                _ => names.text(mention).into(),
            },
            detail: text.and_then(|text| text.definition).map(|op| op.name.into()),
            kind,
            tags: None,
            deprecated: None,
            range: names.part.range(span.start..span.end.max(mention.range.end)),
            selection_range: names.part.range(mention.range.clone()),
            children,
        }
    }

    /// `span` without the space and the comments at its end.
    fn trimmed(&self, span: Range<usize>) -> Range<usize> {
        let last = tokens(&self.names.part.text.as_bytes()[span.clone()]).last();
        span.start..span.start + last.map_or(0, |(_, range)| range.end)
    }
}
