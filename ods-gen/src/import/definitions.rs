//! Translates `TypeDef`s and `AttrDef`s.

use ods_codegen::emit::code;
use ods_codegen::format::{self, NodeKind, is_keyword};

use super::names::{self, Scope};
use super::report::Gap;
use super::values::Kind;
use super::writer::{self, Item};
use super::{Importer, attributes, cpp, prose};
use crate::tablegen::{Argument, Record};

/// An imported type or attribute.
#[derive(Clone)]
pub struct Definition {
    pub name: String,
    pub dialect: String,
    pub is_type: bool,
    /// What an op's field holds for it.
    pub kind: Kind,
    /// Its parameters; none if it is carried as text.
    pub fields: Vec<Parameter>,
    pub is_text: bool,
    /// Whether it can be read without its prefix.
    pub has_short_form: bool,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub ty: String,
    pub default: Option<String>,
    written: String,
    options: Vec<String>,
    summary: String,
}

impl Definition {
    /// The parameter that the C++ method `get<getter>` returns.
    pub fn field(&self, getter: &str) -> Option<&Parameter> {
        self.fields
            .iter()
            .find(|field| names::camel(&field.written, "") == names::camel(getter, ""))
    }
}

impl Parameter {
    pub fn is_integer(&self) -> bool {
        matches!(self.ty.as_bytes(), [b'i' | b'u', b'0'..=b'9', ..])
    }
}

/// The name of a definition in the IR, with its dialect.
pub fn ir_name(def: Record) -> Option<String> {
    let name = match def.text("mnemonic") {
        "" => def.text(if def.is("TypeDef") { "typeName" } else { "attrName" }).to_owned(),
        mnemonic => format!("{}.{mnemonic}", def.dialect_name()),
    };
    let is_own = name.split_once('.').is_some_and(|(dialect, rest)| {
        dialect == def.dialect_name() && is_keyword(dialect) && is_keyword(rest)
    });
    (is_own && def.dialect_name() != "builtin").then_some(name)
}

