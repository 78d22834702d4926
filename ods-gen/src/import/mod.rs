//! Turns the records of a project into Rust declarations.
//!
//! Whatever is only in C++ becomes a stub, and an entry in the report. The result always builds.

mod attributes;
mod classes;
mod cpp_files;
mod definition_stubs;
mod definitions;
mod dialects;
mod effects;
mod enums;
mod expressions;
mod fields;
mod format_stubs;
mod hooks;
mod interfaces;
mod layout;
mod modules;
mod names;
mod newer;
mod op_names;
mod ops;
mod parameters;
mod passes;
pub mod paths;
mod patterns;
mod properties;
mod prose;
mod provided;
mod reach;
mod report;
mod rule;
mod sample;
mod signatures;
mod sources;
mod stock;
mod stubs;
mod traits;
mod type_stubs;
mod types;
mod values;
mod writer;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use ods_tokens::is_keyword;

use self::cpp_files::CppFiles;
use self::definitions::Definition;
pub use self::layout::GENERATED;
use self::modules::{Job, Modules};
pub use self::provided::{Provided, SHIPPED};
use self::report::{Gap, Report};
pub use self::stubs::{Earlier, Stub, digest};
use self::writer::Item;
use crate::tablegen::cpp;
use crate::tablegen::{Options, Record, Records};

/// What to import.
pub struct Request {
    pub files: Vec<PathBuf>,
    pub tablegen: Options,
    /// The dialects to import; if none, those that the files are about.
    pub dialects: Vec<String>,
    /// The dialects that other crates hold.
    pub provided: Provided,
    /// Those of them to register, whether or not the project depends on them.
    pub with: Vec<String>,
    /// Formats to use in place of those in the records, by the name of an op or of a class.
    pub formats: BTreeMap<String, String>,
    /// The dialects that have no types or attributes but those that are declared.
    pub complete: Vec<String>,
    /// Where C++ is, besides the folders of the files.
    pub cpp: Vec<PathBuf>,
    /// Whether it is to be one file. One dialect is then one module, together with all that it needs.
    pub is_single_file: bool,
}

/// The files of a request, once they are read.
pub struct Project {
    request: Request,
    records: Records,
    cpp: CppFiles,
}

/// A project in Rust.
pub struct Imported {
    modules: Modules,
    pub stubs: Vec<Stub>,
    /// The paths of the structs of its own dialects.
    pub dialects: Vec<String>,
    /// The paths of all the dialects to register.
    pub registered: BTreeSet<String>,
    register_passes: Option<String>,
    /// The module of the dialect that has most ops.
    largest: Option<String>,
    /// The paths of what another crate's import may share, by their keys.
    pub exports: BTreeMap<String, String>,
    /// A digest of what would be generated for each op, type and attribute that is declared by hand.
    pub overridden: BTreeMap<String, String>,
    /// A small input that uses it.
    pub sample: String,
    /// Whether the round-trip test is sure to find an instance of all that it declares.
    pub is_within_reach: bool,
    pub report: Report,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
}

impl Project {
    pub fn read(request: Request) -> Result<Self> {
        let records = sources::load(&request.files, &request.tablegen)?;
        let beside = request
            .files
            .iter()
            .filter_map(|file| Path::new(".").join(file).parent().map(Path::to_owned));
        let cpp = CppFiles::read(&Vec::from_iter(beside.chain(request.cpp.iter().cloned())));
        Ok(Project { request, records, cpp })
    }

    pub fn translate(&self, earlier: &Earlier) -> Result<Imported> {
        let Project { request, records, .. } = self;
        let own = sources::dialects(records, &request.dialects, |name| {
            request.provided.get(name).is_some()
        })?;
        let mut provided = request.provided.clone();
        provided.remove(&Vec::from_iter(own.iter().map(|dialect| dialect.text("name"))));
        let mut importer = Importer::new(self, own, &provided, earlier);
        // One that the project has itself, or that would bring such a one along, is left out.
        let wanted = request.with.iter().filter_map(|name| provided.get(name));
        importer.registered.extend(wanted.map(|dialect| dialect.path.clone()));

        if let Some(key) = request.formats.keys().find(|key| !importer.names_ops(key)) {
            anyhow::bail!("`formats` has `{key}`, which is neither an op nor a class of ops");
        }
        let register_passes = importer.translate();
        Ok(importer.finish(register_passes))
    }
}

