//! The three ambiguities that `mlir-tblgen` looks for.
//!
//! They are errors, so they reach exactly as far as its own search does. What it overlooks is a round-trip warning.

use super::Binder;
use crate::checked::{AttrUse, Clause, Element, ElementKind, Requirement};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Declaration, Fact, Slot};

/// An element that may swallow the start of what comes after it.
#[derive(Clone)]
struct Suspect<'e> {
    element: &'e Element,
    swallows: Fact,
    /// Earlier suspects, any of which would have ended the search had it been known to swallow.
    unless: Vec<&'e Element>,
}

/// What can come next after an element.
enum Next<'e> {
    Victim(&'e Element),
    Harmless,
    EndOfSequence,
}

/// What a sequence of elements starts with.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    /// The guard of a group, which is there whenever the group is.
    Guard,
    Plain,
}

struct Search<'a, 'e> {
    declaration: &'a Declaration,
    swallows: &'a dyn Fn(&Element) -> Fact,
    is_victim: &'a dyn Fn(&Element) -> bool,
    found: Vec<(Suspect<'e>, &'e Element)>,
}

impl<'e> Search<'_, 'e> {
    /// Searches a sequence, and returns the suspects that can be its last element.
    fn sequence(&mut self, elements: &'e [Element], unless: &[&'e Element]) -> Vec<Suspect<'e>> {
        let mut unless = unless.to_vec();
        let mut last = Vec::new();
        for (index, element) in elements.iter().enumerate() {
            let suspects = self.suspects(element, &unless);
            if suspects.is_empty() {
                continue;
            }
            match self.next(&elements[index + 1..], Start::Plain) {
                Next::Harmless => {}
                Next::Victim(victim) => {
                    self.found.extend(suspects.into_iter().map(|suspect| (suspect, victim)))
                }
                Next::EndOfSequence => {
                    let certain = suspects.iter().any(|suspect| suspect.swallows == Fact::Yes);
                    unless.extend(suspects.iter().map(|suspect| suspect.element));
                    last.extend(suspects);
                    if certain {
                        break;
                    }
                }
            }
        }
        last
    }

    fn suspects(&mut self, element: &'e Element, unless: &[&'e Element]) -> Vec<Suspect<'e>> {
        match (&element.kind, (self.swallows)(element)) {
            (ElementKind::Group(group), _) => {
                let mut suspects = self.sequence(&group.then, unless);
                let otherwise = self.sequence(&group.otherwise, unless);
                // The second branch is followed up only if the first leaves nothing open.
                if suspects.iter().all(|suspect| suspect.swallows != Fact::Yes) {
                    let first: Vec<_> = suspects.iter().map(|suspect| suspect.element).collect();
                    suspects.extend(otherwise.into_iter().map(|suspect| Suspect {
                        unless: [suspect.unless, first.clone()].concat(),
                        ..suspect
                    }));
                }
                suspects
            }
            (_, Fact::No) => Vec::new(),
            (_, swallows) => vec![Suspect { element, swallows, unless: unless.to_vec() }],
        }
    }

    /// What the parser may meet first in `elements`.
    fn next(&self, elements: &'e [Element], start: Start) -> Next<'e> {
        for (index, element) in elements.iter().enumerate() {
            if (self.is_victim)(element) {
                return Next::Victim(element);
            }
            if let ElementKind::Group(group) = &element.kind {
                for (branch, start) in
                    [(&group.then, Start::Guard), (&group.otherwise, Start::Plain)]
                {
                    if let victim @ Next::Victim(_) = self.next(branch, start) {
                        return victim;
                    }
                }
            } else if (start == Start::Guard && index == 0) || !self.can_be_skipped(element) {
                return Next::Harmless;
            }
        }
        Next::EndOfSequence
    }

    fn can_be_skipped(&self, element: &Element) -> bool {
        match element.slot() {
            Some(Slot::Attribute(index))
                if !self.declaration.attributes[index].facts.optional_parser =>
            {
                false
            }
            Some(slot) => self.declaration.arity(slot).is_variable(),
            None => {
                matches!(
                    element.kind,
                    ElementKind::Whitespace(_)
                        | ElementKind::AttrDict { .. }
                        | ElementKind::Implied(_)
                )
            }
        }
    }
}

fn search<'e>(
    declaration: &Declaration,
    elements: &'e [Element],
    swallows: &dyn Fn(&Element) -> Fact,
    is_victim: &dyn Fn(&Element) -> bool,
) -> Vec<(Suspect<'e>, &'e Element)> {
    let mut search = Search { declaration, swallows, is_victim, found: Vec::new() };
    search.sequence(elements, &[]);
    search.found
}

