//! Translates the parameters of a type or an attribute.

use ods_codegen::{check, code, front};
use ods_format::model::Family;
use ods_format::syntax::{self, NodeKind};

use super::names::{self, Scope};
use super::values::Kind;
use super::{Importer, attributes, cpp};
use crate::tablegen::{Argument, Record};

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub ty: String,
    pub default: Option<String>,
    pub written: String,
    pub options: Vec<String>,
    pub summary: String,
}

impl Parameter {
    pub fn is_integer(&self) -> bool {
        matches!(self.ty.as_bytes(), [b'i' | b'u', b'0'..=b'9', ..])
    }
}

impl<'a> Importer<'a> {
    /// The parameters, or what keeps them from being translated.
    pub(super) fn parameters(
        &mut self,
        def: Record<'a>,
        written: Option<&str>,
    ) -> Result<Vec<Parameter>, String> {
        let arguments = def.dag("parameters");
        if def.flag("hasCustomAssemblyFormat")
            || def.text("mnemonic").is_empty()
            || (written.is_none() && !arguments.is_empty())
        {
            return Err("its syntax is written in C++".to_owned());
        }
        let parsed = syntax::parse(written.unwrap_or_default());
        let mut custom = None;
        for node in &parsed.nodes {
            node.walk(&mut |node| {
                custom = custom.take().or(if let NodeKind::Custom { name, .. } = &node.kind {
                    Some(name)
                } else {
                    None
                })
            });
        }
        if let Some(directive) = custom {
            return Err(format!("its directive {} is written in C++", code(directive)));
        }
        let mut scope = Scope::default();
        let fields = arguments
            .into_iter()
            .map(|argument| self.parameter(argument, &mut scope))
            .collect::<Result<Vec<_>, _>>()?;
        match accepted_by_derive(def.is("TypeDef"), written, &fields) {
            true => Ok(fields),
            false => {
                Err("its format has a mistake, or does not show each parameter once".to_owned())
            }
        }
    }

    fn parameter(
        &mut self,
        argument: Argument<'a>,
        scope: &mut Scope,
    ) -> Result<Parameter, String> {
        let text = |field| argument.def.map_or("", |def| def.text(field));
        let cpp_type =
            cpp::normal(if argument.def.is_some() { text("cppType") } else { argument.text });
        let is_self_type = argument.def.is_some_and(|def| def.is("AttributeSelfTypeParameter"));
        let is_enum = argument.def.is_some_and(|def| def.is("EnumParameter"));
        let refuse = |what: &str| format!("its parameter {} {what}", code(argument.name));
        if !is_enum && (!text("parser").is_empty() || !text("printer").is_empty()) {
            return Err(refuse("is read by C++"));
        }
        let (kind, constraint) = match argument.def.filter(|def| def.is("TypeConstraint")) {
            Some(constraint) => (Kind::Other("Type"), Some(self.type_constraint(constraint).rust)),
            None if is_self_type => (Kind::Other("Type"), None),
            None => self
                .parameter_type(&cpp_type)
                .ok_or_else(|| refuse(&format!("is a C++ {}", code(&cpp_type))))?,
        };
        let name = scope.claim(&[names::snake(argument.name, "parameter")]);
        let mut options: Vec<_> = constraint
            .filter(|constraint| !matches!(constraint.as_str(), "AnyType" | "AnyAttr"))
            .into_iter()
            .collect();
        let (mut ty, mut default) = (kind.rust(), None);
        let written_default = cpp::normal(text("defaultValue"));
        let is_null = written_default == format!("{cpp_type}()")
            || matches!(written_default.as_str(), "{}" | "nullptr" | "std::nullopt");
        match kind {
            _ if is_self_type => options.push("self_type".to_owned()),
            _ if written_default.is_empty() && !matches!(kind, Kind::Optional(_)) => {}
            Kind::Optional(_) if is_null || written_default.is_empty() => {
                default = Some("None".to_owned())
            }
            Kind::Other(_) if is_null => {
                (ty, default) = (format!("Option<{ty}>"), Some("None".to_owned()))
            }
            Kind::Text | Kind::Items(_) if is_null => options.push("optional".to_owned()),
            _ => {
                let value =
                    self.default_value(&kind, if is_null { "{}" } else { text("defaultValue") });
                let value = value
                    .filter(|_| !matches!(kind, Kind::Items(_)))
                    .ok_or_else(|| refuse("has a default in C++"))?;
                let value = if kind == Kind::Text { format!("{value}.into()") } else { value };
                options.push(format!("default = {value}"));
                default = Some(value);
            }
        }
        if name.trim_start_matches("r#") != argument.name {
            options.push(format!("rename = {:?}", argument.name));
        }
        Ok(Parameter {
            name,
            ty,
            default,
            written: argument.name.to_owned(),
            options,
            summary: text("summary").to_owned(),
        })
    }

