//! Translates `TypeDef`s and `AttrDef`s.

use ods_codegen::code;
use ods_tokens::is_keyword;

use super::modules::Job;
use super::parameters::{Parameter, Syntax};
use super::provided::Entry;
use super::report::Gap;
use super::stubs::{Task, UNWRITTEN};
use super::values::Kind;
use super::writer::{self, Item};
use super::{Importer, attributes, cpp, names, newer, paths, prose};
use crate::tablegen::{self, Argument, Record};

/// An imported type or attribute.
#[derive(Clone)]
pub struct Definition {
    /// Its path.
    pub name: String,
    /// Its name in the IR, as in `!demo.pointer`.
    pub subject: String,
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

/// The name of a definition in the IR, with its sigil and its dialect.
pub fn subject(def: Record) -> Option<String> {
    let name = match def.text("mnemonic") {
        "" => def.text(if def.is("TypeDef") { "typeName" } else { "attrName" }).to_owned(),
        mnemonic => format!("{}.{mnemonic}", def.dialect_name()),
    };
    let is_own = name.split_once('.').is_some_and(|(dialect, rest)| {
        dialect == def.dialect_name() && super::can_declare_in(dialect) && is_keyword(rest)
    });
    is_own.then(|| format!("{}{name}", if def.is("TypeDef") { '!' } else { '#' }))
}

/// Whether a parameter is the type of its attribute, which follows its text after a colon.
pub fn is_self_type(def: Record, parameter: &Argument) -> bool {
    let is_typed =
        || tablegen::traits_of(def).iter().any(|own| own.text("cppInterfaceName") == "TypedAttr");
    parameter.def.is_some_and(|class| class.is("AttributeSelfTypeParameter"))
        || (parameter.name == "type" && is_typed())
}

impl<'a> Importer<'a> {
    /// The definition of a C++ class, which may be named without some of its namespaces.
    pub(super) fn definition_of_class(&self, class: &str) -> Option<Record<'a>> {
        let class = cpp::normal(class);
        let suffix = format!("::{class}");
        let mut candidates =
            self.classes.iter().filter(|(full, _)| *full == class || full.ends_with(&suffix));
        // MLIR's own classes are in no further namespace, and hide a dialect's of the same name.
        if self.is_builtin_class(&class) {
            return None;
        }
        let own = candidates
            .clone()
            .find(|(full, def)| *full == class || def.dialect_name() == self.dialect);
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
        let (subject, provided) = (subject(def).unwrap_or_default(), self.provided);
        let name = provided
            .get(&subject)
            .map_or_else(|| self.name_definition(def, &subject), |entry| entry.path.clone());
        let mut imported = Definition {
            kind: Kind::Struct(name.clone()),
            name,
            is_type: def.is("TypeDef"),
            subject,
            fields: Vec::new(),
            is_text: true,
            has_short_form: true,
        };
        // A parameter may be of this very type.
        self.definitions.insert(def.name, imported.clone());
        let outer = std::mem::replace(&mut self.dialect, def.dialect_name());
        match provided.get(&imported.subject) {
            Some(entry) => self.learn_definition(def, entry, &mut imported),
            None => self.declare_definition(def, &mut imported),
        }
        self.dialect = outer;
        self.definitions.insert(def.name, imported.clone());
        imported
    }

    fn name_definition(&mut self, def: Record, subject: &str) -> String {
        if let Some(path) = self.earlier.declared.get(subject) {
            return path.clone();
        }
        let dialect = def.dialect_name();
        let class =
            names::camel(def.text("cppClassName"), if def.is("TypeDef") { "Type" } else { "Attr" });
        let prefixed = format!("{}{class}", names::camel(dialect, ""));
        let is_bare = self.modules.only.is_none()
            || self.is_own(dialect)
            || class.to_lowercase().starts_with(&dialect.replace('_', ""));
        self.modules.claim_path(
            &self.modules.of_dialect(dialect),
            &if is_bare { vec![class, prefixed] } else { vec![prefixed] },
        )
    }