impl<'a> Importer<'a> {
    /// The definition of a C++ class, which may be named without some of its namespaces.
    pub(super) fn definition_of_class(&self, class: &str) -> Option<Record<'a>> {
        let class = cpp::normal(class);
        let mut candidates = self
            .classes
            .iter()
            .filter(|(full, _)| *full == class || full.ends_with(&format!("::{class}")));
        // MLIR's own classes are in no further namespace, and hide a dialect's of the same name.
        if self.is_builtin_class(&class) {
            return None;
        }
        let own = candidates
            .clone()
            .find(|(full, def)| *full == class || def.dialect_name() == self.report.dialect);
        own.or_else(|| candidates.next()).map(|&(_, def)| def)
    }

    pub(super) fn is_builtin_class(&self, class: &str) -> bool {
        self.builtin_classes.contains(class)
            || super::types::builtin_class(class).is_some()
            || attributes::of_class(class).is_some()
    }

    pub(super) fn is_definition(&self, rust: &str) -> bool {
        self.definitions.values().any(|def| def.name == rust)
    }

    /// A type or an attribute, which is imported when it is first asked for.
    pub(super) fn definition(&mut self, def: Record<'a>) -> Definition {
        if let Some(known) = self.definitions.get(def.name) {
            return known.clone();
        }
        let (is_type, dialect) = (def.is("TypeDef"), def.dialect_name());
        let class = names::camel(def.text("cppClassName"), if is_type { "Type" } else { "Attr" });
        let prefixed = format!("{}{class}", names::camel(dialect, ""));
        let is_bare = dialect == self.report.dialect
            || class.to_lowercase().starts_with(&dialect.replace('_', ""));
        let name = self.scope.claim(&if is_bare { vec![class, prefixed] } else { vec![prefixed] });
        let mut imported = Definition {
            kind: Kind::Struct(name.clone()),
            name,
            dialect: dialect.to_owned(),
            is_type,
            fields: Vec::new(),
            is_text: true,
            has_short_form: true,
        };
        // A parameter may be of this very type.
        self.definitions.insert(def.name, imported.clone());
        let written = def.raw("assemblyFormat").filter(|format| !format.trim().is_empty());
        let obstacle = match self.parameters(def, written) {
            Ok(fields) => {
                (imported.fields, imported.is_text) = (fields, false);
                if let (true, [only]) = (def.is("EnumAttr"), &imported.fields[..]) {
                    imported.kind = Kind::Enum(only.ty.clone());
                }
                None
            }
            Err(obstacle) => {
                imported.has_short_form = written.is_none_or(|format| {
                    format.trim().starts_with("`<`") && format.trim().ends_with("`>`")
                });
                Some(obstacle)
            }
        };
        let item = self.definition_item(def, &imported, written, obstacle);
        if is_type { &mut self.type_items } else { &mut self.attr_items }.push(item);
        self.definitions.insert(def.name, imported.clone());
        imported
    }

    fn definition_item(
        &mut self,
        def: Record<'a>,
        imported: &Definition,
        written: Option<&str>,
        obstacle: Option<String>,
    ) -> Item {
        let (name, full_name) = (&imported.name, ir_name(def).unwrap_or_default());
        let subject = format!("{}{full_name}", if imported.is_type { '!' } else { '#' });
        let mut item = Item::default();
        item.docs(&prose::documentation_or(def.text("summary"), def.text("description"), &subject));
        let mut options = vec![format!("name = {full_name:?}")];
        match obstacle {
            Some(obstacle) => {
                let format = written
                    .map(|format| format!("; its format is {}", code(&prose::one_line(format))))
                    .unwrap_or_default();
                self.leave(
                    &mut item,
                    Gap::Syntax,
                    &subject,
                    &format!("{obstacle}, so it is carried as text{format}"),
                );
                options.push(writer::format_option("`` $value"));
            }
            None => options.extend(written.map(writer::format_option)),
        }
        if def.flag("genVerifyDecl") {
            self.leave(&mut item, Gap::Check, &subject, "port its C++ verifier to `verify = ...`");
        }
        options.extend(
            def.flag("genMnemonicAlias").then(|| format!("alias = {:?}", def.text("mnemonic"))),
        );
        let mut unported = Vec::new();
        for interface in def.defs("traits") {
            match (interface.text("cppInterfaceName"), imported.is_type) {
                ("MemRefElementTypeInterface", true) => options.push("memref_element".to_owned()),
                ("VectorElementTypeInterface", true) => options.push("vector_element".to_owned()),
                ("MemRefLayoutAttrInterface", false) => options.push("memref_layout".to_owned()),
                ("" | "TypedAttr", _) => {}
                (other, _) => unported.push(code(other)),
            }
        }
        if !unported.is_empty() {
            self.leave(
                &mut item,
                Gap::Behaviour,
                &subject,
                &format!("port {}", unported.join(", ")),
            );
        }
        let is_wrapper = matches!(imported.kind, Kind::Enum(_));
        options.extend(is_wrapper.then(|| "transparent".to_owned()));
        let (derive, marker) = if imported.is_type { ("Type", "ty") } else { ("Attr", "attr") };
        item.code(format!("#[derive({derive}, Clone, Debug, PartialEq, Eq, Hash)]"))
            .attribute(marker, &options);
        match &imported.fields[..] {
            _ if imported.is_text => item.code(format!("pub struct {name}(pub Verbatim);")),
            [] => item.code(format!("pub struct {name};")),
            [only] if is_wrapper && only.written == "value" && only.options.is_empty() => {
                item.code(format!("pub struct {name}(pub {});", only.ty))
            }
            fields => {
                item.code(format!("pub struct {name} {{"));
                for field in fields {
                    item.docs(&prose::documentation(&field.summary, ""));
                    if !field.options.is_empty() {
                        item.marker("param", &field.options);
                    }
                    item.code(format!("pub {}: {},", field.name, field.ty));
                }
                item.code("}")
            }
        };
        item
    }

    /// The parameters, or what keeps them from being translated.
    fn parameters(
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
        let parsed = format::parse(written.unwrap_or_default());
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
            false => Err("its format has a mistake".to_owned()),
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
                def.has_short_form.then(|| {
                    (Kind::Other(if def.is_type { "Type" } else { "Attribute" }), Some(def.name))
                })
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
        ods_codegen::params::mistakes(if is_type { "Type" } else { "Attr" }, &input).is_empty()
    })
}
