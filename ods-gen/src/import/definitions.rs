//! Translates `TypeDef`s and `AttrDef`s.

use ods_codegen::code;
use ods_tokens::is_keyword;

use super::parameters::Parameter;
use super::report::Gap;
use super::values::Kind;
use super::writer::{self, Item};
use super::{Importer, attributes, cpp, names, newer, prose};
use crate::tablegen::Record;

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

impl Definition {
    /// The parameter that the C++ method `get<getter>` returns.
    pub fn field(&self, getter: &str) -> Option<&Parameter> {
        self.fields
            .iter()
            .find(|field| names::camel(&field.written, "") == names::camel(getter, ""))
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

/// Whether an attribute has a type, which follows its text after a colon.
fn has_self_type(def: Record) -> bool {
    def.dag("parameters")
        .iter()
        .any(|parameter| parameter.def.is_some_and(|class| class.is("AttributeSelfTypeParameter")))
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
            None => {
                options.extend(written.map(writer::format_option));
                let checked = ods_format::check(&newer::lower_definition(def));
                options.extend(self.waive(&mut item, &subject, &checked.findings));
            }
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
                ("", _) if !interface.text("trait").is_empty() => {
                    unported.push(code(interface.text("trait")))
                }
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
            _ if imported.is_text && has_self_type(def) => item
                .code(format!("pub struct {name} {{ pub value: Verbatim,"))
                .marker("param", &["self_type".to_owned()])
                .code("pub ty: Type, }"),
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
}
