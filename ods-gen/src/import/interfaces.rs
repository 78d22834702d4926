//! Translates a project's interfaces into Rust traits, and implements them as far as the records tell.

use ods_codegen::code;

use super::modules::Job;
use super::names::{self, Scope};
use super::provided::export_key;
use super::report::Gap;
use super::signatures::BUILDER;
use super::stubs::Task;
use super::writer::Item;
use super::{Importer, cpp, cpp_files, hooks, paths, prose};
use crate::tablegen::Record;

#[derive(Clone)]
pub struct Interface {
    path: String,
    methods: Vec<Method>,
}

#[derive(Clone)]
struct Method {
    /// Its name in C++.
    written: String,
    name: String,
    /// From `fn` to the end of the result.
    signature: String,
    /// Its result, if it takes nothing but the IR, and so may be a field's getter.
    getter_of: Option<String>,
    has_default: bool,
}

/// Whether a method changes its op, to go by its name.
fn changes_op(name: &str) -> bool {
    ["set_", "add_", "erase_", "remove_", "replace_", "update_", "insert_", "clear_"]
        .iter()
        .any(|verb| name.starts_with(verb))
}

impl<'a> Importer<'a> {
    /// Whether an interface is of MLIR's core. Those speak of its C++ classes, so they become no traits.
    pub(super) fn is_core_interface(&self, record: Record) -> bool {
        let declared = self.interface_record(record);
        let folder = self.records.path_of(declared).and_then(|path| path.parent());
        let is_core = |folder: &std::path::Path| {
            ["mlir/IR", "mlir/Interfaces", "mlir/Bytecode", "mlir/Transforms"]
                .iter()
                .any(|own| folder.ends_with(own))
        };
        folder.map_or(record.is_mlirs_own(), is_core)
    }

