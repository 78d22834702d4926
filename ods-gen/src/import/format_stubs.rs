//! Stands in for the C++ of the custom directives in a format.
//!
//! Each stub is a type with `const UNWRITTEN`, which its ops list under `stubs(…)`.

use std::ops::Range;

use ods_codegen::code;
use ods_format::checked::{Argument, ArgumentKind, Custom, ElementKind, Format};
use ods_format::model::{Arity, Declaration, Presence, Slot};

use super::fields::Field;
use super::ops::Draft;
use super::report::Gap;
use super::stubs::{Task, UNWRITTEN};
use super::values::Kind;
use super::writer::Item;
use super::{Importer, cpp, names, paths};
use crate::tablegen::Record;

/// The types in which a directive's functions have one argument.
struct Types {
    /// What `parse` returns.
    parsed: String,
    /// What `parse` takes, if the argument is a `ref`.
    earlier: String,
    /// What `print` takes.
    held: String,
}

impl Types {
    fn of_items(parsed: &str, held: &str, arity: Arity) -> Self {
        let lent = |item: &str| match arity {
            Arity::One => item.to_owned(),
            Arity::Optional => format!("Option<{item}>"),
            Arity::Variadic => format!("&[{item}]"),
            Arity::Nested => format!("&[Vec<{item}>]"),
        };
        let owned = match arity {
            Arity::One | Arity::Optional => lent(parsed),
            Arity::Variadic => format!("Vec<{parsed}>"),
            Arity::Nested => format!("Vec<Vec<{parsed}>>"),
        };
        Self { parsed: owned, earlier: lent(parsed), held: lent(held) }
    }

    fn of_attribute(presence: Presence, field: &Field) -> Option<Self> {
        let (kind, constraint) = field.kind.as_ref().zip(field.constraint.as_ref())?;
        let view = match kind {
            Kind::Bool
            | Kind::Integer(_)
            | Kind::Float(_)
            | Kind::Enum(_)
            | Kind::Other("Attribute" | "Type") => kind.rust(),
            Kind::Text => "&str".to_owned(),
            Kind::Struct(name) => format!("&{name}"),
            Kind::Slice(member) => format!("&[{member}]"),
            _ => format!("<{constraint} as AttrConstraint>::View<'_>"),
        };
        let shaped =
            |ty: String| if presence == Presence::Optional { format!("Option<{ty}>") } else { ty };
        Some(Self {
            parsed: shaped(kind.rust()),
            earlier: shaped(view.clone()),
            held: shaped(view),
        })
    }
}

/// The name and the types of an argument, unless it is one that has no field.
fn parameter(op: &Declaration, fields: &[Field], argument: &Argument) -> Option<(String, Types)> {
    let name = |slot: Slot| op.field(slot).rust_name().to_owned();
    let whole = |name: &str, parsed, held| {
        Some((name.to_owned(), Types::of_items(parsed, held, Arity::Variadic)))
    };
    match argument.kind {
        ArgumentKind::Slot(slot @ Slot::Attribute(index)) => {
            let field = fields.iter().find(|field| field.slot == slot)?;
            Some((name(slot), Types::of_attribute(op.attributes[index].presence, field)?))
        }
        ArgumentKind::Slot(slot) => {
            let (parsed, held) = match slot {
                Slot::Region(_) => ("Region", "Region"),
                Slot::Successor(_) => ("Block", "Block"),
                _ => ("Operand", "Value"),
            };
            Some((name(slot), Types::of_items(parsed, held, op.arity(slot))))
        }
        ArgumentKind::Type(list) => match list.slot() {
            Some(slot) => Some((
                format!("{}_type", name(slot)),
                Types::of_items("Type", "Type", op.arity(slot)),
            )),
            None => whole("types", "Type", "Type"),
        },
        ArgumentKind::AttrDict => whole("attributes", "(Name, Attribute)", "(Name, Attribute)"),
        ArgumentKind::PropDict => whole("properties", "(Name, Attribute)", "(Name, Attribute)"),
        ArgumentKind::Operands => whole("operands", "Operand", "Value"),
        ArgumentKind::Regions => whole("regions", "Region", "Region"),
        ArgumentKind::Successors => whole("successors", "Block", "Block"),
        ArgumentKind::Code(ref text) => {
            Some(("code".to_owned(), Types::of_items(in_rust(text).1, in_rust(text).1, Arity::One)))
        }
    }
}

