//! Records which parts of an op the format has bound so far, and refuses to bind one twice.

use std::collections::{BTreeMap, BTreeSet};

use super::Binder;
use crate::Span;
use crate::checked::TypeList;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Declaration, Language, Slot};
use crate::syntax::{Directive, Node, NodeKind};

/// Something that a format binds at most once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Slot(Slot),
    Type(Slot),
    Operands,
    Regions,
    Successors,
    OperandTypes,
    ResultTypes,
    AttrDict,
    PropDict,
}

impl Part {
    /// The directive that binds this part together with all others of its kind.
    pub(super) fn whole(self) -> Option<Part> {
        match self {
            Part::Slot(Slot::Operand(_)) => Some(Part::Operands),
            Part::Slot(Slot::Region(_)) => Some(Part::Regions),
            Part::Slot(Slot::Successor(_)) => Some(Part::Successors),
            Part::Type(Slot::Operand(_)) => Some(Part::OperandTypes),
            Part::Type(Slot::Result(_)) => Some(Part::ResultTypes),
            _ => None,
        }
    }

    /// How a format binds it.
    pub(super) fn spelling(self, declaration: &Declaration) -> String {
        match self {
            Part::Slot(slot) => format!("${}", declaration.field(slot).name),
            Part::Type(slot) => format!("type(${})", declaration.field(slot).name),
            Part::Operands => "operands".into(),
            Part::Regions => "regions".into(),
            Part::Successors => "successors".into(),
            Part::OperandTypes => "type(operands)".into(),
            Part::ResultTypes => "type(results)".into(),
            Part::AttrDict => "attr-dict".into(),
            Part::PropDict => "prop-dict".into(),
        }
    }

    pub(super) fn describe(self, declaration: &Declaration) -> String {
        match self {
            Part::Slot(slot) => declaration.describe(slot),
            Part::Type(slot) => format!("the type of {}", declaration.describe(slot)),
            _ => format!("`{}`", self.spelling(declaration)),
        }
    }

    /// The part that a directive without arguments binds.
    pub(super) fn of_directive(directive: Directive) -> Option<Part> {
        match directive {
            Directive::AttrDict | Directive::AttrDictWithKeyword => Some(Part::AttrDict),
            Directive::PropDict | Directive::PropList => Some(Part::PropDict),
            Directive::Operands => Some(Part::Operands),
            Directive::Regions => Some(Part::Regions),
            Directive::Successors => Some(Part::Successors),
            _ => None,
        }
    }
}

impl From<TypeList> for Part {
    fn from(list: TypeList) -> Part {
        match list {
            TypeList::Operand(index) => Part::Type(Slot::Operand(index)),
            TypeList::Result(index) => Part::Type(Slot::Result(index)),
            TypeList::Subgroup(index) => Part::Type(Slot::Subgroup(index)),
            TypeList::Operands => Part::OperandTypes,
            TypeList::Results => Part::ResultTypes,
        }
    }
}

#[derive(Default)]
pub(super) struct Ledger {
    bound: BTreeMap<Part, Span>,
    /// Parts that an element with an error was probably meant to bind.
    excused: BTreeSet<Part>,
    /// Parts that the parser knows only at the end of the op.
    postponed: BTreeSet<Part>,
}

impl Ledger {
    pub(super) fn place(&self, part: Part) -> Option<Span> {
        self.bound.get(&part).copied()
    }

    /// Whether the parser knows `part` when it comes to `span`.
    pub(super) fn is_known_before(&self, part: Part, span: Span) -> bool {
        !self.postponed.contains(&part)
            && self.place(part).is_some_and(|place| place.end <= span.start)
    }

    pub(super) fn postpone(&mut self, part: Part) {
        self.postponed.insert(part);
    }

    pub(super) fn is_excused(&self, part: Part) -> bool {
        self.excused.contains(&part)
    }

    /// Whether the absence of `part` would be a mistake of its own.
    pub(super) fn is_missing(&self, part: Part) -> bool {
        self.place(part).is_none() && !self.is_excused(part)
    }

    pub(super) fn excuse(&mut self, part: Part) {
        self.excused.insert(part);
    }
}

