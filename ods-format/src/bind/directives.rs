//! Binds the arguments of `custom` and `implied`.

use super::{Binder, Part, Place};
use crate::checked::{Argument, ArgumentKind, Custom};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Arity, Language, Slot};
use crate::syntax::{Directive, Node, NodeKind};

fn is_later(node: &Node) -> bool {
    matches!(node.kind, NodeKind::Directive(Directive::Later, _))
}

impl Binder<'_> {
    pub(super) fn custom(&mut self, node: &Node, name: &str, arguments: &[Node]) -> Option<Custom> {
        let waits = self.declaration.is_op() && arguments.iter().any(is_later);
        if waits && self.place != Place::Format {
            let message = "a directive with a `later` argument cannot be optional or repeated";
            let help = "move it out, and let it print nothing where it has nothing to show";
            return self.refuse(node, Code::Misplaced, message, help);
        }
        let arguments: Vec<_> = arguments.iter().map(|node| self.argument(node, waits)).collect();
        let arguments = arguments.into_iter().collect::<Option<_>>()?;
        Some(Custom { name: name.to_owned(), arguments })
    }

    /// If the directive `waits` for the end of the op, so does all that it binds.
    fn argument(&mut self, node: &Node, waits: bool) -> Option<Argument> {
        let is_later = waits && is_later(node);
        if is_later {
            self.is_allowed_beyond_ods(node, "later")?;
        }
        let (inner, is_ref) = match &node.kind {
            NodeKind::Directive(directive, inner) if is_later || *directive == Directive::Ref => {
                (inner.first()?, true)
            }
            _ => (node, false),
        };
        let (kind, part) = self.argument_kind(inner, is_ref)?;
        match part {
            Some(part) if is_later || (waits && !is_ref) => {
                self.postponed.push((part, inner.span, is_later))
            }
            Some(part) if is_ref => {
                self.is_bound_before_ref(part, inner.span);
                self.is_outside_row(part, inner.span);
            }
            Some(part) => self.bind(part, inner.span),
            None => {}
        }
        Some(Argument { kind, is_ref, is_later, span: node.span })
    }

    /// Binds the arguments of the directives that waited, now that all else is bound.
    pub(super) fn bind_postponed(&mut self) {
        let postponed = std::mem::take(&mut self.postponed);
        for &(part, span, _) in postponed.iter().filter(|(.., is_later)| *is_later) {
            if self.ledger.is_missing(part) {
                let what = part.describe(self.declaration);
                let message = format!("`later` looks at {what}, which nothing else reads");
                let help = format!("put `{}` in the format", part.spelling(self.declaration));
                self.error(Diagnostic::new(Code::RefBeforeBinding, message).at(span).help(help));
                self.ledger.excuse(part);
            }
        }
        for &(part, span, _) in postponed.iter().filter(|(.., is_later)| !is_later) {
            self.bind(part, span);
            self.ledger.postpone(part);
        }
    }

    pub(super) fn implied(
        &mut self,
        node: &Node,
        function: Option<&str>,
        nodes: &[Node],
    ) -> Option<Custom> {
        if self.place != Place::Format {
            let message = "`implied` prints nothing, so it cannot be optional or repeated";
            return self.refuse(node, Code::Misplaced, message, "move it out");
        }
        let mut arguments = Vec::new();
        for (position, inner) in nodes.iter().enumerate() {
            match self.implied_argument(inner, position > 0, function.is_some()) {
                Some(argument) => arguments.push(argument),
                None => {
                    self.excuse(node);
                    return None;
                }
            }
        }
        if function.is_none() && self.shape(&arguments[0].kind) != self.shape(&arguments[1].kind) {
            let message = "these two are of different kinds, so one cannot be a copy of the other";
            let error = Diagnostic::new(Code::ImpliedArgument, message);
            let error = error.at(arguments[0].span).at(arguments[1].span);
            self.error(error.help("name a function that makes the first: implied<function>(...)"));
            return None;
        }
        Some(Custom { name: function.unwrap_or_default().to_owned(), arguments })
    }

    fn implied_argument(
        &mut self,
        node: &Node,
        is_ref: bool,
        has_function: bool,
    ) -> Option<Argument> {
        let declaration = self.declaration;
        let is_admitted = match &node.kind {
            NodeKind::Directive(Directive::Type, of) => match &of[0].kind {
                NodeKind::Variable(name) => declaration
                    .find(name)
                    .is_none_or(|slot| declaration.arity(slot) != Arity::Nested),
                _ => true,
            },
            NodeKind::Variable(name) => declaration.find(name).is_none_or(|slot| {
                slot.attribute().is_some() || (declaration.is_argument(slot) && !has_function)
            }),
            _ => false,
        };
        if !is_admitted {
            let help = "pass an `$attribute` or `type($variable)`; without a function, also the arguments of two regions";
            return self.refuse(node, Code::ImpliedArgument, "`implied` cannot take this", help);
        }
        let (kind, part) = self.argument_kind(node, is_ref)?;
        let part = part?;
        // An optional value gets a type only if it is there.
        let needed = match part {
            _ if is_ref => Some(part),
            Part::Type(slot @ (Slot::Operand(_) | Slot::Subgroup(_))) if has_function => {
                (declaration.arity(slot) == Arity::Optional).then_some(Part::Slot(slot))
            }
            _ => None,
        };
        if let Some(needed) = needed.filter(|&needed| self.ledger.is_missing(needed)) {
            let message = format!("{} has not been read by here", needed.describe(declaration));
            let help = format!("move `implied` after `{}`", needed.spelling(declaration));
            self.ledger.excuse(needed);
            return self.refuse(node, Code::RefBeforeBinding, message, help);
        }
        if !is_ref {
            self.bind(part, node.span);
        }
        Some(Argument { kind, is_ref, is_later: false, span: node.span })
    }

    /// What an argument of `implied` holds, and how many.
    fn shape(&self, kind: &ArgumentKind) -> (&'static str, Arity) {
        match *kind {
            ArgumentKind::Slot(slot @ Slot::Attribute(_)) => {
                ("attribute", self.declaration.arity(slot))
            }
            ArgumentKind::Slot(slot) => ("argument", self.declaration.arity(slot)),
            ArgumentKind::Type(list) => {
                ("type", list.slot().map_or(Arity::Variadic, |slot| self.declaration.arity(slot)))
            }
            _ => ("", Arity::One),
        }
    }

    fn argument_kind(&mut self, node: &Node, is_ref: bool) -> Option<(ArgumentKind, Option<Part>)> {
        let (kind, part) = match &node.kind {
            NodeKind::String(code) if !is_ref => {
                return Some((ArgumentKind::Code(code.clone()), None));
            }
            NodeKind::Variable(name) => match self.lookup(name, node.span, Part::Slot)? {
                Slot::Result(_) => return self.bare_result(node),
                slot => (ArgumentKind::Slot(slot), Part::Slot(slot)),
            },
            NodeKind::Directive(directive, inner) if self.declaration.is_op() => {
                match (directive, &inner[..]) {
                    (Directive::Qualified, [inner]) => {
                        return self
                            .can_be_qualified(inner)
                            .and_then(|()| self.argument_kind(inner, is_ref));
                    }
                    (Directive::Type, [of]) => match self.type_list(of)? {
                        list if is_ref
                            || list.slot().is_some()
                            || self.declaration.language == Language::Rust =>
                        {
                            (ArgumentKind::Type(list), list.into())
                        }
                        _ => return self.bad_argument(node, is_ref),
                    },
                    (Directive::AttrDict | Directive::AttrDictWithKeyword, _) => {
                        (ArgumentKind::AttrDict, Part::AttrDict)
                    }
                    (Directive::PropDict, _) if !is_ref => (ArgumentKind::PropDict, Part::PropDict),
                    (Directive::Operands, _) if is_ref => (ArgumentKind::Operands, Part::Operands),
                    (Directive::Regions, _) if is_ref => (ArgumentKind::Regions, Part::Regions),
                    (Directive::Successors, _) if is_ref => {
                        (ArgumentKind::Successors, Part::Successors)
                    }
                    _ => return self.bad_argument(node, is_ref),
                }
            }
            _ => return self.bad_argument(node, is_ref),
        };
        Some((kind, Some(part)))
    }

    fn bad_argument<T>(&mut self, node: &Node, is_ref: bool) -> Option<T> {
        let help = match (is_ref, self.declaration.is_op()) {
            (true, true) => {
                "`ref` takes a `$variable`, `type(...)` or `attr-dict` that comes earlier in the format"
            }
            (true, false) => "`ref` takes a `$parameter` that comes earlier in the format",
            (false, true) => {
                "pass a `$variable`, `type($variable)`, `attr-dict`, `prop-dict`, `ref(...)` or \"code\" in quotes"
            }
            (false, false) => "pass a `$parameter`, `ref($parameter)` or \"code\" in quotes",
        };
        let (code, message) = match is_ref {
            true => (Code::RefArgument, "`ref` cannot look at this"),
            false => (Code::CustomArgument, "this cannot be an argument of a `custom` directive"),
        };
        self.refuse(node, code, message, help)
    }
}
