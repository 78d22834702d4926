//! Translates the constraints of properties.

use ods_codegen::code;

use super::Importer;
use super::attributes::AttrConstraint;
use super::cpp::{self, capture};
use super::values::Kind;
use crate::tablegen::Record;

impl<'a> Importer<'a> {
    /// The constraint of a property, unless its syntax and storage are only in C++.
    pub(super) fn property_constraint(&mut self, record: Record<'a>) -> Option<AttrConstraint> {
        let constraint = match (record.def("baseProperty"), record.def("enum")) {
            (Some(base), _) if base.text("parser") == record.text("parser") => {
                let mut constraint = self.property_constraint(base)?;
                let added = record.def("predicate").filter(|own| {
                    base.def("predicate").is_none_or(|inherited| inherited.name != own.name)
                });
                constraint.unchecked.extend(added.map(cpp::whole_condition));
                return Some(constraint);
            }
            (_, Some(info)) if record.is("EnumProp") && !record.flag("storeInCustomAttribute") => {
                self.enum_property(info, record.text("mnemonic"))
            }
            _ if record.name == "UnitProp" => AttrConstraint::new("UnitProp", Kind::Bool),
            _ if record.name == "StringProp" => AttrConstraint::new("StringProp", Kind::Text),
            _ if record.name == "BoolProp" => AttrConstraint::new("BoolProp", Kind::Bool),
            _ if record.is("IntProp") => plain_property(record.text("storageType"))?,
            _ if record.is("OptionalProp") => {
                let member = self.member_property(record, "std::optional<@>")?;
                let bare = if record.text("printer").contains("some<") { ", false" } else { "" };
                AttrConstraint::new(
                    format!("OptionalProp<{}{bare}>", member.rust),
                    Kind::Optional(Box::new(member.kind)),
                )
            }
            _ if record.is("ArrayProp") => {
                let member = self.member_property(record, "SmallVector<@>")?;
                match member.kind {
                    Kind::Integer(integer) if record.is("IntArrayProp") => AttrConstraint::new(
                        format!("IntArrayProp<{}>", member.rust),
                        Kind::Slice(integer),
                    ),
                    kind => AttrConstraint::new(
                        format!("ArrayProp<{}>", member.rust),
                        Kind::Items(Box::new(kind)),
                    ),
                }
            }
            _ => return None,
        };
        Some(constraint)
    }

    /// An enum as a property, which is written `word<case>` if there is a `word`.
    fn enum_property(&mut self, info: Record<'a>, word: &str) -> AttrConstraint {
        let name = self.enumeration(info);
        let quoted = info.flag("printBitEnumQuoted").then(|| format!("QuotedFlags<{name}>"));
        let rust = match (word, quoted) {
            ("", None) => format!("EnumProp<{name}>"),
            ("", Some(quoted)) => quoted,
            (_, None) => format!("NamedEnumProp<{name}, {}>", self.property_name(word)),
            (_, Some(quoted)) => {
                format!("NamedEnumProp<{name}, {}, {quoted}>", self.property_name(word))
            }
        };
        AttrConstraint::new(rust, Kind::Enum(name))
    }

    /// What an `OptionalProp` or an `ArrayProp` holds. Only the C++ of its record tells.
    fn member_property(&mut self, record: Record<'a>, container: &str) -> Option<AttrConstraint> {
        let storage = cpp::normal(record.text("storageType"));
        let member = capture(container, &storage)?;
        let Some(info) = self.enum_of_class(member) else { return plain_property(member) };
        let parser = cpp::normal(record.text("parser"));
        let is_stock = parser.contains("FieldParser<")
            && record.text("convertToAttribute").contains("IntegerAttr::get");
        // The word of a `NamedEnumProp` is the only keyword besides those of an `OptionalProp`.
        let mut keywords =
            parser.split("Keyword(\"").skip(1).filter_map(|rest| rest.split('"').next());
        let word = keywords.find(|word| *word != "none").unwrap_or_default();
        is_stock.then(|| self.enum_property(info, word))
    }

    /// The type that stands for the word of a `NamedEnumProp`.
    fn property_name(&mut self, word: &str) -> String {
        let key = format!("{word}<>");
        if !self.helpers.contains_key(&key) {
            let name = self.modules.claim_path(
                &self.common_module(),
                &[format!("{}Name", super::names::camel(word, "Prop"))],
            );
            let mut item = super::writer::Item::default();
            item.docs(&code(word)).code(format!("pub struct {name};"));
            item.code(format!("impl PropName for {name} {{ const NAME: &str = {word:?}; }}"));
            self.declare(&name, super::modules::Job::Constraints, item);
            self.helpers.insert(key.clone(), name);
        }
        self.helpers[&key].clone()
    }
}

fn plain_property(storage: &str) -> Option<AttrConstraint> {
    Some(match storage {
        "int32_t" => AttrConstraint::new("I32Prop", Kind::Integer("i32")),
        "int64_t" => AttrConstraint::new("I64Prop", Kind::Integer("i64")),
        "bool" => AttrConstraint::new("BoolProp", Kind::Bool),
        "std::string" => AttrConstraint::new("StringProp", Kind::Text),
        _ => return None,
    })
}
