//! Resolves each node in the place where it stands: in the format itself, or inside a directive.

use super::{Binder, Part};
use crate::Span;
use crate::checked::{AttrForm, Element, ElementKind, TypeList};
use crate::diagnostic::{Code, Diagnostic, closest, quoted_list};
use crate::model::Slot;
use crate::syntax::{Directive, Node, NodeKind};

/// Stands in for an element that has an error, so that its neighbours do not become adjacent.
const FAULTY: ElementKind = ElementKind::Literal(String::new());

pub(super) fn is_faulty(element: &Element) -> bool {
    element.literal() == Some("")
}

impl Binder<'_> {
    pub(super) fn elements(&mut self, nodes: &[Node]) -> Vec<Element> {
        nodes.iter().map(|node| self.element(node)).collect()
    }

    pub(super) fn element(&mut self, node: &Node) -> Element {
        Element {
            kind: self.element_kind(node).unwrap_or(FAULTY),
            span: node.span,
            space_before: false,
        }
    }

    fn element_kind(&mut self, node: &Node) -> Option<ElementKind> {
        let (directive, arguments) = match &node.kind {
            NodeKind::Literal(text) => return Some(ElementKind::Literal(text.clone())),
            NodeKind::Whitespace(whitespace) => return Some(ElementKind::Whitespace(*whitespace)),
            NodeKind::Variable(name) => return self.variable(name, node),
            NodeKind::Group(group) => return Some(ElementKind::Group(self.group(group))),
            NodeKind::Oilist { .. } | NodeKind::Each { .. } | NodeKind::Implied { .. }
                if !self.declaration.is_op() =>
            {
                return self.misplaced(node);
            }
            NodeKind::Oilist { separator, clauses } => {
                if separator.is_some() {
                    self.is_allowed_beyond_ods(node, "oilist<...>")?;
                }
                let clauses = self.oilist(separator.as_deref(), clauses);
                self.no_clause_opens_with_its_separator(&clauses);
                return Some(ElementKind::Oilist(clauses));
            }
            NodeKind::Each { separator, row } => {
                self.is_allowed_beyond_ods(node, "each")?;
                return self.each(node, separator.clone(), row).map(ElementKind::Each);
            }
            NodeKind::Implied { function, arguments } => {
                self.is_allowed_beyond_ods(node, "implied")?;
                return self
                    .implied(node, function.as_deref(), arguments)
                    .map(ElementKind::Implied);
            }
            NodeKind::Custom { name, arguments } => {
                return self.custom(node, name, arguments).map(ElementKind::Custom);
            }
            NodeKind::String(_) | NodeKind::Invalid(_) => return self.misplaced(node),
            NodeKind::Directive(directive, arguments) => (*directive, &arguments[..]),
        };
        let is_for_parameters = matches!(directive, Directive::Params | Directive::Struct);
        if directive != Directive::Qualified && is_for_parameters == self.declaration.is_op() {
            return self.misplaced(node);
        }
        if !directive.is_mlirs() {
            self.is_allowed_beyond_ods(node, directive.name())?;
        }
        if let Some(part) = Part::of_directive(directive) {
            self.bind(part, node.span);
        }
        match (directive, arguments) {
            (Directive::AttrDict, _) => Some(ElementKind::AttrDict { keyword: false }),
            (Directive::AttrDictWithKeyword, _) => Some(ElementKind::AttrDict { keyword: true }),
            (Directive::PropDict, _) => Some(ElementKind::PropDict),
            (Directive::PropList, _) => Some(ElementKind::PropList),
            (Directive::Enum, [inner]) => self.bare_enum(node, inner, AttrForm::Enum),
            (Directive::QuotedEnum, [inner]) => self.bare_enum(node, inner, AttrForm::QuotedEnum),
            (Directive::Operands, _) => Some(ElementKind::Operands),
            (Directive::Regions, _) => Some(ElementKind::Regions),
            (Directive::Successors, _) => Some(ElementKind::Successors),
            (Directive::Type, [of]) => {
                Some(ElementKind::Type { of: self.bound_types(of)?, qualified: false })
            }
            (Directive::FunctionalType, [inputs, results]) => {
                let (inputs, results) = (self.bound_types(inputs), self.bound_types(results));
                Some(ElementKind::FunctionalType { inputs: inputs?, results: results? })
            }
            (Directive::ArrowType | Directive::ArrowTypeList, [of]) => {
                let is_list = directive == Directive::ArrowTypeList;
                Some(ElementKind::ArrowType { of: self.bound_types(of)?, is_list })
            }
            (Directive::WithTerminator, [region, rest @ ..]) => {
                self.with_terminator(region, rest.first())
            }
            (Directive::Qualified, [inner]) => {
                let mut kind =
                    self.can_be_qualified(inner).and_then(|()| self.element_kind(inner))?;
                if let ElementKind::Attribute { qualified, .. }
                | ElementKind::Type { qualified, .. } = &mut kind
                {
                    *qualified = true;
                }
                Some(kind)
            }
            (Directive::Params, _) => {
                Some(ElementKind::Params { members: self.params(node.span), keyed: false })
            }
            (Directive::Struct, members) => {
                let members = members.iter().flat_map(|member| self.struct_members(member));
                Some(ElementKind::Params { members: members.collect(), keyed: true })
            }
            (Directive::Results, _) => self.bare_result(node),
            _ => self.misplaced(node),
        }
    }

    fn variable(&mut self, name: &str, node: &Node) -> Option<ElementKind> {
        let slot = self.lookup(name, node.span, Part::Slot)?;
        let kind = match slot {
            Slot::Operand(index) => ElementKind::Operand(index),
            Slot::Attribute(index) => ElementKind::Attribute { index, qualified: false },
            Slot::Subgroup(index) => ElementKind::Subgroup(index),
            Slot::Region(index) => ElementKind::Region(index),
            Slot::Successor(index) => ElementKind::Successor(index),
            Slot::Result(_) => return self.bare_result(node),
        };
        self.bind(Part::Slot(slot), node.span);
        Some(kind)
    }

    fn with_terminator(&mut self, region: &Node, condition: Option<&Node>) -> Option<ElementKind> {
        const HELP: &str = "write with-terminator($body), or with-terminator($body, $results) to show it only if there are results";
        let kind = match &region.kind {
            NodeKind::Variable(name) => Some(self.variable(name, region)?),
            _ => None,
        };
        let Some(ElementKind::Region(index)) = kind else {
            return self.refuse(region, Code::Misplaced, "only a region has a terminator", HELP);
        };
        let mut anchor = None;
        if let Some(condition) = condition {
            if let NodeKind::Variable(name) = &condition.kind {
                anchor = Some(self.lookup(name, condition.span, Part::Slot)?);
            }
            if anchor.is_none_or(|slot| !self.declaration.arity(slot).is_variable()) {
                let message = "this must be a variable that can be absent";
                return self.refuse(condition, Code::BadAnchor, message, HELP);
            }
        }
        self.terminators.push((index, anchor));
        kind
    }

    /// The slot that a variable names. `part` says what the variable would bind here.
    pub(super) fn lookup(
        &mut self,
        name: &str,
        span: Span,
        part: fn(Slot) -> Part,
    ) -> Option<Slot> {
        if let Some(slot) = self.declaration.find(name) {
            let Some(whole @ Slot::Result(_)) = self.declaration.whole_of(slot) else {
                return Some(slot);
            };
            let message =
                format!("a format can show only all of {}", self.declaration.describe(whole));
            let help = format!("write `type(${})`", self.declaration.field(whole).name);
            self.error(Diagnostic::new(Code::Misplaced, message).at(span).help(help));
            self.ledger.excuse(Part::Type(whole));
            return None;
        }
        let declaration = self.declaration;
        let mut slots: Vec<_> =
            declaration.slots().filter(|&slot| !declaration.field(slot).name.is_empty()).collect();
        slots.sort_by_key(|&slot| self.ledger.place(part(slot)).is_some());
        let names = || slots.iter().map(|&slot| declaration.field(slot).name.as_str());
        let meant = closest(name, names());
        let help = match meant {
            Some(meant) => format!("did you mean `${meant}`?"),
            None if slots.is_empty() => "it has no fields: declare one with this name".to_owned(),
            None => format!(
                "its variables are {}",
                quoted_list(&names().map(|name| format!("${name}")).collect::<Vec<_>>(), "and")
            ),
        };
        for &slot in slots
            .iter()
            .filter(|&&slot| meant.is_none_or(|meant| declaration.field(slot).name == meant))
        {
            self.ledger.excuse(part(slot));
        }
        let message = format!(
            "`{}{}` has no field named `{name}`",
            declaration.family.sigil(),
            declaration.name
        );
        self.error(Diagnostic::new(Code::UnknownVariable, message).at(span).help(help));
        None
    }

    /// Reports a node, unless the parser already has, and keeps its contents from being missed.
    pub(super) fn refuse<T>(
        &mut self,
        node: &Node,
        code: Code,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        if !matches!(node.kind, NodeKind::Invalid(_)) {
            self.error(Diagnostic::new(code, message).at(node.span).help(help));
        }
        self.excuse(node);
        None
    }

    pub(super) fn bare_result<T>(&mut self, node: &Node) -> Option<T> {
        let help = format!(
            "a result's name comes before the op; for its type, write `type({})`",
            self.text(node.span)
        );
        self.refuse(node, Code::BareResult, "a format can show only the type of a result", help)
    }

    fn misplaced<T>(&mut self, node: &Node) -> Option<T> {
        let (message, help) = match &node.kind {
            NodeKind::Directive(Directive::Ref, _) => (
                "`ref` can only be an argument of a `custom` directive",
                "remove `ref`, or write `custom<Name>(ref(...))`",
            ),
            NodeKind::Directive(Directive::Later, _) if self.declaration.is_op() => (
                "`later` can only be an argument of a `custom` directive",
                "remove `later`, or write `custom<Name>(later(...))`",
            ),
            NodeKind::Directive(..)
            | NodeKind::Oilist { .. }
            | NodeKind::Each { .. }
            | NodeKind::Implied { .. }
                if !self.declaration.is_op() =>
            {
                (
                    "this directive is for the formats of ops",
                    "a type or an attribute has literals, parameters, `params`, `struct`, `qualified`, `custom` and groups",
                )
            }
            NodeKind::Directive(..) => (
                "this directive is for the formats of types and attributes",
                "in an op, write each `$variable` out",
            ),
            _ => (
                "a string can only be an argument of a `custom` directive",
                "a keyword goes in backticks, not in quotes",
            ),
        };
        self.refuse(node, Code::Misplaced, message, help)
    }

    pub(super) fn can_be_qualified(&mut self, inner: &Node) -> Option<()> {
        let help = match &inner.kind {
            NodeKind::Directive(Directive::Type | Directive::Qualified, _)
                if self.declaration.is_op() =>
            {
                return Some(());
            }
            NodeKind::Variable(name) => match self.lookup(name, inner.span, Part::Slot)? {
                Slot::Attribute(index) if !self.declaration.attributes[index].is_property() => {
                    return Some(());
                }
                Slot::Operand(_) | Slot::Result(_) | Slot::Subgroup(_) => {
                    format!("for its type, write `qualified(type(${name}))`")
                }
                _ => "remove `qualified`".to_owned(),
            },
            _ => "remove `qualified`".to_owned(),
        };
        let applies_to =
            if self.declaration.is_op() { "an attribute or to `type(...)`" } else { "a parameter" };
        self.refuse(
            inner,
            Code::QualifiedArgument,
            format!("`qualified` applies only to {applies_to}"),
            help,
        )
    }

    fn bound_types(&mut self, node: &Node) -> Option<TypeList> {
        let list = self.type_list(node)?;
        self.bind(list.into(), node.span);
        Some(list)
    }

    pub(super) fn type_list(&mut self, node: &Node) -> Option<TypeList> {
        let (what, help) = match &node.kind {
            NodeKind::Directive(Directive::Operands, _) => return Some(TypeList::Operands),
            NodeKind::Directive(Directive::Results, _) => return Some(TypeList::Results),
            NodeKind::Variable(name) => match self.lookup(name, node.span, Part::Type)? {
                slot if let Some(list) = TypeList::of(slot) => return Some(list),
                slot => (self.declaration.describe(slot), format!("write `${name}` on its own")),
            },
            _ => (
                "this".to_owned(),
                "name an operand or a result, or write `operands` or `results`".to_owned(),
            ),
        };
        self.refuse(
            node,
            Code::TypeArgument,
            format!("only operands and results have types to print, and {what} is neither"),
            help,
        )
    }
}
