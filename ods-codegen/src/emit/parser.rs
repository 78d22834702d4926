//! The parser of a format.

use ods_format::checked::{
    ArgumentKind, Clause, Custom, Element, ElementKind, Format, Group, TypeSource,
};
use ods_format::model::{Arity, Slot};
use ods_format::openings::{self, Opening};
use ods_tokens::script::step::{self, parser};
use proc_macro2::TokenStream;
use quote::quote;

use super::directive::{self, Call};
use super::each::{Row, column_of};
use super::steps::{Scripts, Steps, Test};
use super::{
    Dictionary, at_token, forms, implied, local, number, punctuation, shown_slots, variant, vetted,
};
use crate::model::Op;

pub(super) fn emit(op: &Op, format: &Format, scripts: &Scripts) -> Steps {
    let emitter = Emitter { op, format, scripts, p: local("p"), row: None };
    let (p, mut steps) = (&emitter.p, emitter.sequence(&format.elements, false));
    for element in &format.elements {
        if let ElementKind::Custom(custom) = &element.kind
            && custom.waits()
        {
            let resolve = Steps::code(emitter.call(custom).resolve(element.span));
            steps = steps.then(emitter.defaults_for(custom, true)).then(resolve);
        }
    }
    let join = |in_parts: bool| {
        let lists = format.divided.iter().filter(move |whole| {
            matches!(whole, Slot::Operand(_)) && format.typed_in_parts.contains(whole) == in_parts
        });
        let join = |&whole| {
            let (group, has_own_types) = (variant(whole).1, !in_parts);
            Steps::code(quote!(#p.join_subgroups(#group, #has_own_types);))
        };
        lists.map(join).collect()
    };
    let types = emitter.types(op.slots().filter(|&slot| !op.is_argument(slot)));
    let steps = steps.then(join(false)).then(types).then(join(true));
    match format.result_types.contains(&TypeSource::Inferred) {
        true => steps.then(Steps::of(parser::INFER_TYPES)),
        false => steps,
    }
}

/// The step that takes `literal`: the first of these if it is punctuation, and else the second.
fn with_literal(literal: &str, [for_token, for_keyword]: [u8; 2]) -> Steps {
    match punctuation(literal).is_some() {
        true => Steps::of(for_token).token(literal),
        false => Steps::of(for_keyword).text(literal),
    }
}

fn eat(literal: &str) -> Test {
    Test::Script(with_literal(literal, [parser::EAT, parser::EAT_KEYWORD]))
}

struct Emitter<'a> {
    op: &'a Op,
    format: &'a Format,
    scripts: &'a Scripts,
    p: syn::Ident,
    /// The `each` that the elements stand in.
    row: Option<Row<'a>>,
}

impl Emitter<'_> {
    /// The steps that work out those types of `slots` that the text leaves out.
    fn types(&self, slots: impl IntoIterator<Item = Slot>) -> Steps {
        self.format
            .type_order(self.op, slots)
            .into_iter()
            .filter_map(|slot| self.type_of(slot))
            .collect()
    }

    fn type_of(&self, slot: Slot) -> Option<Steps> {
        let (source, on_slot) = (self.format.type_source(slot), |step| Steps::of(step).part(slot));
        let step = match source {
            TypeSource::Printed | TypeSource::Inferred => return None,
            TypeSource::Buildable => return Some(on_slot(parser::BUILD_TYPE)),
            TypeSource::Default => return Some(on_slot(parser::DEFAULT_TYPE)),
            TypeSource::Same(from) => on_slot(parser::SAME_TYPE).part(from),
            TypeSource::Transformed { rule } => on_slot(parser::MAP_TYPE).number(rule),
        };
        let may_share = |&from: &Slot| {
            self.op.arity(from).is_variable()
                && self.format.type_source(from) != TypeSource::Printed
        };
        let shared = source.origins(self.op).into_iter().filter(may_share);
        let spread = shared.map(|from| Steps::of(parser::SPREAD_TYPE).part(from));
        let step = Steps::from_iter(spread).then(step);
        let is_uncounted = matches!(slot, Slot::Result(_)) && self.op.arity(slot).is_variable();
        let may_be_built = self.format.chained.contains(&slot) && !is_uncounted;
        Some(match may_be_built {
            true => self.scripts.choice(
                Test::Script(on_slot(parser::BUILD_TYPE)),
                Steps::default(),
                step,
            ),
            false => step,
        })
    }

    /// The steps that give the arguments of `region` their types, if the format names them.
    fn type_arguments(&self, region: Slot) -> Option<Steps> {
        let (p, index) = (&self.p, variant(region).1);
        (matches!(region, Slot::Region(_)) && self.format.divided.contains(&region)).then(|| {
            let types = self.types(self.op.subgroups_of(region));
            types.then(Steps::code(quote!(#p.type_arguments(#index);)))
        })
    }

    /// The steps that fill in the default types that a directive looks at, `later` or at once.
    fn defaults_for(&self, custom: &Custom, later: bool) -> Steps {
        let seen = custom
            .arguments
            .iter()
            .filter(|argument| argument.is_ref && argument.is_later == later);
        self.types(seen.filter_map(|argument| match argument.kind {
            ArgumentKind::Type(list) => list.slot(),
            _ => None,
        }))
    }

    fn call<'c>(&'c self, custom: &'c Custom) -> Call<'c> {
        Call { op: self.op, format: self.format, custom, row: self.row }
    }

    fn sequence(&self, elements: &[Element], in_group: bool) -> Steps {
        let mut steps = Steps::default();
        for element in elements {
            if self.format.looks_ahead(element) && !matches!(element.kind, ElementKind::Each(_)) {
                steps = steps.then(Steps::of(parser::LEAVE_LAST_COMMA));
            }
            steps = steps.then(self.element(element, in_group));
        }
        steps
    }

    fn element(&self, element: &Element, in_group: bool) -> Steps {
        let step = match self.row.zip(column_of(element)) {
            Some((row, column)) => {
                let (p, column) = (&self.p, row.column(column));
                let qualified =
                    matches!(element.kind, ElementKind::Attribute { qualified: true, .. });
                Steps::code(quote!(#p.cell(#column, #qualified);))
            }
            None => self.whole_element(element, in_group),
        };
        match self.format.typed_arguments.contains(&element.span).then(|| element.shown_slots()[0])
        {
            Some(Slot::Subgroup(index)) => {
                step.then(Steps::of(step::ARGUMENT_LOCATION).number(index))
            }
            _ => step,
        }
    }

    fn whole_element(&self, element: &Element, in_group: bool) -> Steps {
        let p = &self.p;
        match &element.kind {
            ElementKind::Literal(text) => with_literal(text, [parser::TOKEN, step::TEXT]),
            ElementKind::Whitespace(_) | ElementKind::Params { .. } => Steps::default(),
            ElementKind::Operand(index) => Steps::of(step::OPERAND).number(*index),
            &ElementKind::Attribute { index, qualified } => {
                let read = Steps::of(if qualified { step::QUALIFIED_ATTR } else { step::ATTR })
                    .number(index);
                if in_group || !self.op.attributes[index].presence.is_optional() {
                    return read;
                }
                let is_next = Test::Script(Steps::of(parser::AT_ATTR).number(index));
                self.scripts.choice(is_next, read, Steps::default())
            }
            ElementKind::Flag(index) => Steps::of(parser::FLAG).number(*index),
            ElementKind::Subgroup(index) => Steps::of(step::SUBGROUP).number(*index),
            &ElementKind::Region(index) => match self.type_arguments(Slot::Region(index)) {
                Some(types) => {
                    let index = number(index);
                    types.then(Steps::code(quote!(#p.region_with_arguments(#index, #in_group);)))
                }
                None => Steps::of(step::REGION).number(index),
            },
            ElementKind::Successor(index) => Steps::of(step::SUCCESSOR).number(*index),
            ElementKind::Operands => Steps::of(step::OPERANDS),
            ElementKind::Regions => Steps::of(step::REGIONS),
            ElementKind::Successors => Steps::of(step::SUCCESSORS),
            ElementKind::AttrDict { keyword } => {
                Steps::of(if *keyword { step::ATTR_DICT_WITH_KEYWORD } else { step::ATTR_DICT })
                    .slots(&[])
            }
            ElementKind::PropDict => Steps::of(step::PROP_DICT).slots(&shown_slots(
                self.op,
                self.format,
                Dictionary::Properties,
            )),
            ElementKind::PropList => {
                let members = forms::members(self.op, self.format);
                Steps::code(quote!(#p.prop_list(#members);))
            }
            ElementKind::Type { of, qualified } => {
                Steps::of(if *qualified { step::QUALIFIED_TYPES } else { step::TYPES }).list(*of)
            }
            ElementKind::FunctionalType { inputs, results } => {
                Steps::of(step::FUNCTIONAL_TYPE).list(*inputs).list(*results)
            }
            &ElementKind::ArrowType { of, is_list } => {
                Steps::of(step::ARROW_TYPE).list(of).number(is_list.into())
            }
            ElementKind::Custom(custom) => {
                let arguments = custom.bound_slots().filter_map(|slot| self.type_arguments(slot));
                let parse = Steps::code(self.call(custom).parse(element.span));
                Steps::from_iter(arguments).then(self.defaults_for(custom, false)).then(parse)
            }
            ElementKind::Implied(custom) => self
                .defaults_for(custom, false)
                .then(Steps::code(implied::parse(&self.call(custom)))),
            ElementKind::Each(each) => {
                Steps::code(self.in_row(Row { each, span: element.span }).rows(element))
            }
            ElementKind::Group(group) => self.group(group),
            ElementKind::Oilist(clauses) => Steps::code(self.oilist(clauses)),
        }
    }

    fn in_row<'r>(&'r self, row: Row<'r>) -> Emitter<'r> {
        Emitter { row: Some(row), p: self.p.clone(), ..*self }
    }

    /// The loop of the `each` that this emitter is in, which is `element`.
    fn rows(&self, element: &Element) -> TokenStream {
        let Some(row @ Row { each, .. }) = self.row else { return TokenStream::new() };
        let (p, rows, columns) = (&self.p, local("rows"), row.columns());
        let (first, steps) = (self.is_next(each.opener()), self.sequence(&each.row, true));
        let second = openings::of_row(each).filter(|_| self.format.looks_ahead(element));
        let goes_on = match (&each.separator, second) {
            (Some(separator), Some(second)) => self.eat_before(separator, vec![second]),
            (Some(separator), None) => eat(separator),
            (None, _) => first.clone(),
        };
        let [first, goes_on] = [first, goes_on].map(|test| self.scripts.condition(test));
        let steps = self.scripts.statements(steps);
        quote!({
            let mut #rows = #p.start_rows(#columns);
            if #first {
                loop {
                    #steps
                    #p.end_row(&mut #rows);
                    if !#goes_on { break }
                }
            }
            #p.end_rows(&#rows);
        })
    }

    /// Reads `literal` if one of `openings` comes after it.
    fn eat_before(&self, literal: &str, openings: Vec<Opening>) -> Test {
        let p = &self.p;
        let tests = openings.into_iter().map(|opening| match opening {
            Opening::Token(token) => at_token(&token),
            Opening::Type => quote!(#p.at_type()),
            Opening::Attribute(index) => {
                let constraint = forms::constraint(self.op, Some(self.format), index);
                let test = vetted::placed(
                    self.op,
                    Slot::Attribute(index),
                    quote!(__ods::may_be_next::<#constraint>),
                );
                quote!(#test(#p))
            }
        });
        Test::Code(quote!(#p.eat_before(#literal, |#p| #(#tests)||*)))
    }

    /// The test for the first element of a group or a row, which reads nothing.
    fn is_next(&self, opener: &Element) -> Test {
        let (p, at) = (&self.p, |token| Test::Script(Steps::of(parser::AT).token(token)));
        match &opener.kind {
            ElementKind::Literal(text) => {
                Test::Script(with_literal(text, [parser::AT, parser::AT_KEYWORD]))
            }
            ElementKind::Operand(index)
                if self.op.operands[*index].arity == Arity::Nested && self.row.is_none() =>
            {
                at("(")
            }
            ElementKind::Attribute { qualified, .. }
                if let Some((row, column)) = self.row.zip(column_of(opener)) =>
            {
                let column = row.column(column);
                Test::Code(quote!(#p.at_item(#column, #qualified)))
            }
            ElementKind::Attribute { index, .. } | ElementKind::Flag(index) => {
                Test::Script(Steps::of(parser::AT_ATTR).number(*index))
            }
            ElementKind::Type { .. } => Test::Script(Steps::of(parser::AT_TYPE)),
            ElementKind::Region(_) | ElementKind::Regions => at("{"),
            ElementKind::Successor(_) | ElementKind::Successors => at("^"),
            ElementKind::Each(each) => {
                self.in_row(Row { each, span: opener.span }).is_next(each.opener())
            }
            ElementKind::Custom(custom) => {
                let name = directive::code(self.op, &custom.name);
                // The closure lets a directive that serves types too take a plain `Parser`.
                Test::Code(quote!(#p.at_custom(|#p| #name::is_next(#p))))
            }
            _ => at("%"),
        }
    }

    fn group(&self, group: &Group) -> Steps {
        let (guard, opener) = (group.guard(), &group.then[group.guard()]);
        // Where the literal alone does not tell, the token after it does.
        let second = self
            .format
            .looks_ahead(opener)
            .then(|| openings::after_opener(self.op, group))
            .flatten();
        let condition = match (opener.literal(), second) {
            (Some(text), Some(second)) => self.eat_before(text, second),
            (Some(text), None) => eat(text),
            (None, _) => self.is_next(opener),
        };
        let rest = guard + usize::from(group.then[guard].literal().is_some());
        let then = self.sequence(&group.then[rest..], true);
        self.scripts.choice(condition, then, self.sequence(&group.otherwise, true))
    }

    fn oilist(&self, clauses: &[Clause]) -> TokenStream {
        let (p, seen, count) = (&self.p, local("seen"), number(clauses.len()));
        let branches = clauses.iter().enumerate().map(|(index, clause)| {
            let (keyword, index) = (clause.keyword.literal().unwrap_or_default(), number(index));
            let condition = self.scripts.condition(eat(keyword));
            let steps = self.scripts.statements(self.sequence(&clause.elements, false));
            quote!(if #condition { #p.clause(&mut #seen[#index], #keyword); #steps } else)
        });
        let separator =
            clauses.first().and_then(|clause| clause.separator.as_ref()).map(|separator| {
                let (text, may_be_left) = (separator.literal(), self.format.looks_ahead(separator));
                let keywords = clauses.iter().filter_map(|clause| clause.keyword.literal());
                quote!(if !#p.next_clause(#text, &[#(#keywords),*], #may_be_left) { break })
            });
        quote! {
            let mut #seen = [false; #count];
            loop { #(#branches)* { break } #separator }
        }
    }
}