    /// The interface of which `record` may only declare the methods.
    fn interface_record<'r>(&self, record: Record<'r>) -> Record<'r> {
        let is_same = |other: &Record| {
            !other.is("DeclareInterfaceMethods")
                && ["cppInterfaceName", "cppNamespace"]
                    .iter()
                    .all(|field| other.text(field) == record.text(field))
        };
        record.records().of_class("Interface").into_iter().find(is_same).unwrap_or(record)
    }

    pub(super) fn interface_path(&mut self, record: Record<'a>) -> String {
        self.interface(record).path
    }

    /// An interface or a native trait of types, which is imported when it is first asked for.
    fn interface(&mut self, record: Record<'a>) -> Interface {
        let written = Some(record.text("cppInterfaceName"))
            .filter(|name| !name.is_empty())
            .unwrap_or(record.text("trait"));
        let key = format!("{}::{written}", cpp::normal(record.text("cppNamespace")));
        if let Some(known) = self.imported_interfaces.get(&key) {
            return known.clone();
        }
        let record = self.interface_record(record);
        let (module, name) = (self.home(record), names::camel(written, "Interface"));
        let prefix = names::camel(cpp::last_name(record.text("cppNamespace")), "");
        let (export, wishes) =
            (export_key(record), [name.clone(), prefix + &name, format!("{name}Trait")]);
        let elsewhere = self.provided.exported(&export);
        let path = self.modules.claim_path(&module, &wishes);
        let mut item = Item::default();
        item.docs(&prose::documentation_or("", record.text("description"), written));
        let base = if record.is("OpInterface") { ": std::ops::Deref<Target = OpId>" } else { "" };
        item.code(format!("pub trait {path}{base} {{"));
        let mut scope = Scope::default();
        let methods = record
            .defs("methods")
            .into_iter()
            .map(|method| self.method((record, &path), method, &mut scope, &mut item));
        let methods = methods.collect();
        let interface = Interface { methods, path: elsewhere.clone().unwrap_or(path.clone()) };
        self.imported_interfaces.insert(key, interface.clone());
        if elsewhere.is_some() {
            return interface;
        }
        self.exports.insert(export, path);
        item.code("}");
        if !record.text("verify").is_empty() {
            let text = "its verifier is not ported; `VerifiedInterface` gives a trait one";
            self.report.add(Gap::Check, written, text);
        }
        self.modules.add(&module, Job::Interfaces, item);
        interface
    }

    /// Adds a method to the `item` of its trait.
    fn method(
        &mut self,
        (interface, path): (Record, &str),
        record: Record,
        scope: &mut Scope,
        item: &mut Item,
    ) -> Method {
        let (module, written, arguments) =
            (paths::module(path), record.text("name"), record.dag("arguments"));
        let plain = written
            .strip_prefix("get")
            .filter(|rest| rest.starts_with(char::is_uppercase))
            .unwrap_or(written);
        let with = Vec::from_iter(arguments.iter().map(|argument| argument.name)).join("_");
        let name = scope.claim(
            &[plain, written, &format!("{plain}_with_{with}")]
                .map(|wish| names::snake(wish, "method")),
        );

        let mut taken = Scope::default();
        ["ir", "ctx", "op", "this"]
            .into_iter()
            .for_each(|word| _ = taken.claim(&[word.to_owned()]));
        let mut parameters = Vec::from_iter(arguments.iter().map(|argument| {
            let wish = names::snake(argument.name, "value");
            let name = taken.claim(&[wish.clone(), format!("other_{}", wish.replace("r#", ""))]);
            (
                name,
                self.parameter_in_rust(
                    argument.def.map_or(argument.text, |def| def.text("type")),
                    module,
                ),
            )
        }));
        let world = match interface.is("OpInterface") {
            _ if parameters.iter().any(|(_, ty)| ty == BUILDER) => None,
            true if changes_op(&name) => Some(("ir", "&mut Ir")),
            true => Some(("ir", "&Ir")),
            false => Some(("ctx", "&Context")),
        };
        parameters.splice(..0, world.map(|(name, ty)| (name.to_owned(), ty.to_owned())));
        let output = self.result_in_rust(record.text("returnType"), module);
        let listed =
            String::from_iter(parameters.iter().map(|(name, ty)| format!(", {name}: {ty}")));
        let rest = format!(
            "{listed}){}",
            if output == "()" { String::new() } else { format!(" -> {output}") }
        );
        let signature = format!("fn {name}(&self{rest}");

        item.docs(&prose::documentation_or("", record.text("description"), written));
        let code = ["body", "defaultBody"]
            .iter()
            .filter_map(|field| record.raw(field))
            .find(|code| !code.trim().is_empty());
        let body = code.map(|code| {
            let (first, receiver) = match interface.is("OpInterface") {
                true => ("op: OpId".to_owned(), "**self"),
                false => (format!("this: &(impl {path} + ?Sized)"), "self"),
            };
            let wish = format!(
                "{}_{}",
                names::snake(paths::bare(path), "").trim_end_matches("_interface"),
                name.replace("r#", "")
            );
            let task = Task::new(
                Gap::Behaviour,
                "port the default of an interface's method",
                cpp_files::excerpt(code),
            );
            let stub = self.stub(
                &format!("default {path} {signature}"),
                (module, &[wish]),
                task,
                |name| Item::of(format!("pub fn {name}({first}{rest} {{ todo!() }}")),
            );
            let passed = String::from_iter(parameters.iter().map(|(name, _)| format!(", {name}")));
            format!("{{ {stub}({receiver}{passed}) }}")
        });
        item.code(format!("{signature}{}", body.as_deref().unwrap_or(";")));
        let is_getter = arguments.is_empty() && !changes_op(&name);
        Method {
            written: written.to_owned(),
            name,
            signature,
            getter_of: is_getter.then_some(output),
            has_default: body.is_some(),
        }
    }

    /// Implements the interface `declared` for the Rust type `owner`, and returns its path. `fields` has the names
    /// and types of its fields, which serve as the methods of the same names.
    pub(super) fn implement(
        &mut self,
        declared: Record<'a>,
        (record, owner, subject): (Record, &str, &str),
        fields: &[(String, String)],
    ) -> String {
        let Interface { path, methods } = self.interface(declared);
        let (mut body, mut in_cpp) = (String::new(), Vec::new());
        for Method { written, name, signature, getter_of, has_default } in &methods {
            if fields.iter().any(|(field, ty)| field == name && Some(ty) == getter_of.as_ref()) {
                body += &match record.is("Op") {
                    true => format!("{signature} {{ OpHandle::read(*self, ir).{name} }}"),
                    false => format!(
                        "{} {{ Clone::clone(&self.{name}) }}",
                        signature.replacen("ctx:", "_:", 1)
                    ),
                };
            } else if !has_default || hooks::declares(record, written) {
                body += &format!("{signature} {{ todo!() }}");
                in_cpp.push(written.as_str());
            }
        }
        let id = format!("{} for {}", paths::bare(&path), paths::bare(owner));
        if !in_cpp.is_empty()
            || self.earlier.written.contains(&paths::of(paths::module(owner), &id))
        {
            let text = format!("port the methods of {}", code(paths::bare(&path)));
            let task = Task::new(Gap::Behaviour, text, self.methods(record, &in_cpp));
            self.impl_stub(&path, (owner, subject), task, &body);
        } else if !self.earlier.declared.contains_key(subject) || !record.is("Op") {
            let item = Item::of(format!("impl {path} for {owner} {{ {body} }}"));
            self.modules.add(paths::module(owner), Job::Interfaces, item);
        }
        path
    }
}
