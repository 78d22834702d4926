//! What the text of some elements can start with, in terms that a parser can test.

use crate::checked::{Each, Element, ElementKind, Group};
use crate::model::{Arity, Declaration, Presence, Slot};

/// One way in which some text can start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opening {
    /// A keyword, punctuation, or the sigil of a value or a block.
    Token(String),
    /// A type in full.
    Type,
    /// The attribute or the parameter at this index.
    Attribute(usize),
}

/// What comes after the literal that opens `group`; `None` if that can be nothing, or is up to a custom directive.
pub fn after_opener(declaration: &Declaration, group: &Group) -> Option<Vec<Opening>> {
    let guard = group.guard();
    group.then[guard].literal()?;
    let anchor = if group.inverted { &[][..] } else { &group.anchor };
    let mut search = Search { declaration, found: Vec::new() };
    (search.sequence(&group.then[guard + 1..], anchor)? == Printed::Always).then_some(search.found)
}

/// What `element` starts with if it prints anything; `None` if that is up to a custom directive.
pub(crate) fn of_element(declaration: &Declaration, element: &Element) -> Option<Vec<Opening>> {
    let mut search = Search { declaration, found: Vec::new() };
    search.element(element)?;
    Some(search.found)
}

/// What each row of `each` starts with; `None` if that is up to a custom directive or to the items of an attribute.
pub fn of_row(each: &Each) -> Option<Opening> {
    let token = match &each.opener().kind {
        ElementKind::Literal(text) => text,
        ElementKind::Operand(_) | ElementKind::Subgroup(_) => "%",
        ElementKind::Region(_) => "{",
        ElementKind::Successor(_) => "^",
        ElementKind::Type { .. } => return Some(Opening::Type),
        _ => return None,
    };
    Some(Opening::Token(token.to_owned()))
}

/// When some elements print a token.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Printed {
    Always,
    /// Whenever one of the slots that they show is present.
    IfPresent,
    Perhaps,
}

struct Search<'a> {
    declaration: &'a Declaration,
    found: Vec<Opening>,
}

impl Search<'_> {
    /// Elements that are printed because one of `anchor` is present.
    fn sequence(&mut self, elements: &[Element], anchor: &[Slot]) -> Option<Printed> {
        let mut passed = Vec::new();
        for element in elements {
            match self.element(element)? {
                Printed::Always => return Some(Printed::Always),
                Printed::IfPresent => passed.extend(element.shown_slots()),
                Printed::Perhaps => {}
            }
            if !anchor.is_empty() && anchor.iter().all(|slot| passed.contains(slot)) {
                return Some(Printed::Always);
            }
        }
        Some(Printed::Perhaps)
    }

    fn element(&mut self, element: &Element) -> Option<Printed> {
        let declaration = self.declaration;
        let token = |text: &str| Opening::Token(text.to_owned());
        let of_slot = |slot| match declaration.arity(slot) {
            Arity::One => Printed::Always,
            _ => Printed::IfPresent,
        };
        let is_nested = |slot| declaration.arity(slot) == Arity::Nested;
        let (opening, printed) = match &element.kind {
            ElementKind::Whitespace(_) | ElementKind::Flag(_) | ElementKind::Implied(_) => {
                return Some(Printed::Perhaps);
            }
            ElementKind::Literal(text) => (token(text), Printed::Always),
            ElementKind::FunctionalType { .. } => (token("("), Printed::Always),
            &ElementKind::Operand(index) => {
                let slot = Slot::Operand(index);
                (token(if is_nested(slot) { "(" } else { "%" }), of_slot(slot))
            }
            &ElementKind::Subgroup(index) => (token("%"), of_slot(Slot::Subgroup(index))),
            ElementKind::ArrowType { of, .. } => {
                (token("->"), of.slot().map_or(Printed::Perhaps, of_slot))
            }
            ElementKind::Each(each) => (of_row(each)?, Printed::IfPresent),
            &ElementKind::Region(index) => (token("{"), of_slot(Slot::Region(index))),
            &ElementKind::Successor(index) => (token("^"), of_slot(Slot::Successor(index))),
            ElementKind::Type { of, .. } => {
                // Only a single type can be in short form, which has no test of its own.
                let slot = of.slot().filter(|&slot| declaration.arity(slot).is_variable())?;
                (if is_nested(slot) { token("(") } else { Opening::Type }, Printed::IfPresent)
            }
            // An op's test for an attribute knows only the form that `$name` prints.
            ElementKind::Attribute { qualified: true, .. } if declaration.is_op() => return None,
            &ElementKind::Attribute { index, .. } => {
                let attribute = &declaration.attributes[index];
                let printed = match attribute.presence {
                    _ if declaration.is_op() => Printed::Always,
                    Presence::Optional => Printed::IfPresent,
                    _ if attribute.is_list => Printed::Perhaps,
                    _ => of_slot(Slot::Attribute(index)),
                };
                (Opening::Attribute(index), printed)
            }
            ElementKind::Params { members, keyed: false } => {
                let anchor = element.shown_slots();
                let printed = self.sequence(members, &anchor)?;
                let is_optional = anchor.iter().all(|&slot| of_slot(slot) == Printed::IfPresent);
                return Some(match printed {
                    Printed::Always if is_optional => Printed::IfPresent,
                    printed => printed,
                });
            }
            ElementKind::Params { keyed: true, .. } => {
                let slots = element.shown_slots();
                self.found.extend(slots.iter().map(|&slot| token(&declaration.field(slot).name)));
                let has_required = slots.iter().any(|&slot| of_slot(slot) == Printed::Always);
                return Some(if has_required { Printed::Always } else { Printed::IfPresent });
            }
            ElementKind::Group(group) => {
                let (then_anchor, else_anchor): (&[Slot], &[Slot]) =
                    if group.inverted { (&[], &group.anchor) } else { (&group.anchor, &[]) };
                let then = self.sequence(&group.then, then_anchor)?;
                let otherwise = self.sequence(&group.otherwise, else_anchor)?;
                return Some(if then == otherwise { then } else { Printed::Perhaps });
            }
            _ => return None,
        };
        self.found.push(opening);
        Some(printed)
    }
}
