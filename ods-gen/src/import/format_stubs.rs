//! Stands in for the C++ that a format needs: custom directives, and whatever supplies the types that it leaves out.
//!
//! Each stub is a type with `const UNWRITTEN`, which its ops list under `stubs(…)`.

use ods_codegen::code;
use ods_format::checked::{Argument, ArgumentKind, Custom, ElementKind, Format};
use ods_format::model::{Arity, Declaration, Fact, Presence, Slot, TypeRule};

use super::fields::Field;
use super::report::Gap;
use super::traits::Traits;
use super::values::Kind;
use super::writer::Item;
use super::{Importer, cpp, names, prose};
use crate::tablegen::{LoweredOp, Record};

pub struct Stub {
    name: String,
    /// What is to be ported, in Markdown.
    task: String,
    functions: String,
    /// Whether it is a directive that opens an optional group somewhere.
    opens_group: bool,
    /// If it is a constraint that builds a type: the one whose types it admits.
    constraint: Option<String>,
    ops: Vec<String>,
}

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
fn in_rust(text: &str) -> (String, &'static str) {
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
        let name = scope.claim(&[name]);
        let is_input = argument.is_ref || matches!(argument.kind, ArgumentKind::Code(_));
        key += &format!("{is_input} {} {};", types.parsed, types.held);
        printed += &format!(", _{name}: {}", types.held);
        if is_input {
            inputs += &format!(", _{name}: {}", types.earlier)
        } else {
            outputs.push(types.parsed)
        }
    }
    let output =
        if let [one] = &outputs[..] { one.clone() } else { format!("({})", outputs.join(", ")) };
    let functions = format!(
        "pub fn parse(_parser: &mut OpParser{inputs}) -> Result<{output}> {{ todo!() }}
        pub fn print(_printer: &mut OpPrinter{printed}) {{ todo!() }}"
    );
    Some((functions, key))
}

/// Whether what follows `before` is the first element of an optional group.
fn opens_group(mut before: &str) -> bool {
    while let Some(rest) =
        ["``", "` `", "`\\n`"].iter().find_map(|space| before.trim_end().strip_suffix(space))
    {
        before = rest;
    }
    before.trim_end().ends_with('(')
}

fn stem(op_struct: &str) -> &str {
    op_struct.strip_suffix("Op").unwrap_or(op_struct)
}

/// C++ that tells a parser some types.
enum Source<'a> {
    /// The `builderCall` of a slot's constraint.
    Builder(Slot),
    Transformer(Record<'a>, TypeRule),
    Inference,
}

impl Source<'_> {
    fn apply(&self, op: &mut Declaration) {
        match *self {
            Self::Builder(Slot::Operand(index)) => op.operands[index].buildable = Fact::Yes,
            Self::Builder(Slot::Result(index)) => op.results[index].buildable = Fact::Yes,
            Self::Builder(_) => {}
            Self::Transformer(_, ref rule) => op.type_rules.push(rule.clone()),
            Self::Inference => op.infers = true,
        }
    }
}

/// Those of `sources` that the format cannot do without; or none, if they do not suffice.
fn fewest_sources<'a>(op: &Declaration, mut sources: Vec<Source<'a>>) -> Vec<Source<'a>> {
    let suffice = |sources: &[Source]| {
        let mut trial = op.clone();
        sources.iter().for_each(|source| source.apply(&mut trial));
        ods_format::check(&trial).errors.is_empty()
    };
    if !suffice(&sources) {
        return Vec::new();
    }
    for index in (0..sources.len()).rev() {
        let source = sources.remove(index);
        if !suffice(&sources) {
            sources.insert(index, source);
        }
    }
    sources
}

impl<'a> Importer<'a> {
    /// The stub with this `key`, which `op` now waits for.
    fn format_stub(
        &mut self,
        key: String,
        wishes: &[String],
        task: String,
        functions: String,
        op: &str,
    ) -> &mut Stub {
        let stub = self.format_stubs.entry(key).or_insert_with(|| Stub {
            name: self.scope.claim(wishes),
            task,
            functions,
            opens_group: false,
            constraint: None,
            ops: Vec::new(),
        });
        stub.ops.extend((!stub.ops.iter().any(|known| known == op)).then(|| op.to_owned()));
        stub
    }