fn attr_use(element: &Element) -> Option<AttrUse> {
    match element.kind {
        ElementKind::Attribute { index, qualified } => Some(AttrUse { index, qualified }),
        _ => None,
    }
}

impl Binder<'_> {
    pub(super) fn no_colon_after_open_attribute(&mut self, elements: &[Element]) {
        let declaration = self.declaration;
        let reads_colon = |element: &Element| match attr_use(element)
            .map(|used| (&declaration.attributes[used.index], used.qualified))
        {
            Some((attribute, _)) if attribute.is_property() => Fact::No,
            Some((attribute, true)) => attribute.facts.reads_colon_qualified,
            Some((attribute, false)) => attribute.facts.reads_colon,
            None => Fact::No,
        };
        for (suspect, colon) in
            search(declaration, elements, &reads_colon, &|element| element.literal() == Some(":"))
        {
            let Some(attribute) = attr_use(suspect.element) else { continue };
            let message = format!(
                "{} would read the `:` after it as the start of its own type",
                declaration.describe(Slot::Attribute(attribute.index))
            );
            let other = if attribute.qualified {
                "remove `qualified`"
            } else {
                "give it a constraint that fixes its kind or type"
            };
            let error = Diagnostic::new(Code::ColonClash, message)
                .at(colon.span)
                .label(suspect.element.span, "this can be written as `1 : i32`")
                .help(format!(
                    "put the attribute in brackets, use another literal than `:`, or {other}"
                ));
            let unless = suspect.unless.into_iter().filter_map(attr_use).collect();
            let holds = if suspect.swallows == Fact::Yes { Fact::No } else { Fact::Deferred };
            self.require(holds, Requirement::NoColon { attribute, unless }, error);
        }
    }

    pub(super) fn no_region_after_attr_dict(&mut self, elements: &[Element]) {
        let is_bare_dict = |element: &Element| {
            matches!(element.kind, ElementKind::AttrDict { keyword: false }).into()
        };
        let is_region = |element: &Element| matches!(element.kind, ElementKind::Region(_));
        for (dictionary, region) in search(self.declaration, elements, &is_bare_dict, &is_region) {
            self.error(
                Diagnostic::new(
                    Code::BraceClash,
                    "`attr-dict` would read the `{` of the region after it as a dictionary",
                )
                .at(dictionary.element.span)
                .label(region.span, "this starts with `{` too")
                .help("write `attr-dict-with-keyword`, or move `attr-dict` after the region"),
            );
        }
    }

    pub(super) fn clause_keywords_are_not_repeated(&mut self, elements: &[Element]) {
        let (mut open, mut separators) = (Vec::<&Element>::new(), Vec::new());
        for element in elements {
            let openers = match &element.kind {
                ElementKind::Oilist(clauses) => {
                    clauses.iter().map(|clause| &clause.keyword).collect()
                }
                _ => vec![element],
            };
            for opener in &openers {
                let Some(keyword) = opener.literal() else { continue };
                if let Some(clause) = open.iter().find(|clause| clause.literal() == Some(keyword)) {
                    let (role, label) = match separators.contains(&clause.span) {
                        true => ("its separator", "this is the separator"),
                        false => ("one of its clauses", "this clause starts the same way"),
                    };
                    let message =
                        format!("the `oilist` before this `{keyword}` would take it for {role}");
                    self.error(
                        Diagnostic::new(Code::ClauseClash, message)
                            .at(opener.span)
                            .label(clause.span, label)
                            .help("rename one of the two, or put another literal between them"),
                    );
                }
            }
            match &element.kind {
                ElementKind::Oilist(clauses) => {
                    let separator = clauses.first().and_then(|clause| clause.separator.as_ref());
                    separators.extend(separator.map(|separator| separator.span));
                    open.extend(openers.into_iter().chain(separator));
                }
                _ => open.clear(),
            }
        }
    }

    /// The parser could not tell such a clause from the gap before another.
    pub(super) fn no_clause_opens_with_its_separator(&mut self, clauses: &[Clause]) {
        let repeats = |clause: &&Clause| {
            clause
                .separator
                .as_ref()
                .is_some_and(|separator| separator.literal() == clause.keyword.literal())
        };
        if let Some(Clause { separator: Some(separator), keyword, .. }) =
            clauses.iter().find(repeats)
        {
            self.error(
                Diagnostic::new(
                    Code::ClauseClash,
                    "a clause cannot start with the separator of its `oilist`",
                )
                .at(keyword.span)
                .label(separator.span, "this is the separator")
                .help("change one of the two"),
            );
        }
    }
}
