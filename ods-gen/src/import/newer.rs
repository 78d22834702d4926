//! Keeps the text of formats from releases of LLVM after 22.
//!
//! Some of them look as they did and print something else. The fields of the records tell such a release.

use ods_format::Span;
use ods_format::model::Declaration;
use ods_format::syntax::{self, Directive, Node, NodeKind};
use ods_tokens::Syntax;

use crate::tablegen::{self, LoweredOp, Record};

/// The field that ops gained when `prop-dict` became a list of keys and values. If it is set, C++ prints them.
pub const OWN_PROPERTY_PRINTER: &str = "hasCustomPropertiesPrinter";
/// A field that dialects gained soon after the lists in a `struct` got their brackets.
const STRICT_PROPERTIES: &str = "useStrictPropertiesInAssemblyFormat";

/// An op whose format is respelt for Rust, where that has another word for what its LLVM prints.
pub fn lower_op(record: Record) -> LoweredOp {
    let mut lowered = tablegen::lower_op(record);
    let Some(mut format) = lowered.op.format.clone() else { return lowered };
    let (nodes, mut is_newer) = (syntax::parse(&format).nodes, false);
    let mut words: Vec<(Span, &str)> = Vec::new();
    for node in &nodes {
        // As the argument of a custom directive it stays a dictionary.
        if let NodeKind::Directive(Directive::PropDict, _) = node.kind
            && record.int(OWN_PROPERTY_PRINTER) == Some(0)
        {
            words.push((node.span, Directive::PropList.name()));
        }
        node.walk(&mut |node| match &node.kind {
            NodeKind::Directive(Directive::Enum, inner) if has_quoted_flags(&lowered, inner) => {
                let end = node.span.start + Directive::Enum.name().len();
                words.push((Span { end, ..node.span }, Directive::QuotedEnum.name()));
            }
            NodeKind::Directive(Directive::Enum, _)
            | NodeKind::Oilist { separator: Some(_), .. } => is_newer = true,
            _ => {}
        });
    }
    for (span, word) in words.iter().rev() {
        format.replace_range(span.start..span.end, word);
    }
    lowered.op.goes_beyond_ods = is_newer || !words.is_empty();
    lowered.op.format = Some(format);
    lowered
}

fn has_quoted_flags(lowered: &LoweredOp, arguments: &[Node]) -> bool {
    let slot = arguments.first().and_then(variable).and_then(|name| lowered.op.find(name));
    let cases = slot.and_then(|slot| lowered.constraints[&slot].cases());
    cases.is_some_and(|info| info.flag("printBitEnumQuoted"))
}

/// A type or an attribute, to whose format a list in brackets is one value.
pub fn lower_definition(def: Record) -> Declaration {
    let (mut declaration, lists) = (tablegen::lower_definition(def), bracketed_lists(def));
    for parameter in &mut declaration.attributes {
        if lists.contains(&parameter.field.name) {
            (parameter.is_list, parameter.syntax) =
                (false, Some(Syntax::starts_with(&["["]).into()));
        }
    }
    declaration
}

/// The parameters that are written in square brackets: the plain lists in a `struct`, but for its last member.
pub fn bracketed_lists(def: Record) -> Vec<String> {
    let mut parameters = def.dag("parameters");
    parameters.retain(|one| !one.def.is_some_and(|class| class.is("AttributeSelfTypeParameter")));
    let mut names = Vec::new();
    for node in syntax::parse(def.text("assemblyFormat")).nodes {
        node.walk(&mut |node| {
            let NodeKind::Directive(Directive::Struct, members) = &node.kind else { return };
            let mut members: Vec<_> = (members.iter())
                .flat_map(|member| match member.kind {
                    NodeKind::Directive(Directive::Params, _) => {
                        parameters.iter().map(|one| Some(one.name)).collect()
                    }
                    _ => vec![variable(member)],
                })
                .collect();
            members.pop();
            names.extend(members.into_iter().flatten().map(str::to_owned));
        });
    }
    let is_plain_list = |class: Record| {
        (class.is("ArrayRefParameter") || class.is("OptionalArrayRefParameter"))
            && class.text("parser").is_empty()
            && class.text("printer").is_empty()
    };
    names.retain(|name| {
        parameters.iter().any(|one| one.name == name && one.def.is_some_and(is_plain_list))
    });
    if names.is_empty() || is_after_22(def) { names } else { Vec::new() }
}

fn is_after_22(def: Record) -> bool {
    def.def("dialect").is_some_and(|dialect| dialect.int(STRICT_PROPERTIES).is_some())
        || def
            .records()
            .of_class("Op")
            .first()
            .is_some_and(|op| op.int(OWN_PROPERTY_PRINTER).is_some())
}

/// The name in `$name` or `qualified($name)`.
fn variable(node: &Node) -> Option<&str> {
    match &node.kind {
        NodeKind::Variable(name) => Some(name),
        NodeKind::Directive(Directive::Qualified, inner) => variable(inner.first()?),
        _ => None,
    }
}