impl Binder<'_> {
    pub(super) fn bind(&mut self, part: Part, span: Span) {
        if let Some(error) =
            self.is_bound_once(part, span).or_else(|| self.does_not_overlap(part, span))
        {
            self.error(error);
        }
        self.ledger.bound.entry(part).or_insert(span);
    }

    fn is_bound_once(&mut self, part: Part, span: Span) -> Option<Diagnostic> {
        let first = self.ledger.place(part)?;
        let is_type = matches!(part, Part::Type(_) | Part::OperandTypes | Part::ResultTypes);
        let code = if is_type { Code::TypeBoundTwice } else { Code::BoundTwice };
        let help =
            "remove one of them; a `custom` directive can look at it again through `ref(...)`";
        let message = format!("{} is in the format twice", part.describe(self.declaration));
        Some(Diagnostic::new(code, message).at(span).label(first, "first here").help(help))
    }

    fn does_not_overlap(&self, part: Part, span: Span) -> Option<Diagnostic> {
        let overlaps = |other: Part| other.whole() == Some(part) || part.whole() == Some(other);
        let (&other, &first) = self.ledger.bound.iter().find(|&(&other, _)| overlaps(other))?;
        let (whole, member) = if other.whole().is_some() { (part, other) } else { (other, part) };
        let whole = whole.spelling(self.declaration);
        Some(
            Diagnostic::new(
                Code::Overlap,
                format!("`{whole}` already includes {}", member.describe(self.declaration)),
            )
            .at(span)
            .label(first, "overlaps with this")
            .help(format!("either keep `{whole}` alone, or replace it by naming each one")),
        )
    }

    pub(super) fn is_bound_before_ref(&mut self, part: Part, span: Span) {
        // After `type(operands)`, `ref(type($x))` is allowed, and counts as naming that type. After `operands`,
        // `ref($x)` is not.
        let whole = part.whole().and_then(|whole| self.ledger.place(whole));
        if let (Part::Type(_), Some(place)) = (part, whole) {
            self.ledger.bound.entry(part).or_insert(place);
        }
        // An attribute's own type is read before its parameters.
        let is_self_type = matches!(part, Part::Slot(Slot::Attribute(index))
            if self.declaration.attributes[index].is_self_type());
        // In Rust, the operands can be looked at together once each has been read.
        let operands = (0..self.declaration.operands.len()).map(Slot::Operand);
        let is_complete = part == Part::Operands
            && self.declaration.language == Language::Rust
            && operands.map(Part::Slot).all(|operand| !self.ledger.is_missing(operand));
        if self.ledger.is_missing(part) && !is_self_type && !is_complete {
            let spelling = part.spelling(self.declaration);
            let help = match part.whole().filter(|_| whole.is_some()) {
                Some(whole) => format!(
                    "`{}` gives it no name: list each one, as in `{spelling}`",
                    whole.spelling(self.declaration)
                ),
                None => format!(
                    "move `{spelling}` before this directive, or drop `ref` to let the directive parse it"
                ),
            };
            let message =
                format!("`ref` looks at {} before it is parsed", part.describe(self.declaration));
            self.error(Diagnostic::new(Code::RefBeforeBinding, message).at(span).help(help));
            self.ledger.excuse(part);
        }
    }

    /// Keeps all that a faulty element mentions from being reported as missing too.
    pub(super) fn excuse(&mut self, node: &Node) {
        node.walk(&mut |node| match &node.kind {
            NodeKind::Variable(name) => {
                if let Some(slot) = self.declaration.find(name) {
                    self.ledger.excused.extend([Part::Slot(slot), Part::Type(slot)]);
                }
            }
            NodeKind::Directive(Directive::Params, _) => {
                let parameters = self.listed_parameters().map(Slot::Attribute);
                self.ledger.excused.extend(parameters.map(Part::Slot));
            }
            NodeKind::Directive(Directive::Results, _) => self.ledger.excuse(Part::ResultTypes),
            NodeKind::Directive(Directive::Operands, _) => {
                self.ledger.excused.extend([Part::Operands, Part::OperandTypes])
            }
            NodeKind::Directive(directive, _) => {
                self.ledger.excused.extend(Part::of_directive(*directive))
            }
            _ => {}
        });
    }
}