struct Importer<'a> {
    records: &'a Records,
    request: &'a Request,
    cpp: &'a CppFiles,
    provided: &'a Provided,
    earlier: &'a Earlier,
    /// The dialects that are imported in full.
    own: Vec<Record<'a>>,
    /// The name of the dialect that is being translated.
    dialect: &'a str,

    modules: Modules,
    stubs: stubs::Stubs,
    report: Report,
    sample: sample::Sample,
    /// Whether the round-trip test is sure to reach all the ops so far.
    reaches_ops: bool,
    exports: BTreeMap<String, String>,
    overridden: BTreeMap<String, String>,
    registered: BTreeSet<String>,

    /// The types and attributes that can be imported, by their C++ class.
    classes: Vec<(String, Record<'a>)>,
    builtin_classes: HashSet<String>,
    /// By the last name of their C++ class.
    interfaces: HashMap<&'a str, Record<'a>>,
    /// The named type constraint that each predicate is the whole of.
    type_predicates: HashMap<&'a str, Record<'a>>,

    /// Each op that is declared here, with its path.
    ops: Vec<(Record<'a>, String)>,
    op_facts: HashMap<&'a str, patterns::OpFacts>,
    definitions: BTreeMap<&'a str, Definition>,
    enums: BTreeMap<String, enums::ImportedEnum>,
    type_constraints: HashMap<&'a str, types::TypeConstraint>,
    imported_interfaces: HashMap<String, interfaces::Interface>,
    dialect_structs: BTreeMap<String, String>,
    /// The path of each generated function or constraint, by what it does.
    helpers: HashMap<String, String>,
}

impl<'a> Importer<'a> {
    fn new(
        project: &'a Project,
        own: Vec<Record<'a>>,
        provided: &'a Provided,
        earlier: &'a Earlier,
    ) -> Self {
        let records = &project.records;
        let class = |def: Record| cpp::normal(def.text("cppType"));
        let (builtin, mut others): (Vec<_>, Vec<_>) = records
            .of_class("AttrOrTypeDef")
            .into_iter()
            .partition(|def| def.dialect_name() == "builtin");
        let mut seen = HashSet::new();
        others.retain(|&def| {
            // Nothing can be added to a dialect of another crate.
            let is_had = |name: &String| {
                provided.get(def.dialect_name()).is_none() || provided.get(name).is_some()
            };
            definitions::subject(def).filter(is_had).is_some_and(|name| seen.insert(name))
        });
        let mut type_predicates = HashMap::new();
        let mut named: Vec<_> =
            records.of_class("Type").into_iter().filter(|record| !record.is_anonymous()).collect();
        named.sort_by_key(|&record| !types::is_stock(record));
        for record in named {
            record
                .def("predicate")
                .map(|predicate| type_predicates.entry(predicate.name).or_insert(record));
        }
        let dialect = own.first().map_or("", |dialect| dialect.text("name"));
        let mut modules = Modules {
            all: BTreeMap::new(),
            only: None,
            crates: provided.crates().map(str::to_owned).collect(),
        };
        if project.request.is_single_file && own.len() < 2 {
            modules.only = Some(
                own.first().map_or(modules::PASSES.to_owned(), |_| modules.of_dialect(dialect)),
            );
        }
        for path in earlier.stubs.values().chain(earlier.declared.values()) {
            modules.claim(paths::module(path), &[paths::bare(path).to_owned()]);
        }
        let mut report = Report::default();
        report.dialects = own.iter().map(|dialect| dialect.text("name").to_owned()).collect();
        let interfaces = records.of_class("Interface").into_iter();
        Importer {
            records,
            cpp: &project.cpp,
            provided,
            earlier,
            own,
            dialect,
            modules,
            stubs: stubs::Stubs::default(),
            report,
            sample: sample::Sample::default(),
            reaches_ops: true,
            exports: BTreeMap::new(),
            overridden: BTreeMap::new(),
            request: &project.request,
            registered: BTreeSet::new(),
            classes: others.into_iter().map(|def| (class(def), def)).collect(),
            builtin_classes: builtin.into_iter().map(class).collect(),
            interfaces: interfaces
                .map(|interface| (interface.text("cppInterfaceName"), interface))
                .collect(),
            type_predicates,
            ops: Vec::new(),
            op_facts: HashMap::new(),
            definitions: BTreeMap::new(),
            enums: BTreeMap::new(),
            type_constraints: HashMap::new(),
            imported_interfaces: HashMap::new(),
            dialect_structs: BTreeMap::new(),
            helpers: HashMap::new(),
        }
    }

    /// Fills the modules. Returns the path of the function that registers the passes, if there are any.
    fn translate(&mut self) -> Option<String> {
        for dialect in self.own.clone() {
            self.dialect_struct(dialect.text("name"));
        }
        let (patterns, foreign_patterns) =
            patterns::of_dialects(self.records, |name| self.is_own(name));
        // A rule needs the structs of all its ops, whatever their dialect.
        let in_rules: Vec<_> = patterns.iter().copied().flat_map(patterns::ops).collect();
        self.name_ops(&in_rules);
        for (_, def) in self.classes.clone() {
            if self.is_own(def.dialect_name()) {
                self.definition(def);
            }
        }
        let ops = self.translate_ops();
        self.import_what_nothing_names();
        in_rules.into_iter().for_each(|op| self.learn_provided_op(op));
        let rule_sets = self.rules(patterns);
        self.report_foreign(&foreign_patterns);
        let register_passes = self.passes(&rule_sets);
        self.declare_dialects(&ops);
        register_passes
    }

    /// Declares the ops, dialect by dialect. Returns their names and paths.
    fn translate_ops(&mut self) -> Vec<(String, String)> {
        let (mut by_dialect, mut listed) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        // An op may name others, which join the list.
        while let Some((record, path)) = self.ops.get(listed.len()).cloned() {
            self.dialect = record.dialect_name();
            let op = self.op(record, &path);
            listed.push((op.name.clone(), path));
            let rust = op.shape.declaration("", None).rust();
            if self.earlier.declared.contains_key(&op.name) {
                self.overridden.insert(op.name, digest(&paths::shortest(&rust)));
            } else {
                self.stubs.note_subject(&op.name, &rust);
                by_dialect.entry(self.dialect).or_default().push(op);
            }
        }
        for (dialect, ops) in by_dialect {
            let module = self.modules.of_dialect(dialect);
            for item in classes::define_ops(&ops, |wishes| self.modules.claim(&module, wishes)) {
                self.modules.add(&module, Job::Ops, item);
            }
        }
        self.report.op_count = listed.len();
        listed
    }

    /// The project's enums and interfaces that no op, type or attribute has brought in.
    fn import_what_nothing_names(&mut self) {
        let namespaces =
            Vec::from_iter(self.own.iter().map(|own| cpp::normal(own.text("cppNamespace"))));
        let records = self.records;
        let is_wanted = |record: &Record| {
            let namespace = cpp::normal(record.text("cppNamespace"));
            records.is_in_root(*record)
                || (!record.is_mlirs_own()
                    && !namespace.is_empty()
                    && namespaces.contains(&namespace))
        };
        for info in records.of_class("EnumInfo").into_iter().filter(is_wanted) {
            self.enumeration(info);
        }
        let is_plain = |record: &Record| {
            !record.is("DeclareInterfaceMethods") && !record.is("DialectInterface")
        };
        for interface in
            records.of_class("Interface").into_iter().filter(is_wanted).filter(is_plain)
        {
            self.interface_path(interface);
        }
    }

    fn finish(mut self, register_passes: Option<String>) -> Imported {
        let items = self.modules.all.values().flat_map(|module| module.items.values().flatten());
        let stubs = std::mem::take(&mut self.stubs)
            .needed_by(&Vec::from_iter(items.map(Item::rust)).join("\n"));
        for module in self.modules.all.keys() {
            self.registered.extend(self.dialects_named_in(module));
        }
        self.registered.extend(self.dialect_structs.values().cloned());
        let needed = |name: &String| stubs.iter().any(|stub| stub.module == *name);
        self.modules.all.retain(|name, module| !module.items.is_empty() || needed(name));
        self.modules.all.values_mut().for_each(modules::Module::finish);
        let own = self.own.iter().map(|dialect| self.dialect_structs[dialect.text("name")].clone());
        let size =
            |name: &&str| self.ops.iter().filter(|(op, _)| op.dialect_name() == *name).count();
        let largest = self.own.iter().map(|dialect| dialect.text("name")).max_by_key(size);
        Imported {
            dialects: own.collect(),
            largest: largest.map(|name| self.modules.of_dialect(name)),
            is_within_reach: self.reaches_ops
                && self.definitions.values().all(reach::reaches_definition),
            modules: self.modules,
            stubs,
            registered: self.registered,
            exports: self.exports,
            overridden: self.overridden,
            register_passes,
            sample: self.sample.text(),
            report: self.report,
            sources: self.records.sources.clone(),
        }
    }

    /// Records something that has no stub, at its place and in the report.
    fn leave(&mut self, item: &mut Item, gap: Gap, subject: &str, text: &str) {
        item.comment(&format!("Not ported: {text}."));
        self.report.add(gap, subject, &prose::one_line(text));
    }
}

/// Whether ops can be declared in a dialect of this name.
fn can_declare_in(dialect: &str) -> bool {
    is_keyword(dialect) && dialect != "builtin"
}
