//! Declares the dialects: the project's own, and as much of others as those need.

use std::collections::BTreeSet;

use ods_codegen::code;

use super::modules::{Job, SHARED};
use super::report::Gap;
use super::stubs::Task;
use super::writer::{self, Item};
use super::{Importer, can_declare_in, cpp, names, paths, prose};
use crate::tablegen::Record;

impl<'a> Importer<'a> {
    /// The path of the struct of a dialect that is declared here.
    pub(super) fn dialect_struct(&mut self, name: &str) -> String {
        let module = self.modules.of_dialect(name);
        if !self.dialect_structs.contains_key(name) {
            let path =
                self.modules.claim_path(&module, &[format!("{}Dialect", names::camel(name, "My"))]);
            self.dialect_structs.insert(name.to_owned(), path);
        }
        self.dialect_structs[name].clone()
    }

    pub(super) fn is_own(&self, dialect: &str) -> bool {
        self.own.iter().any(|own| own.text("name") == dialect)
    }

    /// The paths of the `dependentDialects` of a dialect or a pass, as far as they are to be had.
    pub(super) fn dependencies(&mut self, record: Record, subject: &str) -> Vec<String> {
        let mut found = Vec::new();
        for class in
            record.texts("dependentDialects").into_iter().flat_map(cpp::arguments).map(cpp::normal)
        {
            let plain = |name: &str| name.to_lowercase().replace('_', "");
            let namespace = class.rsplit("::").nth(1).map(plain);
            let is_meant = |name: &str| {
                plain(cpp::last_name(&class)) == plain(name) + "dialect"
                    || namespace == Some(plain(name))
            };
            let own = self.own.iter().find(|own| {
                is_meant(own.text("name")) || plain(own.name) == plain(cpp::last_name(&class))
            });
            match (
                own.map(|own| own.text("name")),
                self.provided.dialects().find(|other| is_meant(&other.name)),
            ) {
                (Some(own), _) => found.push(self.dialect_struct(own)),
                (None, Some(other)) => found.push(other.path.clone()),
                (None, None) if is_meant("builtin") || self.modules.only.is_some() => {}
                (None, None) => {
                    let text = format!(
                        "it depends on {}, whose ops are unregistered until `--from` or `--extern` names it",
                        code(cpp::last_name(&class))
                    );
                    self.report.add(
                        if record.is("Dialect") { Gap::Syntax } else { Gap::Behaviour },
                        subject,
                        &text,
                    );
                }
            }
        }
        found
    }