    /// Fills in what another crate's declaration says.
    fn learn_definition(&mut self, def: Record<'a>, entry: &Entry, imported: &mut Definition) {
        // That brings in the cases, which defaults name.
        def.def("enum").map(|info| self.enumeration(info));
        if !entry.held.is_empty() {
            imported.kind = Kind::Enum(entry.held.clone());
        } else if self
            .provided
            .get(&format!("{}/{}", def.dialect_name(), paths::bare(&entry.path)))
            .is_some()
        {
            imported.kind = Kind::Enum(entry.path.clone());
        }
        imported.is_text = entry.members.is_empty() && !entry.is_buildable;
        imported.fields =
            Vec::from_iter(entry.members.iter().map(|[written, name, ty, default]| Parameter {
                name: name.clone(),
                ty: ty.clone(),
                default: Some(default.clone()).filter(|default| !default.is_empty()),
                written: written.clone(),
                options: Vec::new(),
                summary: String::new(),
            }));
    }

    fn declare_definition(&mut self, def: Record<'a>, imported: &mut Definition) {
        let written = def.raw("assemblyFormat").filter(|format| !format.trim().is_empty());
        let syntax = self.syntax(def, written);
        let (path, subject) = (imported.name.clone(), imported.subject.clone());
        let waiting = std::collections::BTreeSet::from_iter(
            syntax.stubs.iter().filter(|stub| !self.earlier.written.contains(*stub)).cloned(),
        );
        if syntax.obstacle.is_none() && waiting.is_empty() {
            (imported.fields, imported.is_text) = (syntax.fields.clone(), false);
            if let (true, [only]) = (def.is("EnumAttr"), &imported.fields[..]) {
                imported.kind = Kind::Enum(only.ty.clone());
            }
        } else {
            imported.has_short_form = written.is_none_or(|format| {
                format.trim().starts_with("`<`") && format.trim().ends_with("`>`")
            });
        }
        let mut item = Item::default();
        item.docs(&prose::documentation_or(def.text("summary"), def.text("description"), &subject));
        let options = self.definition_options(def, imported);
        if !imported.is_text {
            let findings = ods_format::check(&newer::lower_definition(def)).findings;
            let waivers = writer::list("allow", &self.waive(&mut item, &subject, &findings));
            item.append(&declaration(imported, &syntax, &[&options, waivers.as_slice()].concat()));
        } else if syntax.obstacle.is_none() {
            let names = ods_format::diagnostic::quoted_list(
                &Vec::from_iter(waiting.iter().map(|stub| paths::bare(stub))),
                "and",
            );
            let next = if self.modules.only.is_some() {
                "replace it"
            } else {
                "`ods-gen update` replaces it"
            };
            item.comment(&format!(
                "It is carried as text until {names} can be used. Then {next} with this:"
            ));
            item.quotation(&shown(&declaration(imported, &syntax, &[])))
                .append(&carrier(def, imported, &options));
        } else {
            item.append(&carrier(def, imported, &options));
        }
        let rust = format!("{} {}", item.rust(), syntax.stubs.join(" "));
        let key = super::digest(&shown(&declaration(imported, &syntax, &options)));
        if syntax.obstacle.is_none() && self.earlier.declared.contains_key(&subject) {
            self.overridden.insert(subject.clone(), key.clone());
        }
        if let Some(obstacle) = &syntax.obstacle {
            let text = format!(
                "{obstacle}, so it is carried as text; give it its fields, and a `format` or `parse` and `print`"
            );
            let cpp = format!(
                "{}\n{}",
                shown(&declaration(imported, &syntax, &[])),
                self.methods(def, &["parse", "print"])
            );
            self.stubs.note_subject(&subject, &options.join(" "));
            self.add_stub(&path, key, Task::new(Gap::Syntax, text, cpp.trim_end()), item);
        } else if !self.earlier.declared.contains_key(&subject) {
            self.stubs.note_subject(&subject, &rust);
            self.modules.add(
                paths::module(&path),
                if imported.is_type { Job::Types } else { Job::Attributes },
                item,
            );
        }
    }

