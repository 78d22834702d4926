//! Checks the format of a type or attribute against its parameters.

use super::model::{Argument, Def, Element, Value};
use crate::diagnostic::{Code, Diagnostic, did_you_mean};
use crate::format::{self, Directive, Group, Node, NodeKind, Span};
use crate::front::tokens::{NOT_AN_EXPRESSION, is_expression};

pub(super) fn bind(def: &Def, errors: &mut Vec<Diagnostic>) -> Vec<Element> {
    let Some(text) = &def.format else { return Vec::new() };
    let parsed = format::parse(&text.text);
    let mut binder = Binder { def, bound: vec![None; def.params.len()], errors: parsed.errors };
    let mut elements = Vec::new();
    if binder.errors.is_empty() {
        elements = binder.sequence(&parsed.nodes, false);
    }
    if binder.errors.is_empty() {
        binder.all_are_bound(Span::end_of(&text.text));
    }
    errors.extend(binder.errors.into_iter().map(|error| error.in_format(text)));
    elements
}

struct Binder<'a> {
    def: &'a Def,
    /// Where each parameter is read.
    bound: Vec<Option<Span>>,
    errors: Vec<Diagnostic>,
}

impl Binder<'_> {
    fn refuse<T>(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.errors.push(Diagnostic::new(code, message).at(span).help(help));
        None
    }

    fn all_are_bound(&mut self, end: Span) {
        for (param, bound) in self.def.params.iter().zip(&self.bound) {
            let may_be_left_out =
                param.is_self_type || (self.def.is_foreign && param.is_optional());
            if bound.is_none() && !may_be_left_out {
                let error = Diagnostic::new(
                    Code::NeverBound,
                    format!("parameter `{}` is never given", param.name),
                );
                self.errors.push(error.at(end).help(format!("add `${}`", param.name)));
            }
        }
    }

    fn find(&mut self, name: &str, span: Span) -> Option<usize> {
        let names: Vec<&str> = self.def.params.iter().map(|param| param.name.as_str()).collect();
        names.iter().position(|known| *known == name).or_else(|| {
            let message = format!("`{}` has no parameter `{name}`", self.def.ident);
            self.refuse(Code::UnknownVariable, span, message, did_you_mean(name, &names))
        })
    }

    fn mark(&mut self, index: usize, span: Span) -> Option<usize> {
        let param = &self.def.params[index];
        if param.is_self_type && !self.def.is_foreign {
            let message =
                format!("`{}` is the attribute's own type, which is written after it", param.name);
            return self.refuse(Code::Misplaced, span, message, "remove it from the format");
        }
        if let Some(first) = self.bound[index].replace(span) {
            let error = Diagnostic::new(
                Code::BoundTwice,
                format!("parameter `{}` is given twice", param.name),
            );
            self.errors.push(error.at(span).label(first, "first here").help("remove one of them"));
        }
        Some(index)
    }

    fn variable(&mut self, name: &str, span: Span) -> Option<usize> {
        let index = self.find(name, span)?;
        self.mark(index, span)
    }

    fn every_param(&mut self, span: Span) -> Vec<Value> {
        let def = self.def;
        let shown = (0..def.params.len()).filter(|&index| !def.params[index].is_self_type);
        shown
            .filter_map(|index| {
                Some(Value::Param { index: self.mark(index, span)?, qualified: false })
            })
            .collect()
    }

    fn sequence(&mut self, nodes: &[Node], in_group: bool) -> Vec<Element> {
        let mut elements = Vec::new();
        for node in nodes {
            let Some(element) = self.element(node) else { continue };
            let params = &self.def.params;
            let required = element.bound().into_iter().find(|&index| !params[index].is_optional());
            if let Some(index) = required.filter(|_| in_group) {
                let message = format!(
                    "parameter `{}` is in an optional group, but is not optional",
                    params[index].name
                );
                self.refuse::<()>(
                    Code::GroupMember,
                    node.span,
                    message,
                    "make it an `Option`, or give it a `default`",
                );
            }
            if let (Some(list @ Element::List { keyed: true, .. }), Element::Literal(text)) =
                (elements.last(), &element)
                && text == ","
                && list.bound().iter().any(|&index| params[index].is_optional())
            {
                let message = "a `,` cannot follow a `struct` that has optional members";
                self.refuse::<()>(
                    Code::Misplaced,
                    node.span,
                    message,
                    "move the `struct` to the end, or close it with a bracket",
                );
            }
            elements.push(element);
        }
        elements
    }

    fn element(&mut self, node: &Node) -> Option<Element> {
        Some(match &node.kind {
            NodeKind::Literal(text) => Element::Literal(text.clone()),
            NodeKind::Whitespace(whitespace) => Element::Whitespace(*whitespace),
            NodeKind::Group(group) => self.group(group)?,
            NodeKind::Directive(Directive::Params, _) => {
                Element::List { members: self.every_param(node.span), keyed: false }
            }
            NodeKind::Directive(Directive::Struct, members) => Element::List {
                members: members.iter().flat_map(|member| self.struct_member(member)).collect(),
                keyed: true,
            },
            _ => Element::Value(self.value(node)?),
        })
    }

    fn struct_member(&mut self, node: &Node) -> Vec<Value> {
        if let NodeKind::Directive(Directive::Params, _) = node.kind {
            return self.every_param(node.span);
        }
        let before = self.errors.len();
        let value = self.value(node);
        if value.as_ref().is_some_and(|value| value.bound().len() != 1)
            && self.errors.len() == before
        {
            let message = "a custom directive in a `struct` must read exactly one parameter";
            self.refuse::<()>(
                Code::CustomArgument,
                node.span,
                message,
                "its name is the key; move any others out",
            );
        }
        value.into_iter().collect()
    }

    fn value(&mut self, node: &Node) -> Option<Value> {
        match &node.kind {
            NodeKind::Variable(name) => {
                Some(Value::Param { index: self.variable(name, node.span)?, qualified: false })
            }
            NodeKind::Directive(Directive::Qualified, inner) => match &inner[..] {
                [Node { kind: NodeKind::Variable(name), span }] => {
                    Some(Value::Param { index: self.variable(name, *span)?, qualified: true })
                }
                _ => self.refuse(
                    Code::QualifiedArgument,
                    node.span,
                    "`qualified` takes a parameter",
                    "write `qualified($name)`",
                ),
            },
            NodeKind::Custom { name, arguments } => {
                if !self.def.is_foreign
                    && syn::parse_str::<syn::Ident>(name).is_err()
                    && name != "Self"
                {
                    let message = format!("`{name}` cannot be the name of a Rust type");
                    return self.refuse(
                        Code::CustomNotRust,
                        node.span,
                        message,
                        "name a type that has `parse` and `print` functions",
                    );
                }
                let arguments =
                    arguments.iter().filter_map(|argument| self.argument(argument)).collect();
                Some(Value::Custom { name: name.clone(), arguments })
            }
            NodeKind::Directive(Directive::Ref, _) | NodeKind::String(_) => self.refuse(
                Code::Misplaced,
                node.span,
                "this can only be an argument of a custom directive",
                "put it in `custom<Name>(...)`",
            ),
            _ => {
                let message =
                    format!("this cannot stand here in the format of {}", self.def.family.noun());
                let help = "such a format has literals, parameters, `params`, `struct`, `qualified`, `custom` and optional groups";
                self.refuse(Code::Misplaced, node.span, message, help)
            }
        }
    }

    fn argument(&mut self, node: &Node) -> Option<Argument> {
        match &node.kind {
            NodeKind::Variable(name) => self.variable(name, node.span).map(Argument::Bound),
            NodeKind::String(code) if self.def.is_foreign || is_expression(code) => {
                Some(Argument::Code(code.clone()))
            }
            NodeKind::String(_) => self.refuse(
                Code::CustomNotRust,
                node.span,
                NOT_AN_EXPRESSION,
                "it is passed to the directive as code",
            ),
            NodeKind::Directive(Directive::Ref, inner) => {
                let [Node { kind: NodeKind::Variable(name), span }] = &inner[..] else {
                    return self.refuse(
                        Code::RefArgument,
                        node.span,
                        "`ref` takes a parameter",
                        "write `ref($name)`",
                    );
                };
                let index = self.find(name, *span)?;
                if self.bound[index].is_none() && !self.def.params[index].is_self_type {
                    let message = format!("parameter `{name}` is referred to before it is read");
                    return self.refuse(
                        Code::RefBeforeBinding,
                        node.span,
                        message,
                        format!("put `${name}` earlier"),
                    );
                }
                Some(Argument::Ref(index))
            }
            _ => self.refuse(
                Code::CustomArgument,
                node.span,
                "a custom directive cannot take this",
                "pass `$name`, `ref($name)` or code in quotes",
            ),
        }
    }

    fn group(&mut self, group: &Group) -> Option<Element> {
        let before = self.errors.len();
        let (then, otherwise) =
            (self.sequence(&group.then, true), self.sequence(&group.otherwise, true));
        let anchor = group.anchor.filter(|_| self.errors.len() == before)?;
        let (node, element) = group
            .then
            .iter()
            .chain(&group.otherwise)
            .zip(then.iter().chain(&otherwise))
            .nth(anchor)?;
        let anchors = element.bound();
        if anchors.is_empty() {
            return self.refuse(
                Code::BadAnchor,
                node.span,
                "the anchor of a group must read a parameter",
                "put the `^` on an optional parameter",
            );
        }
        let mut visible = group
            .then
            .iter()
            .zip(&then)
            .filter(|(_, element)| !matches!(element, Element::Whitespace(_)));
        match visible.next() {
            Some((_, opener))
                if matches!(opener, Element::Literal(_)) || !opener.bound().is_empty() => {}
            opener => {
                let span = opener.map_or(node.span, |(node, _)| node.span);
                return self.refuse(
                    Code::GroupOpener,
                    span,
                    "the parser cannot tell from this whether the group is there",
                    "start the group with a literal or a parameter",
                );
            }
        }
        Some(Element::Group { inverted: anchor >= then.len(), then, otherwise, anchors })
    }
}
