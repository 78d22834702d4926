//! Translates the parameters of a type or an attribute.

use ods_codegen::{check, code, front};
use ods_format::model::Family;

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

/// The text of a type or an attribute.
#[derive(Default)]
pub struct Syntax {
    pub fields: Vec<Parameter>,
    pub format: Option<String>,
    /// The paths of the stubs that it needs.
    pub stubs: Vec<String>,
    /// Why it must be declared by hand, if it must.
    pub obstacle: Option<String>,
}

impl Parameter {
    pub fn is_integer(&self) -> bool {
        matches!(self.ty.as_bytes(), [b'i' | b'u', b'0'..=b'9', ..])
    }
}

impl<'a> Importer<'a> {
    /// The parameters and the format, as far as they can be translated.
    pub(super) fn syntax(&mut self, def: Record<'a>, written: Option<&str>) -> Syntax {
        let arguments = def.dag("parameters");
        let is_in_cpp = def.flag("hasCustomAssemblyFormat")
            || def.text("mnemonic").is_empty()
            || (written.is_none() && !arguments.is_empty());
        let obstacle = is_in_cpp.then(|| "its syntax is written in C++".to_owned());
        let mut syntax =
            Syntax { format: written.map(str::to_owned), obstacle, ..Syntax::default() };
        let (mut scope, lists) = (Scope::default(), newer::bracketed_lists(def));
        for argument in arguments {
            let name = scope.claim(&[names::snake(argument.name, "parameter")]);
            let mut field = self.parameter((def, argument), &name, &mut syntax);
            field.options.extend(lists.contains(&field.written).then(|| "bracketed".to_owned()));
            syntax.fields.push(field);
        }
        if syntax.obstacle.is_some() {
            return syntax;
        }
        let with_stubs = written.map(|format| {
            self.stub_definition_directives(def, (format, &syntax.fields), &mut syntax.stubs)
        });
        match with_stubs {
            Some(None) => syntax.obstacle = Some("its format has a mistake".to_owned()),
            format => syntax.format = format.flatten(),
        }
        if !accepted_by_derive(def.is("TypeDef"), syntax.format.as_deref(), &syntax.fields) {
            syntax.obstacle =
                Some("its format has a mistake, or does not show each parameter once".to_owned());
        }
        syntax
    }

    /// Translates the parameter that Rust calls `name`, and adds to `syntax` what of it is in C++.
    fn parameter(
        &mut self,
        (def, argument): (Record, Argument<'a>),
        name: &str,
        syntax: &mut Syntax,
    ) -> Parameter {
        let text = |field| argument.def.map_or("", |def| def.text(field));
        let cpp_type =
            cpp::normal(if argument.def.is_some() { text("cppType") } else { argument.text });
        let is_self_type = super::definitions::is_self_type(def, &argument);
        let is_enum = argument.def.is_some_and(|def| def.is("EnumParameter"));
        let has_stock_printer =
            text("printer").is_empty() || STRING_PRINTERS.contains(&&*cpp::normal(text("printer")));
        let is_read_by_cpp = !is_enum && (!text("parser").is_empty() || !has_stock_printer);
        let known = match argument.def.filter(|def| def.is("TypeConstraint")) {
            _ if is_read_by_cpp && syntax.obstacle.is_none() => None,
            Some(constraint) => {
                Some((Kind::Other("Type"), Some(self.type_constraint(constraint).rust)))
            }
            None if is_self_type => Some((
                Kind::Other("Type"),
                self.parameter_type(&cpp_type, &mut syntax.stubs).and_then(|(_, class)| class),
            )),
            None => self.parameter_type(&cpp_type, &mut syntax.stubs),
        };
        let (kind, constraint) = known.unwrap_or_else(|| {
            let stub = self.parameter_stub(&cpp_type, argument.def.filter(|_| is_read_by_cpp));
            syntax.stubs.push(stub.clone());
            (Kind::Struct(stub), None)
        });
        // An `EnumParameter` may bring a printer of its own, which quotes nothing.
        let constraint = constraint.filter(|_| !is_enum || text("printer").is_empty());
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
            Kind::Text | Kind::Items(_) | Kind::Struct(_) if is_null => {
                options.push("optional".to_owned())
            }
            _ => {
                default = self
                    .parameter_default(&kind, if is_null { "{}" } else { text("defaultValue") });
                match (&default, &kind) {
                    (Some(value), _) => options.push(format!("default = {value}")),
                    // The stub's `Default` stands for it.
                    (None, Kind::Struct(_)) => options.push("optional".to_owned()),
                    (None, _) => {
                        let why = format!(
                            "its parameter {} has the default {}",
                            code(argument.name),
                            code(&written_default)
                        );
                        syntax.obstacle.get_or_insert(why);
                    }
                }
            }
        }
        if name.trim_start_matches("r#") != argument.name {
            options.push(format!("rename = {:?}", argument.name));
        }
        Parameter {
            name: name.to_owned(),
            ty,
            default,
            written: argument.name.to_owned(),
            options,
            summary: text("summary").to_owned(),
        }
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

    /// The Rust type for a C++ one, and the constraint that reads and writes it. Adds to `stubs` what it waits for.
    fn parameter_type(
        &mut self,
        cpp_type: &str,
        stubs: &mut Vec<String>,
    ) -> Option<(Kind, Option<String>)> {
        let plain = |kind| Some((kind, None));
        if let Some(member) = ["ArrayRef<@>", "SmallVector<@>"]
            .iter()
            .find_map(|pattern| cpp::capture(pattern, cpp_type))
        {
            let (kind, constraint) = self.parameter_type(member, stubs)?;
            return Some((Kind::Items(Box::new(kind)), constraint));
        }
        if let Some(member) = cpp::capture("std::optional<@>", cpp_type) {
            let (kind, constraint) = self.parameter_type(member, stubs)?;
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
                stubs.extend((!def.has_short_form).then(|| def.name.clone()));
                Some((kind, Some(def.name)))
            }
            // A parameter is written in full, even where an op would leave its type out.
            "BoolAttr" => Some((Kind::Other("Attribute"), Some("IntegerAttrOf<I1>".to_owned()))),
            _ if let Some(class) = attributes::of_class(cpp_type) => {
                Some((Kind::Other("Attribute"), Some(class.rust)))
            }
            _ if let Some(class) = super::types::builtin_class(cpp_type) => {
                Some((Kind::Other("Type"), Some(class.to_owned())))
            }
            // An interface has no short form.
            _ if let Some(interface) = self.interfaces.get(cpp::last_name(cpp_type)) => {
                plain(Kind::Other(if interface.is("TypeInterface") { "Type" } else { "Attribute" }))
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
        let is_own = |info: &Record| self.dialect_of_namespace(*info) == Some(self.dialect);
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