    /// The options other than the name and the syntax.
    fn definition_options(&mut self, def: Record<'a>, imported: &Definition) -> Vec<String> {
        let (path, subject) = (&imported.name, &imported.subject);
        let mut options = self.definition_hooks(def, path, subject);
        options.extend(
            def.flag("genMnemonicAlias").then(|| format!("alias = {:?}", def.text("mnemonic"))),
        );
        let mut interfaces = Vec::new();
        let fields = Vec::from_iter(
            imported.fields.iter().map(|field| (field.name.clone(), field.ty.clone())),
        );
        for declared in tablegen::traits_of(def) {
            match (declared.text("cppInterfaceName"), imported.is_type) {
                ("MemRefElementTypeInterface", true) => options.push("memref_element".to_owned()),
                ("VectorElementTypeInterface", true) => options.push("vector_element".to_owned()),
                ("MemRefLayoutAttrInterface", false) => options.push("memref_layout".to_owned()),
                ("TypedAttr" | "OpAsmTypeInterface" | "OpAsmAttrInterface", _) => {}
                ("", _) if declared.text("trait").is_empty() => {}
                (name, _) if !name.is_empty() && self.is_core_interface(declared) => {
                    self.report.add(
                        Gap::Behaviour,
                        subject,
                        &format!("MLIR's {} is not implemented", code(name)),
                    );
                }
                _ if interfaces.contains(&self.interface_path(declared)) => {}
                _ => interfaces.push(self.implement(declared, (def, path, subject), &fields)),
            }
        }
        options.extend(writer::list("interfaces", &interfaces));
        options
    }
}

/// An item as a comment shows it.
fn shown(item: &Item) -> String {
    let own = |rust: &str| paths::shortest(rust);
    item.render(own).unwrap_or_default()
}

/// The attributes of the struct.
fn heading(imported: &Definition, format: Option<&str>, others: &[String]) -> Item {
    let mut options = vec![format!("name = {:?}", &imported.subject[1..])];
    options.extend(format.map(|format| format!("format = {}", writer::format_literal(format))));
    options.extend_from_slice(others);
    options.extend(matches!(imported.kind, Kind::Enum(_)).then(|| "transparent".to_owned()));
    let (derive, marker) = if imported.is_type { ("Type", "ty") } else { ("Attr", "attr") };
    let mut item = Item::of(format!("#[derive({derive}, Clone, Debug, PartialEq, Eq, Hash)]"));
    item.attribute(marker, &options);
    item
}

/// The struct with its parameters.
fn declaration(imported: &Definition, syntax: &Syntax, options: &[String]) -> Item {
    let (mut item, name) = (heading(imported, syntax.format.as_deref(), options), &imported.name);
    match &syntax.fields[..] {
        [] => item.code(format!("pub struct {name};")),
        [only]
            if matches!(imported.kind, Kind::Enum(_))
                && only.written == "value"
                && only.options.is_empty() =>
        {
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

/// The struct that keeps the text as it is. An op whose format needs more than that waits for it.
fn carrier(def: Record, imported: &Definition, options: &[String]) -> Item {
    let (mut item, name) = (heading(imported, Some("`` $value"), options), &imported.name);
    match def.dag("parameters").iter().any(|parameter| is_self_type(def, parameter)) {
        true => item
            .code(format!("pub struct {name} {{ pub value: Verbatim,"))
            .marker("param", &["self_type".to_owned()])
            .code("pub ty: Type, }"),
        false => item.code(format!("pub struct {name}(pub Verbatim);")),
    };
    if !imported.has_short_form {
        item.code(format!("impl {name} {{ {UNWRITTEN} }}"));
    }
    item
}