    /// The Rust type for a C++ one, and the constraint that reads and writes it.
    fn parameter_type(&mut self, cpp_type: &str) -> Option<(Kind, Option<String>)> {
        let plain = |kind| Some((kind, None));
        if let Some(member) = ["ArrayRef<@>", "SmallVector<@>"]
            .iter()
            .find_map(|pattern| cpp::capture(pattern, cpp_type))
        {
            let (kind, constraint) = self.parameter_type(member)?;
            return Some((Kind::Items(Box::new(kind)), constraint));
        }
        if let Some(member) = cpp::capture("std::optional<@>", cpp_type) {
            let (kind, constraint) = self.parameter_type(member)?;
            return Some((Kind::Optional(Box::new(kind)), constraint));
        }
        match cpp_type {
            "bool" => plain(Kind::Bool),
            "StringRef" | "std::string" => plain(Kind::Text),
            "AffineMap" => plain(Kind::Other("ods_runtime::AffineMap")),
            _ if let Some(kind) = Kind::of_integer(cpp_type) => plain(kind),
            _ if let Some(info) = self.enum_of_class(cpp_type) => {
                plain(Kind::Enum(self.enumeration(info)))
            }
            _ if let Some(def) = self.definition_of_class(cpp_type) => {
                let def = self.definition(def);
                let kind = Kind::Other(if def.is_type { "Type" } else { "Attribute" });
                def.has_short_form.then_some((kind, Some(def.name)))
            }
            // A parameter is written in full, even where an op would leave its type out.
            "BoolAttr" => Some((Kind::Other("Attribute"), Some("IntegerAttrOf<I1>".to_owned()))),
            _ if let Some(class) = attributes::of_class(cpp_type) => {
                Some((Kind::Other("Attribute"), Some(class.rust)))
            }
            _ if let Some(class) = super::types::builtin_class(cpp_type) => {
                Some((Kind::Other("Type"), Some(class.to_owned())))
            }
            _ => None,
        }
    }

    fn enum_of_class(&self, class: &str) -> Option<Record<'a>> {
        let is_named = |info: &Record| {
            let full = cpp::normal(info.text("cppType"));
            full == class || full.ends_with(&format!("::{class}"))
        };
        let candidates = self.records.of_class("EnumInfo").into_iter().filter(is_named);
        let is_own = |info: &Record| cpp::normal(info.text("cppNamespace")) == self.namespace;
        candidates.filter(|_| !self.is_builtin_class(class)).min_by_key(|info| !is_own(info))
    }
}

/// Whether our derive takes this format for these parameters, so that the import is sure to build.
fn accepted_by_derive(is_type: bool, format: Option<&str>, fields: &[Parameter]) -> bool {
    let format = format.map(|format| format!(", format = {format:?}")).unwrap_or_default();
    let fields: Vec<_> = fields
        .iter()
        .map(|field| format!("#[param({})] {}: {}", field.options.join(", "), field.name, field.ty))
        .collect();
    let source = format!(
        "#[{}(name = \"a.b\"{format})] struct Trial {{ {} }}",
        if is_type { "ty" } else { "attr" },
        fields.join(", ")
    );
    syn::parse_str(&source).is_ok_and(|input| {
        let family = if is_type { Family::Type } else { Family::Attr };
        check::attr_or_type(front::derive_attr_or_type(&input, family)).errors.is_empty()
    })
}