    /// Declares each dialect that has anything here. Each of `ops` is the name of one and its path.
    pub(super) fn declare_dialects(&mut self, ops: &[(String, String)]) {
        let definitions = self.definitions.values().filter(|def| paths::split(&def.name).is_some());
        let mut members: Vec<_> =
            definitions.map(|def| (def.subject.clone(), def.name.clone())).collect();
        members.extend(ops.iter().cloned());
        let by_hand = self
            .earlier
            .declared
            .iter()
            .filter(|(name, _)| members.iter().all(|(own, _)| own != *name));
        members.extend(Vec::from_iter(by_hand.map(|(name, path)| (name.clone(), path.clone()))));

        let dialect_of = |name: &str| {
            name.trim_start_matches(['!', '#']).split('.').next().unwrap_or_default().to_owned()
        };
        // The types that a stub asks for must be readable, though no record defines them.
        let mut asked_for = self.records.of_class("Dialect");
        asked_for.retain(|&dialect| {
            let name = dialect.text("name");
            can_declare_in(name)
                && self.provided.get(name).is_none()
                && self.stubs.conditions().any(|cpp| self.asks_for_class(cpp, dialect))
        });
        let own = self.own.iter().chain(&asked_for).map(|dialect| dialect.text("name").to_owned());
        let all: BTreeSet<String> =
            members.iter().map(|(name, _)| dialect_of(name)).chain(own).collect();
        all.iter().for_each(|name| _ = self.dialect_struct(name));
        for name in &all {
            let listed = |key, sigil: &str| {
                let prefix = format!("{sigil}{name}.");
                let own = members.iter().filter(|(member, _)| member.starts_with(&prefix));
                writer::list(key, &Vec::from_iter(own.map(|(_, path)| path.clone())))
            };
            let (path, mut item, mut options) =
                (self.dialect_struct(name), Item::default(), vec![format!("name = {name:?}")]);
            let mut depends = self.dialects_named_in(paths::module(&path));
            let own = self.own.iter().copied().find(|own| own.text("name") == name);
            let about = match own {
                Some(dialect) => {
                    item.docs(&prose::documentation_or(
                        dialect.text("summary"),
                        dialect.text("description"),
                        name,
                    ));
                    depends.extend(self.dependencies(dialect, name));
                    options.extend(self.dialect_hooks(dialect, &path));
                    format!("The `{name}` dialect, imported from TableGen.")
                }
                None => {
                    let about = format!(
                        "As much of the `{name}` dialect as the import needs. The rest of it is kept as text."
                    );
                    item.docs(&about);
                    about
                }
            };
            if own.is_some() || self.modules.only.is_none() {
                self.modules.get(paths::module(&path)).about = about;
            }
            depends
                .retain(|other| *other != path && (own.is_some() || self.modules.only.is_none()));
            let ops = listed("ops", "");
            options
                .extend((own.is_none() || ops.is_none()).then(|| "allow_unknown_ops".to_owned()));
            options.extend(
                own.is_none_or(|dialect| self.has_types_in_cpp(dialect))
                    .then(|| "allow_unknown_types".to_owned()),
            );
            options.extend(writer::list("depends", &Vec::from_iter(depends)));
            options.extend([listed("types", "!"), listed("attrs", "#"), ops].into_iter().flatten());
            item.code("#[derive(Dialect)]")
                .attribute("dialect", &options)
                .code(format!("pub struct {path};"));
            self.modules.add(paths::module(&path), Job::Main, item);
        }
    }

    /// The paths of the dialects whose items are named in `module`, or in what it has from the shared one.
    pub(super) fn dialects_named_in(&self, module: &str) -> BTreeSet<String> {
        let items = self
            .modules
            .all
            .get(module)
            .into_iter()
            .flat_map(|module| module.items.values().flatten());
        let rust = Vec::from_iter(items.map(Item::rust)).join("\n");
        let mut named: BTreeSet<_> = paths::within(&rust).collect();
        named.retain(|path| paths::module(path) != module || self.modules.only.is_some());
        let modules: BTreeSet<_> = named.iter().map(|path| paths::module(path)).collect();
        let here =
            self.dialect_structs.values().filter(|path| modules.contains(paths::module(path)));
        let elsewhere =
            named.iter().filter_map(|path| self.provided.owner(path)).map(|dialect| &dialect.path);
        let mut dialects: BTreeSet<_> = here.chain(elsewhere).cloned().collect();
        if modules.contains(SHARED) {
            dialects.extend(self.dialects_named_in(SHARED));
        }
        dialects
    }

