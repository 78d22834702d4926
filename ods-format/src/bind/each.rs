//! What may open and stand inside an `each`.

use super::elements::is_faulty;
use super::{Binder, Part, Place};
use crate::Span;
use crate::checked::{ArgumentKind, Column, Each, Element, ElementKind, Group};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Arity, Slot};
use crate::syntax::Node;

impl Binder<'_> {
    pub(super) fn each(
        &mut self,
        node: &Node,
        separator: Option<String>,
        row: &[Node],
    ) -> Option<Each> {
        let before = self.errors.len();
        let row = self.within(Place::Row(node.span), |binder| binder.elements(row));
        let mut each = Each { row, separator, columns: Vec::new() };
        for element in &each.row {
            self.add_columns(element, &mut each.columns);
        }
        if self.errors.len() > before || each.row.iter().any(is_faulty) {
            return None;
        }
        if each.columns.is_empty() {
            let error = Diagnostic::new(Code::RowMember, "this `each` has no list to repeat for");
            self.error(
                error.at(node.span).help("put a list in it, as in each($names `=` $values)"),
            );
            return None;
        }
        self.can_open_row(each.opener());
        Some(each)
    }

    fn add_columns(&mut self, element: &Element, columns: &mut Vec<Column>) {
        let mut add = |binder: &mut Self, column: Option<Column>, span| match column {
            Some(column) if binder.is_list(column.slot(), span) => columns.push(column),
            Some(_) => {}
            None => binder.never_in_row(span),
        };
        match &element.kind {
            ElementKind::Literal(_) | ElementKind::Whitespace(_) => {}
            ElementKind::Type { of, .. } => add(self, of.slot().map(Column::Types), element.span),
            ElementKind::Custom(custom) => {
                for argument in custom.arguments.iter().filter(|argument| !argument.is_ref) {
                    match argument.kind {
                        ArgumentKind::Code(_) => {}
                        ArgumentKind::Slot(slot) => {
                            add(self, Some(Column::Slot(slot)), argument.span)
                        }
                        ArgumentKind::Type(list) => {
                            add(self, list.slot().map(Column::Types), argument.span)
                        }
                        _ => add(self, None, argument.span),
                    }
                }
            }
            ElementKind::Group(group) => group
                .then
                .iter()
                .chain(&group.otherwise)
                .for_each(|inner| self.add_columns(inner, columns)),
            _ => add(self, element.slot().map(Column::Slot), element.span),
        }
    }

    /// Whether an attribute holds a list is for rustc to say.
    fn is_list(&mut self, slot: Slot, span: Span) -> bool {
        let is_list = match slot {
            Slot::Attribute(index) => !self.declaration.attributes[index].presence.is_unit(),
            _ => self.declaration.arity(slot).is_list(),
        };
        if !is_list {
            let what = self.declaration.describe(slot);
            let message = format!("{what} is not a list, so it cannot be inside `each`");
            let error = Diagnostic::new(Code::RowMember, message).at(span);
            self.error(error.help("move it out, or make it a list"));
        }
        is_list
    }

    fn never_in_row(&mut self, span: Span) {
        self.error(
            Diagnostic::new(Code::RowMember, "this cannot be inside `each`")
                .at(span)
                .note("a row holds literals, named lists with their types, `custom` directives and groups")
                .help("move it out of the `each`"),
        );
    }

    fn is_nested(&self, element: &Element) -> bool {
        let slots = element.shown_slots();
        !slots.is_empty() && slots.iter().all(|&slot| self.declaration.arity(slot) == Arity::Nested)
    }

    fn can_open_row(&mut self, opener: &Element) {
        let can_be_empty = match opener.kind {
            ElementKind::Custom(_) => false,
            ElementKind::Group(_) => true,
            _ => self.is_nested(opener),
        };
        if can_be_empty {
            self.error(
                Diagnostic::new(
                    Code::RowOpener,
                    "a row cannot start with something that may be left out",
                )
                .at(opener.span)
                .note("the parser tries the first element to learn whether there is a row")
                .help("put a literal before it, as in each(`(` $lists `)`)"),
            );
        }
    }

    /// In a row, only the members of a list of lists can be absent.
    pub(super) fn group_in_row(&mut self, group: &Group) {
        let members = || group.then.iter().chain(&group.otherwise);
        if members().any(is_faulty) {
            return;
        }
        let anchor = members().find(|element| element.span == group.anchor_span);
        let anchor = anchor.filter(|anchor| self.is_nested(anchor) && !group.inverted);
        let is_plain = |element: &Element| element.literal().is_some() || element.is_whitespace();
        let fits = |element: &Element| {
            anchor.is_some_and(|anchor| {
                element.shown_slots().iter().all(|slot| anchor.shown_slots()[..1] == [*slot])
            }) && !matches!(element.kind, ElementKind::Group(_))
        };
        let stray = group.then.iter().find(|element| !is_plain(element) && !fits(element));
        let stray = stray.or_else(|| group.otherwise.iter().find(|element| !is_plain(element)));
        match stray.map(|stray| stray.span).or(anchor.is_none().then_some(group.anchor_span)) {
            // The parser has reported that there is no anchor.
            _ if group.anchor_span == Span::default() => {}
            Some(span) => self.error(
                Diagnostic::new(Code::GroupMember, "every row has this, so it cannot be optional there")
                    .at(span)
                    .note("a group inside `each` shows one list of lists and its types, in its first branch")
                    .help("move it out of the group"),
            ),
            None => self.can_open_group(&group.then[group.guard()]),
        }
    }

    /// A `ref` in a row sees a whole list, which one that the row is still reading is not.
    pub(super) fn is_outside_row(&mut self, part: Part, span: Span) {
        let Place::Row(each) = self.place else { return };
        if self.ledger.place(part).is_some_and(|place| place.start >= each.start) {
            let message = "`ref` cannot look at a list that its `each` is still reading";
            let help = "drop `ref`, and let the directive read the item";
            self.error(Diagnostic::new(Code::RefArgument, message).at(span).help(help));
        }
    }
}
