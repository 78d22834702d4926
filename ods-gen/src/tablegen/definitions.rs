//! Lowers a `TypeDef` or an `AttrDef` to the model.

use ods_format::model::{
    AttrRole, AttrSlot, Declaration, Family, Field, Language, Presence, Syntax,
};
use ods_format::round_trip::Outline;
use ods_tokens::Syntax as Stock;

use super::{Argument, Record, cpp, syntax};

pub fn lower_definition(def: Record) -> Declaration {
    lower(def, Some(Outline::DEPTH + 1))
}

/// How a dialect's type or attribute is written in the format of an op.
pub(super) fn short_form(def: Record) -> Syntax {
    outline(def, Outline::DEPTH)
}

fn family(def: Record) -> Family {
    if def.is("TypeDef") { Family::Type } else { Family::Attr }
}

/// `depth` says through how many further short forms the syntax of the parameters is followed. Without one,
/// their syntax is left open.
fn lower(def: Record, depth: Option<usize>) -> Declaration {
    let name = format!("{}.{}", def.dialect_name(), def.text("mnemonic"));
    let parameters = Parameters { owner: def, depth };
    Declaration {
        attributes: def.dag("parameters").into_iter().map(|one| parameters.slot(one)).collect(),
        format: def.raw("assemblyFormat").map(str::to_owned),
        ..Declaration::new(family(def), Language::TableGen, name)
    }
}

fn outline(def: Record, depth: usize) -> Syntax {
    let outline = match def.raw("assemblyFormat") {
        // Most short forms are in brackets, and then their parameters need not be looked into.
        Some(_) => match ods_format::outline(&lower(def, None)) {
            Some(open) if open.is_nested() => ods_format::outline(&lower(def, Some(depth))),
            closed => closed,
        },
        None => (!def.flag("hasCustomAssemblyFormat")).then(|| Outline::bare(family(def))),
    };
    outline.unwrap_or_default().to_syntax(family(def))
}

struct Parameters<'a> {
    owner: Record<'a>,
    depth: Option<usize>,
}

impl<'a> Parameters<'a> {
    fn slot(&self, argument: Argument) -> AttrSlot {
        let text = |field| argument.def.map_or("", |def| def.text(field));
        let is = |class| argument.def.is_some_and(|def| def.is(class));
        let whole =
            cpp::normal(if argument.def.is_some() { text("cppType") } else { argument.text });
        let optional = cpp::capture("std::optional<@>", &whole);
        let value = optional.unwrap_or(&whole);
        let item =
            ["ArrayRef<@>", "SmallVector<@>"].iter().find_map(|list| cpp::capture(list, value));
        let is_empty_list = |default: &str| {
            optional.is_none() && item.is_some() && (default == "{}" || default.ends_with("()"))
        };
        let presence = match text("defaultValue") {
            "" => Presence::Required,
            default if is_empty_list(default) => Presence::Optional,
            _ => Presence::Default,
        };
        let role =
            if is("AttributeSelfTypeParameter") { AttrRole::SelfType } else { AttrRole::Parameter };
        let is_read_by_cpp = !text("parser").is_empty() && !is("EnumParameter");
        let mut slot = AttrSlot::new(Field::named(argument.name), role, presence);
        slot.facts.optional_parser = optional.is_some() || is_read_by_cpp;
        slot.is_list = item.is_some() && !is_read_by_cpp;
        slot.syntax = self.depth.map(|depth| match is_read_by_cpp {
            true => Syntax::default(),
            false => self.of_class(item.unwrap_or(value), depth),
        });
        slot
    }

    /// How a parameter of a C++ type is written.
    fn of_class(&self, class: &str, depth: usize) -> Syntax {
        let stock = match class {
            "bool" => Stock::BARE_BOOL,
            "StringRef" | "std::string" => Stock::STRING,
            "AffineMap" => Stock::starts_with(&["("]),
            "Type" => Stock::ANY_TYPE,
            "Attribute" => Stock::ANY_ATTRIBUTE,
            "FunctionType" => Stock::starts_with(&["("]).as_any_type(),
            _ if cpp::is_number(class) => Stock::BARE_NUMBER,
            _ if let Some(stock) = syntax::of_attribute_class(class) => stock.as_parameter(),
            _ if let Some(info) = self.named("EnumInfo", class) => {
                return syntax::of_bare_enum(info);
            }
            _ if let Some(def) = self.named("AttrOrTypeDef", class) => match depth {
                _ if def.dialect_name() == "builtin" && def.is("TypeDef") => {
                    Stock::BUILTIN_TYPE.as_any_type()
                }
                _ if def.dialect_name() == "builtin" => Stock::ANY_ATTRIBUTE,
                0 => Stock::UNKNOWN,
                depth => return outline(def, depth - 1),
            },
            _ if self.named("AttrInterface", class).is_some() => Stock::INTERFACE_ATTRIBUTE,
            _ if self.named("TypeInterface", class).is_some() => Stock::ANY_TYPE,
            _ if syntax::is_builtin_type(class) => Stock::BUILTIN_TYPE.as_any_type(),
            _ => Stock::UNKNOWN,
        };
        stock.into()
    }

    /// The record of a `kind` whose C++ class is `class`, which may lack some of its namespaces.
    fn named(&self, kind: &str, class: &str) -> Option<Record<'a>> {
        let (own, last) = (cpp::normal(self.owner.text("cppNamespace")), cpp::last_name(class));
        let mut found = self.owner.records().of_class(kind);
        found.retain(|record| record.text("cppType").ends_with(last));
        let full = |record: &Record| cpp::normal(record.text("cppType"));
        found.retain(|record| {
            full(record) == class || full(record).ends_with(&format!("::{class}"))
        });
        found
            .into_iter()
            .min_by_key(|record| (full(record) != format!("{own}::{class}"), full(record) != class))
    }
}