    /// The options for what a dialect has in C++.
    fn dialect_hooks(&mut self, dialect: Record, path: &str) -> Vec<String> {
        let (name, class) = (dialect.text("name"), dialect.name.replace(['_', '\''], ""));
        let hooks = [
            (
                "hasOperationAttrVerify",
                "verifyOperationAttribute",
                "VerifyDiscardableAttr",
                Gap::Check,
                "fn verify_discardable_attr(&self, ir: &Ir, op: OpId, name: &str, value: Attribute) -> Result { Ok(()) }",
            ),
            (
                "hasConstantMaterializer",
                "materializeConstant",
                "MaterializeConstant",
                Gap::Behaviour,
                "fn materialize_constant(&self, builder: &mut Builder, value: Attribute, ty: Type) -> Option<Value> { None }",
            ),
        ];
        let quote = |importer: &Self, method| {
            importer.cpp.quote(dialect.text("cppNamespace"), &[format!("{class}::{method}")])
        };
        let mut interfaces = Vec::new();
        for (_, method, interface, gap, body) in
            hooks.into_iter().filter(|(flag, ..)| dialect.flag(flag))
        {
            let task =
                Task::new(gap, format!("port the dialect's `{method}`"), quote(self, method));
            self.impl_stub(interface, (path, name), task, body);
            interfaces.push(interface.to_owned());
        }
        if dialect.flag("hasCanonicalizer") {
            self.report.add(Gap::Behaviour, name, "port its canonicalizer to those of its ops");
        }
        let text = "give the dialect and its ops the interfaces that C++ adds, such as `Inliner`, with `attach_interface!`";
        let setup = self.modules.only.is_none().then(|| {
            let place = (paths::module(path), &["setup".to_owned()][..]);
            self.stub(
                &format!("setup {name}"),
                place,
                Task::new(Gap::Behaviour, text, ""),
                |name| Item::of(format!("pub fn {name}(ctx: &mut Context) {{}}")),
            )
        });
        setup
            .map(|setup| format!("setup = {setup}"))
            .into_iter()
            .chain(writer::list("interfaces", &interfaces))
            .collect()
    }

    /// Whether a condition in C++ asks for a class in the namespace of `dialect` that no record defines.
    fn asks_for_class(&self, condition: &str, dialect: Record) -> bool {
        let namespace = cpp::normal(dialect.text("cppNamespace"));
        let classes = condition
            .split("isa<")
            .skip(1)
            .filter_map(|rest| rest.split('>').next())
            .flat_map(cpp::arguments);
        classes.filter_map(|class| Some((class, class.rsplit_once("::")?))).any(
            |(class, (start, name))| {
                cpp::last_name(start) == cpp::last_name(&namespace)
                    && self.definition_of_class(class).is_none()
                    && !self.interfaces.contains_key(name)
            },
        )
    }

    /// Whether the dialect may have types or attributes that no record defines. If so, the report says it.
    fn has_types_in_cpp(&mut self, dialect: Record) -> bool {
        let (name, namespace) =
            (dialect.text("name"), format!("{}::", cpp::normal(dialect.text("cppNamespace"))));
        if self.request.complete.iter().any(|complete| complete == name) {
            return false;
        }
        let constraints =
            ["DialectType", "DialectAttr"].map(|class| self.records.of_class(class)).concat();
        let is_undeclared = |constraint: &Record| {
            let test = constraint.def("predicate").map(cpp::condition).unwrap_or_default();
            let class = cpp::capture("isa<@>($_self)", &test)
                .filter(|class| class.starts_with(&namespace) || !class.contains("::"));
            constraint.dialect_name() == name
                && class.is_some_and(|class| {
                    self.definition_of_class(class).is_none() && !self.is_builtin_class(class)
                })
        };
        let reads_its_own = |class, flag| {
            !dialect.flag(flag)
                && self.records.of_class(class).iter().any(|def| def.dialect_name() == name)
        };
        let tests = self
            .records
            .of_class("CPred")
            .into_iter()
            .map(|test| cpp::normal(test.text("predExpr")));
        let has_some = constraints.iter().any(is_undeclared)
            || { tests }.any(|test| self.asks_for_class(&test, dialect))
            || reads_its_own("TypeDef", "useDefaultTypePrinterParser")
            || reads_its_own("AttrDef", "useDefaultAttributePrinterParser");
        if has_some {
            let text = "it may have types or attributes that only C++ defines; until `complete` in ods.toml names it, any that is not declared is carried as text";
            self.report.add(Gap::Syntax, name, text);
        }
        has_some
    }
}