/// A C++ argument as a Rust expression, with its type. What is no plain literal is passed as its text.
pub fn in_rust(text: &str) -> (String, &'static str) {
    match text.trim() {
        flag @ ("true" | "false") => (flag.to_owned(), "bool"),
        number if let Some(number) = cpp::integer(number) => (number.to_string(), "i64"),
        other => {
            let plain = |character: char| {
                character.is_ascii_graphic() && !"\"\\`".contains(character) || character == ' '
            };
            (
                format!(
                    "\\\"{}\\\"",
                    String::from_iter(
                        other.chars().filter(|&character| plain(character)).take(160)
                    )
                ),
                "&str",
            )
        }
    }
}

/// Whether the directive is one of MLIR's own that the runtime has, and not a namesake that takes other arguments.
fn is_stock(op: &Declaration, fields: &[Field], custom: &Custom) -> bool {
    let slots = custom.arguments.iter().map(|argument| match argument.kind {
        ArgumentKind::Slot(slot) if !argument.is_ref => Some(slot),
        _ => None,
    });
    let holds_sizes = |slot| fields.iter().any(|field| field.slot == slot && field.holds_sizes());
    match (custom.name.as_str(), slots.collect::<Option<Vec<_>>>().as_deref()) {
        ("DimensionList", Some(&[sizes])) => holds_sizes(sizes),
        (
            "DynamicIndexList",
            Some(&[values @ Slot::Operand(_), numbers @ Slot::Attribute(index)]),
        ) => {
            op.arity(values) == Arity::Variadic
                && holds_sizes(numbers)
                && op.attributes[index].presence != Presence::Optional
        }
        _ => false,
    }
}

/// The functions of a directive's stub, and their types without the names.
fn directive_functions(
    op: &Declaration,
    fields: &[Field],
    custom: &Custom,
) -> Option<(String, String)> {
    let (mut inputs, mut outputs, mut printed, mut key) =
        (String::new(), Vec::new(), String::new(), String::new());
    let mut scope = names::Scope::default();
    ["parser", "printer"].into_iter().for_each(|taken| _ = scope.claim(&[taken.to_owned()]));
    for argument in &custom.arguments {
        let (name, types) = parameter(op, fields, argument)?;
        let name = scope.claim(&[names::snake(&name, "value")]);
        let is_input = argument.is_ref || matches!(argument.kind, ArgumentKind::Code(_));
        key += &format!("{is_input} {} {};", types.parsed, types.held);
        printed += &format!(", {name}: {}", types.held);
        if is_input {
            inputs += &format!(", {name}: {}", types.earlier)
        } else {
            outputs.push(types.parsed)
        }
    }
    let output =
        if let [one] = &outputs[..] { one.clone() } else { format!("({})", outputs.join(", ")) };
    let functions = format!(
        "pub fn parse(parser: &mut OpParser{inputs}) -> Result<{output}> {{ todo!() }}
        pub fn print(printer: &mut OpPrinter{printed}) {{ todo!() }}"
    );
    Some((functions, key))
}

/// Whether what follows `before` is the first element of an optional group.
pub fn opens_group(mut before: &str) -> bool {
    while let Some(rest) =
        ["``", "` `", "`\\n`"].iter().find_map(|space| before.trim_end().strip_suffix(space))
    {
        before = rest;
    }
    before.trim_end().ends_with('(')
}

/// The edit by which the directive at `start` calls `stub`.
pub fn renaming(format: &str, start: usize, stub: &str) -> Option<(Range<usize>, String)> {
    let open = start + format[start..].find('<')? + 1;
    Some((open..open + format[open..].find('>')?, paths::bare(stub).to_owned()))
}

pub fn edited(format: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    let mut text = format.to_owned();
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    edits.into_iter().for_each(|(range, new)| text.replace_range(range, &new));
    text
}

