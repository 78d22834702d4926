//! Translates the parameters of a type or an attribute.

use ods_codegen::{check, code, front};
use ods_format::model::Family;
use ods_format::syntax::{self, Node, NodeKind};

use super::names::{self, Scope};
use super::values::Kind;
use super::{Importer, attributes, cpp, newer};
use crate::tablegen::{Argument, Record};

/// The printer of `StringRefParameter`, in normal form, and the one that it had in earlier versions of MLIR.
const STRING_PRINTERS: [&str; 2] =
    ["$_printer.printString($_self);", "$_printer<<'\"'<<$_self<<'\"';"];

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
        let mut scope = Scope::default();
        let mut fields = arguments
            .into_iter()
            .map(|argument| self.parameter(argument, &mut scope))
            .collect::<Result<Vec<_>, _>>()?;
        let lists = newer::bracketed_lists(def);
        for field in fields.iter_mut().filter(|field| lists.contains(&field.written)) {
            field.options.push("bracketed".to_owned());
        }
        if let Some(directive) =
            directive_in_cpp(&syntax::parse(written.unwrap_or_default()).nodes, &fields)
        {
            return Err(format!("its directive {} is written in C++", code(&directive)));
        }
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
        let has_stock_printer =
            text("printer").is_empty() || STRING_PRINTERS.contains(&&*cpp::normal(text("printer")));
        if !is_enum && (!text("parser").is_empty() || !has_stock_printer) {
            return Err(refuse("is read by C++"));
        }
        let (kind, constraint) = match argument.def.filter(|def| def.is("TypeConstraint")) {
            Some(constraint) => (Kind::Other("Type"), Some(self.type_constraint(constraint).rust)),
            None if is_self_type => {
                (Kind::Other("Type"), super::types::builtin_class(&cpp_type).map(str::to_owned))
            }
            None => self
                .parameter_type(&cpp_type)
                .ok_or_else(|| refuse(&format!("is a C++ {}", code(&cpp_type))))?,
        };
        // An `EnumParameter` may bring a printer of its own, which quotes nothing.
        let constraint = constraint.filter(|_| !is_enum || text("printer").is_empty());
        let name = scope.claim(&[names::snake(argument.name, "parameter")]);
        let mut options: Vec<_> = constraint
            .filter(|constraint| !matches!(constraint.as_str(), "AnyType" | "AnyAttr"))
            .into_iter()
            .collect();
        let (mut ty, mut default) = (kind.rust(), None);
        let written_default = cpp::normal(text("defaultValue"));
        let is_null = [&cpp_type, &cpp::normal(text("cppStorageType"))]
            .iter()
            .any(|class| written_default == format!("{class}()"))
            || matches!(written_default.as_str(), "{}" | "nullptr" | "std::nullopt");
        match kind {
            _ if is_self_type => {
                let built = self.parameter_default(&kind, text("defaultValue"));
                options.push("self_type".to_owned());
                options.extend(
                    built.filter(|ty| ty != "Type::NONE").map(|ty| format!("default = {ty}")),
                );
            }
            _ if written_default.is_empty() && !matches!(kind, Kind::Optional(_)) => {}
            Kind::Optional(_) if is_null || written_default.is_empty() => {
                default = Some("None".to_owned())
            }
            Kind::Other(_) if is_null => {
                (ty, default) = (format!("Option<{ty}>"), Some("None".to_owned()))
            }
            Kind::Text | Kind::Items(_) if is_null => options.push("optional".to_owned()),
            _ => {
                let value = self
                    .parameter_default(&kind, if is_null { "{}" } else { text("defaultValue") })
                    .ok_or_else(|| refuse("has a default in C++"))?;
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

    /// A C++ default as the value of a field, if it is a plain value or a builtin type.
    fn parameter_default(&mut self, kind: &Kind, written: &str) -> Option<String> {
        let code = cpp::normal(written);
        match kind {
            Kind::Text => Some(format!("{}.into()", self.default_value(kind, written)?)),
            Kind::Items(member)
                if matches!(**member, Kind::Integer(_) | Kind::Bool | Kind::Enum(_)) =>
            {
                Some(format!("vec![{}]", self.members(member, &code[code.find('{')?..])?))
            }
            Kind::Items(_) => None,
            Kind::Other("Type") => self.type_expression(&code)?.constant(),
            Kind::Other("Int") => {
                let value = cpp::integer(cpp::captures("APInt(@,@)", &code)?[1])?;
                Some(format!("Int::new(64, {value})"))
            }
            Kind::Other("Float") => {
                let value =
                    self.default_value(&Kind::Float("f64"), cpp::capture("APFloat(@)", &code)?)?;
                Some(format!("Float::new(ods_runtime::FloatFormat::F64, {value})"))
            }
            _ => self.default_value(kind, written),
        }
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
            "APInt" => plain(Kind::Other("Int")),
            "APFloat" => plain(Kind::Other("Float")),
            "AffineMap" => plain(Kind::Other("ods_runtime::AffineMap")),
            _ if let Some(kind) = Kind::of_integer(cpp_type) => plain(kind),
            _ if let Some(info) = self.enum_of_class(cpp_type) => {
                let name = self.enumeration(info);
                let quoted =
                    info.flag("printBitEnumQuoted").then(|| format!("QuotedFlags<{name}>"));
                Some((Kind::Enum(name), quoted))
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

    pub(super) fn enum_of_class(&self, class: &str) -> Option<Record<'a>> {
        let is_named = |info: &Record| {
            let full = cpp::normal(info.text("cppType"));
            full == class || full.ends_with(&format!("::{class}"))
        };
        let candidates = self.records.of_class("EnumInfo").into_iter().filter(is_named);
        let is_own = |info: &Record| cpp::normal(info.text("cppNamespace")) == self.namespace;
        candidates.filter(|_| !self.is_builtin_class(class)).min_by_key(|info| !is_own(info))
    }
}

/// The first custom directive of a format that is not the stock `DimensionList`.
fn directive_in_cpp(nodes: &[Node], fields: &[Parameter]) -> Option<String> {
    let mut in_order = Vec::new();
    nodes.iter().for_each(|node| node.walk(&mut |node| in_order.push(&node.kind)));
    in_order.retain(|kind| !matches!(kind, NodeKind::Whitespace(_)));
    let holds_sizes = |name: &str| {
        fields.iter().any(|field| {
            field.written == name && matches!(&*field.ty, "Vec<i64>" | "Option<Vec<i64>>")
        })
    };
    in_order.iter().enumerate().find_map(|(position, kind)| {
        let NodeKind::Custom { name, arguments } = kind else { return None };
        // Right before an element type stands a namesake, which also writes the last `x` of `4x8xf32`.
        let next = in_order.get(position + 1 + arguments.len());
        let is_stock = name == "DimensionList"
            && matches!(&arguments[..], [Node { kind: NodeKind::Variable(only), .. }] if holds_sizes(only))
            && matches!(next, None | Some(NodeKind::Literal(_) | NodeKind::Group(_) | NodeKind::Custom { .. }));
        (!is_stock).then(|| name.clone())
    })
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