    /// The format of `op`, whose struct is `rust`, with a stub for each directive in C++. It adds them to `stubs`.
    pub(super) fn stub_directives(
        &mut self,
        (op, rust): (&Declaration, &str),
        fields: &[Field],
        format: &Format,
        stubs: &mut Vec<String>,
    ) -> Result<String, String> {
        let (mut text, mut calls) = (op.format.clone().unwrap_or_default(), Vec::new());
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
            let (name, (functions, types)) =
                (names::camel(&custom.name, "Directive"), functions.unwrap_or_default());
            // C++ overloads a name, where each list of types needs a type of its own.
            let wishes = [name.clone(), format!("{name}Of{}", stem(rust))];
            let task = format!(
                "port {} and {}",
                code(&format!("parse{}", custom.name)),
                code(&format!("print{}", custom.name))
            );
            let stub = self.format_stub(
                format!("{} {types}", custom.name),
                &wishes,
                task,
                functions,
                &op.name,
            );
            stub.opens_group |= opens_group(&text[..start]);
            stubs.extend((!stubs.contains(&stub.name)).then(|| stub.name.clone()));
            let open = start + text[start..].find('<').unwrap_or(0) + 1;
            edits.push((open..open + text[open..].find('>').unwrap_or(0), stub.name.clone()));
            edits.extend(custom.arguments.iter().filter_map(|argument| match &argument.kind {
                ArgumentKind::Code(code) => Some((
                    argument.span.start..argument.span.end,
                    format!("\"{}\"", in_rust(code).0),
                )),
                _ => None,
            }));
        }
        edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        edits.into_iter().for_each(|(range, new)| text.replace_range(range, &new));
        Ok(text)
    }

    /// Gives the op stubs for the C++ that supplies the types which its format leaves out, if that makes it valid.
    /// Returns the option `infer`, if it needs one.
    pub(super) fn stub_types(
        &mut self,
        (lowered, rust): (&mut LoweredOp<'a>, &str),
        fields: &mut [Field],
        infers: bool,
        traits: &mut Traits<'a>,
        stubs: &mut Vec<String>,
    ) -> Option<String> {
        let LoweredOp { op, constraints, .. } = lowered;
        let is_built_in_cpp = |slot: &Slot| {
            op.value(*slot).is_some_and(|value| value.buildable == Fact::No)
                && !constraints[slot].base().text("builderCall").is_empty()
        };
        let builders = constraints.keys().copied().filter(is_built_in_cpp).map(Source::Builder);
        let ties =
            traits.in_cpp.iter().map(|(record, rule)| Source::Transformer(*record, rule.clone()));
        let all = builders.chain(ties).chain(infers.then_some(Source::Inference)).collect();
        let mut infer = None;
        for source in fewest_sources(op, all) {
            source.apply(op);
            let name = match source {
                Source::Builder(slot) => {
                    let field = fields.iter_mut().find(|field| field.slot == slot)?;
                    self.builder_stub(op, field, constraints[&slot].base())
                }
                Source::Transformer(record, TypeRule::MatchWith { from, to, .. }) => {
                    traits.in_cpp.retain(|(other, _)| other.name != record.name);
                    self.transformer_stub((op, rust), record, [from[0], to], &mut traits.listed)
                }
                Source::Transformer(..) => continue,
                Source::Inference => infer.insert(self.inference_stub(op, rust)).clone(),
            };
            stubs.extend((!stubs.contains(&name)).then_some(name));
        }
        infer.map(|name| format!("infer = {name}::infer"))
    }

    /// Makes the constraint of `field` one that builds its type.
    fn builder_stub(&mut self, op: &Declaration, field: &mut Field, constraint: Record) -> String {
        let (known, written) =
            (field.constraint.as_deref().unwrap_or("AnyType"), constraint.text("builderCall"));
        let stem = if constraint.is_anonymous() {
            op.field(field.slot).rust_name()
        } else {
            constraint.name
        };
        let (wish, task) = (
            format!("Built{}", names::camel(stem, "")),
            format!("port the C++ {}", code(&prose::one_line(written))),
        );
        let functions = "pub fn build(_ctx: &Context) -> Type { Type::NONE }".to_owned();
        let stub =
            self.format_stub(format!("{known} {written}"), &[wish], task, functions, &op.name);
        stub.constraint = Some(known.to_owned());
        field.constraint = Some(stub.name.clone());
        stub.name.clone()
    }

    /// Adds the trait that ties `to` to `from` to those that are `listed`.
    fn transformer_stub(
        &mut self,
        (op, rust): (&Declaration, &str),
        record: Record,
        [from, to]: [Slot; 2],
        listed: &mut Vec<String>,
    ) -> String {
        let (word, taken, given) = match op.arity(from).is_list() || op.arity(to).is_list() {
            true => ("RangedTypesMatchWith", "_types: &[Type]", "Vec<Type>"),
            false => ("TypesMatchWith", "_ty: Type", "Type"),
        };
        let (written, target) = (record.text("transformer"), op.field(to));
        let wish = format!("{}{}Type", stem(rust), names::camel(target.rust_name(), ""));
        let task = format!("port the C++ {}", code(&prose::one_line(written)));
        let functions =
            format!("pub fn apply(_ctx: &Context, {taken}) -> Option<{given}> {{ None }}");
        let name =
            &self.format_stub(format!("{word} {written}"), &[wish], task, functions, &op.name).name;
        listed.push(format!("{word}({}, {}, {name}::apply)", op.field(from).ident, target.ident));
        name.clone()
    }

    fn inference_stub(&mut self, op: &Declaration, rust: &str) -> String {
        let functions = format!(
            "pub fn infer(_op: {rust}Handle, _ir: &Ir) -> Result<Vec<Type>> {{ Err(Error::message(\"not written yet\")) }}"
        );
        let task = format!("port the `inferReturnTypes` of {}", code(&op.name));
        self.format_stub(
            op.name.clone(),
            &[format!("{}Results", stem(rust))],
            task,
            functions,
            &op.name,
        )
        .name
        .clone()
    }

    /// The stubs as items. The report has first those that most ops wait for.
    pub(super) fn format_stub_items(&mut self) -> Vec<Item> {
        let mut stubs: Vec<Stub> = std::mem::take(&mut self.format_stubs).into_values().collect();
        stubs.sort_by(|one, other| (other.ops.len(), &one.name).cmp(&(one.ops.len(), &other.name)));
        let item = |Stub { name, task, functions, opens_group, constraint, ops }| {
            let (mut item, count) = (
                Item::default(),
                if ops.len() == 1 { "1 op".to_owned() } else { format!("{} ops", ops.len()) },
            );
            let ops = Vec::from_iter(ops.iter().map(|op| code(op))).join(", ");
            self.report.add(Gap::Stub, &name, &format!("{task}, for {count}: {ops}"));
            let is_next = if opens_group {
                "pub fn is_next(_parser: &OpParser) -> bool { todo!() }"
            } else {
                ""
            };
            item.todo(&format!("{task}, and then delete `UNWRITTEN`"));
            item.code(format!("pub struct {name}; impl {name} {{ pub const UNWRITTEN: bool = true; {is_next} {functions} }}"));
            item.code(constraint.map_or_else(String::new, |known| format!(
                "impl TypeConstraint for {name} {{
                    const BUILD: Option<fn(&Context) -> Type> = Some(Self::build);
                    const KIND: Option<&'static ods_runtime::TypeDef> = <{known} as TypeConstraint>::KIND;
                    const SYNTAX: Syntax = <{known} as TypeConstraint>::SYNTAX;
                    fn summary() -> String {{ <{known} as TypeConstraint>::summary() }}
                    fn matches(ctx: &Context, ty: Type) -> bool {{ <{known} as TypeConstraint>::matches(ctx, ty) }}
                }}"
            )));
            item
        };
        stubs.into_iter().map(item).collect()
    }
}