impl<'a> Importer<'a> {
    /// The stub for the directive `name` in the format of `user`. C++ overloads a name, where each list of `types`
    /// needs a stub of its own, which is then named after `stem`.
    pub(super) fn directive_stub(
        &mut self,
        (user, name): (Record, &str),
        (types, stem): (&str, &str),
        functions: &str,
        is_next: Option<&str>,
    ) -> String {
        let wish = names::camel(name, "Directive");
        let mut wishes = vec![
            wish.clone(),
            format!("{wish}Directive"),
            format!("{wish}Of{}", names::camel(stem, "")),
        ];
        if !names::Scope::of_items().has(&wish) {
            wishes.remove(1);
        }
        let in_cpp = ["parse", "print"].map(|verb| format!("{verb}{name}"));
        let text = format!("port {} and {}", code(&in_cpp[0]), code(&in_cpp[1]));
        let gap = if user.is("Op") { Gap::Stub } else { Gap::Syntax };
        let task = Task::new(gap, text, self.cpp.quote(user.text("cppNamespace"), &in_cpp));
        let write = |name: &str, is_next: &str| {
            Item::of(format!(
                "pub struct {name}; impl {name} {{ {UNWRITTEN} {is_next} {functions} }}"
            ))
        };
        let key = format!("directive {} {name} {types}", self.dialect);
        let path = self.stub(&key, (&self.module(), &wishes), task, |name| write(name, ""));
        if let Some((is_next, stub)) = is_next.zip(self.stubs.get(&path)) {
            stub.code = write(paths::bare(&path), is_next);
        }
        path
    }

    /// Makes the op wait for each type or attribute whose short form its format needs, and only C++ knows. Where no
    /// record defines that, a directive takes its place.
    pub(super) fn stub_short_forms(&mut self, draft: &mut Draft, format: &Format) {
        let (op, mut shown) = (&draft.lowered.op, Vec::new());
        format.walk(|element| match &element.kind {
            &ElementKind::Attribute { index, qualified: false } => {
                shown.push((Slot::Attribute(index), Some(element.span)))
            }
            ElementKind::Type { of, qualified: false } => {
                shown.extend(
                    of.slot().filter(|&slot| op.arity(slot) == Arity::One).map(|slot| (slot, None)),
                );
            }
            _ => {}
        });
        shown.extend(format.listed_attributes().map(|index| (Slot::Attribute(index), None)));
        let (text, mut edits, mut stubs) =
            (op.format.clone().unwrap_or_default(), Vec::new(), Vec::new());
        for (slot, span) in shown {
            let Some(field) = draft.fields.iter().find(|field| field.slot == slot) else {
                continue;
            };
            stubs.extend(field.waits_for.clone());
            if let Some(span) =
                span.filter(|span| !field.has_syntax && text[span.start..].starts_with('$'))
            {
                let class = cpp::normal(draft.lowered.constraints[&slot].text("storageType"));
                let name = names::camel(cpp::last_name(&class), "Short");
                edits.push((
                    span.start..span.end,
                    format!("custom<{name}Text>({})", &text[span.start..span.end]),
                ));
            }
        }
        draft.lowered.op.format = Some(edited(&text, edits));
        stubs.into_iter().for_each(|stub| draft.list("stubs", stub));
    }

    /// The op's format, with a stub for each directive in C++.
    pub(super) fn stub_directives(
        &mut self,
        draft: &mut Draft,
        format: &Format,
    ) -> Result<String, String> {
        let (op, fields) = (&draft.lowered.op, &draft.fields);
        let (text, mut calls) = (op.format.clone().unwrap_or_default(), Vec::new());
        format.walk(|element| match &element.kind {
            ElementKind::Custom(custom) if !is_stock(op, fields, custom) => {
                calls.push((
                    element.span.start,
                    custom.clone(),
                    directive_functions(op, fields, custom),
                ));
            }
            _ => {}
        });
        if let Some((_, custom, _)) = calls.iter().find(|(.., functions)| functions.is_none()) {
            return Err(format!("its directive {} takes the lengths of lists", code(&custom.name)));
        }
        let mut edits = Vec::new();
        for (start, custom, functions) in calls {
            let (functions, types) = functions.unwrap_or_default();
            let is_next = opens_group(&text[..start])
                .then_some("pub fn is_next(parser: &OpParser) -> bool { todo!() }");
            let subject = &draft.subject;
            let stub = self.directive_stub(
                (subject.record, &custom.name),
                (&types, subject.stem()),
                &functions,
                is_next,
            );
            edits.extend(renaming(&text, start, &stub));
            edits.extend(custom.arguments.iter().filter_map(|argument| match &argument.kind {
                ArgumentKind::Code(code) => Some((
                    argument.span.start..argument.span.end,
                    format!("\"{}\"", in_rust(code).0),
                )),
                _ => None,
            }));
            draft.list("stubs", stub);
        }
        Ok(edited(&text, edits))
    }
}
