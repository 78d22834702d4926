//! Turns the records of a dialect into Rust declarations.
//!
//! Whatever is only in C++ is left as a `TODO` at its place and as an entry in the report. The result always builds.

mod attributes;
mod definitions;
mod effects;
mod enums;
mod expressions;
mod fields;
mod format_stubs;
mod names;
mod newer;
mod ops;
mod parameters;
mod patterns;
mod prose;
mod reach;
mod report;
mod rule;
mod sample;
mod stock;
mod traits;
mod types;
mod values;
mod writer;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ods_format::diagnostic::quoted_list;
use ods_tokens::is_keyword;

use self::definitions::Definition;
use self::names::Scope;
use self::report::{Gap, Report};
use self::writer::Item;
use crate::tablegen::cpp;
use crate::tablegen::{Options, Record, Records};

/// A dialect in Rust.
pub struct Imported {
    pub rust: String,
    /// The name of the dialect's struct.
    pub dialect: String,
    /// The name of the set of its rules, if it has any.
    pub rules: Option<String>,
    /// A small input that uses it.
    pub sample: String,
    /// Whether the round-trip test is sure to find an instance of all that it declares.
    pub is_within_reach: bool,
    pub report: Report,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
}

/// Imports the dialect named `wanted`, or else the one that the file is mostly about.
pub fn import(file: &Path, wanted: Option<&str>, options: &Options) -> Result<Imported> {
    let records = Records::load(file, options)?;
    let dialect = choose_dialect(&records, wanted)?;
    // C++ needs only the name of another dialect's type, so files seldom include its definition.
    let extra = missing_type_files(&records);
    let fuller =
        (!extra.is_empty()).then(|| Records::load_with(file, &extra, options).ok()).flatten();
    let records = fuller.as_ref().unwrap_or(&records);
    translate(records, records.get(dialect.name).unwrap_or(dialect))
}

/// The files that probably define the types which constraints name, and no record declares.
fn missing_type_files(records: &Records) -> Vec<PathBuf> {
    let class = |record: Record| cpp::normal(record.text("cppType"));
    let declared: HashSet<_> = records.of_class("TypeDef").into_iter().map(class).collect();
    let missing: Vec<_> = records
        .of_class("Type")
        .into_iter()
        .map(class)
        .filter(|class| !declared.contains(class))
        .collect();
    let is_needed = |dialect: &Record| {
        let namespace = format!("{}::", cpp::normal(dialect.text("cppNamespace")));
        missing.iter().any(|class| class.starts_with(&namespace))
    };
    let mut files: Vec<_> = records
        .of_class("Dialect")
        .into_iter()
        .filter(is_needed)
        .flat_map(|dialect| records.unread_type_files(dialect))
        .collect();
    files.dedup();
    files
}

fn translate<'a>(records: &'a Records, dialect: Record<'a>) -> Result<Imported> {
    let name = dialect.text("name");
    if !is_keyword(name) || name.contains('.') {
        bail!("`{name}` cannot be the name of a dialect");
    }
    let is_own = |record: &Record| record.dialect_name() == name;
    let mut ops: Vec<_> = records.of_class("Op").into_iter().filter(is_own).collect();
    let (patterns, foreign_patterns) = patterns::of_dialect(records, name);
    // A rule needs the structs of all its ops, whatever their dialect.
    let mut named = HashSet::new();
    let is_foreign = |op: &Record| {
        !is_own(op) && is_keyword(op.dialect_name()) && op.dialect_name() != "builtin"
    };
    ops.extend(
        patterns
            .iter()
            .copied()
            .flat_map(patterns::ops)
            .filter(|op| is_foreign(op) && named.insert(op.name)),
    );
    let mut importer = Importer::new(records, dialect);
    let mut seen = HashSet::new();
    ops.retain(|op| {
        let is_usable =
            !op.text("opName").is_empty() && seen.insert((op.dialect_name(), op.text("opName")));
        if !is_usable {
            importer.report.add(
                Gap::Syntax,
                op.name,
                "it is left out, as its name is taken or is empty",
            );
        }
        is_usable
    });

    let dialect_struct = importer.scope.claim(&[format!("{}Dialect", names::camel(name, "My"))]);
    // Of `relu` and `relu_`, the plainer one gets the plain name.
    let mut by_plainness = ops.clone();
    by_plainness.sort_by_key(|op| op.text("opName").matches('_').count());
    let named: HashMap<_, _> =
        by_plainness.into_iter().map(|op| (op.name, importer.name_op(op))).collect();
    let op_structs: Vec<_> = ops.iter().map(|op| named[op.name].clone()).collect();
    for (_, def) in importer.classes.clone().into_iter().filter(|(_, def)| is_own(def)) {
        importer.definition(def);
    }
    let op_items: Vec<_> =
        ops.iter().zip(&op_structs).map(|(&op, rust)| importer.op(op, rust)).collect();
    let namespace = importer.namespace.clone();
    for info in records
        .of_class("EnumInfo")
        .into_iter()
        .filter(|info| !namespace.is_empty() && cpp::normal(info.text("cppNamespace")) == namespace)
    {
        importer.enumeration(info);
    }
    importer.report.op_count = ops.len();
    let (rules, rule_set) = importer.rules(patterns).unzip();
    importer.report_foreign(&foreign_patterns);

    let op_structs: Vec<_> = ops.iter().map(|op| op.dialect_name()).zip(op_structs).collect();
    let dialects = importer.dialects(dialect, &dialect_struct, &op_structs);
    let stubs = importer.format_stub_items();
    let is_within_reach =
        importer.reaches_ops && importer.definitions.values().all(reach::reaches_definition);
    let Importer {
        type_items, attr_items, enum_items, constraints, functions, sample, report, ..
    } = importer;
    let items = [dialects, op_items, type_items, attr_items, enum_items, constraints];
    let items = items.iter().flatten().map(Item::render).chain(rules.map(Ok));
    let items = items
        .chain(stubs.iter().chain(&functions).map(Item::render))
        .collect::<Result<Vec<_>>>()?;
    let header = format!(
        "//! The `{name}` dialect, imported from TableGen.\n\nuse ods_runtime::prelude::*;\n"
    );
    Ok(Imported {
        rust: [vec![header], items].concat().join("\n"),
        dialect: dialect_struct,
        rules: rule_set,
        sample: sample.text(),
        is_within_reach,
        report,
        sources: records.sources.clone(),
    })
}

fn choose_dialect<'a>(records: &'a Records, wanted: Option<&str>) -> Result<Record<'a>> {
    let dialects = records.of_class("Dialect");
    if let Some(wanted) = wanted {
        let names: Vec<_> = dialects.iter().map(|dialect| dialect.text("name")).collect();
        let missing =
            || format!("the file has no dialect `{wanted}`, only {}", quoted_list(&names, "and"));
        return dialects
            .iter()
            .copied()
            .find(|dialect| dialect.text("name") == wanted)
            .with_context(missing);
    }
    let members = [records.of_class("Op"), records.of_class("AttrOrTypeDef"), dialects.clone()];
    let rules = records.of_class("Pattern");
    let weight = |dialect: &Record| {
        let name = dialect.text("name");
        let is_own =
            |record: &&Record| record.dialect_name() == name || record.name == dialect.name;
        let count = |list: &Vec<Record>, here: bool| {
            list.iter()
                .filter(is_own)
                .filter(|record| !here || records.is_in_root(**record))
                .count()
        };
        let is_rooted = |pattern: &&Record| {
            patterns::root(**pattern).is_some_and(|op| op.dialect_name() == name)
        };
        let rooted = || rules.iter().filter(is_rooted);
        (
            members.each_ref().map(|list| count(list, true)),
            (rooted().filter(|pattern| records.is_in_root(**pattern)).count(), rooted().count()),
            name != "builtin",
            members.each_ref().map(|list| count(list, false)),
        )
    };
    dialects.iter().copied().max_by_key(weight).context("the file defines no dialect")
}

struct Importer<'a> {
    records: &'a Records,
    /// The C++ namespace of the dialect.
    namespace: String,
    scope: Scope,
    report: Report,
    sample: sample::Sample,
    /// Whether the round-trip test is sure to reach all the ops so far.
    reaches_ops: bool,

    /// The types and attributes that can be imported, by their C++ class.
    classes: Vec<(String, Record<'a>)>,
    builtin_classes: HashSet<String>,
    /// The classes of interfaces.
    interfaces: HashSet<&'a str>,
    /// The named type constraint that each predicate is the whole of.
    type_predicates: HashMap<&'a str, Record<'a>>,

    /// The C++ class and the Rust name of each op.
    op_names: Vec<(String, String)>,
    op_facts: HashMap<&'a str, patterns::OpFacts>,
    definitions: BTreeMap<&'a str, Definition>,
    enums: BTreeMap<String, enums::ImportedEnum>,
    type_constraints: HashMap<&'a str, types::TypeConstraint>,
    /// By what each stands for.
    format_stubs: BTreeMap<String, format_stubs::Stub>,
    /// The name of each generated function or constraint, by what it does.
    helpers: HashMap<String, String>,

    type_items: Vec<Item>,
    attr_items: Vec<Item>,
    enum_items: Vec<Item>,
    constraints: Vec<Item>,
    functions: Vec<Item>,
}

impl<'a> Importer<'a> {
    fn new(records: &'a Records, dialect: Record) -> Self {
        let class = |def: Record| cpp::normal(def.text("cppType"));
        let (builtin, mut others): (Vec<_>, Vec<_>) = records
            .of_class("AttrOrTypeDef")
            .into_iter()
            .partition(|def| def.dialect_name() == "builtin");
        let mut seen = HashSet::new();
        others.retain(|&def| {
            definitions::ir_name(def).is_some_and(|name| seen.insert((def.is("TypeDef"), name)))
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
        let mut report = Report::default();
        dialect.text("name").clone_into(&mut report.dialect);
        Importer {
            records,
            namespace: cpp::normal(dialect.text("cppNamespace")),
            scope: Scope::of_items(),
            report,
            sample: sample::Sample::default(),
            reaches_ops: true,
            classes: others.into_iter().map(|def| (class(def), def)).collect(),
            builtin_classes: builtin.into_iter().map(class).collect(),
            interfaces: records
                .of_class("Interface")
                .into_iter()
                .map(|interface| interface.text("cppInterfaceName"))
                .collect(),
            type_predicates,
            op_names: Vec::new(),
            op_facts: HashMap::new(),
            definitions: BTreeMap::new(),
            enums: BTreeMap::new(),
            type_constraints: HashMap::new(),
            format_stubs: BTreeMap::new(),
            helpers: HashMap::new(),
            type_items: Vec::new(),
            attr_items: Vec::new(),
            enum_items: Vec::new(),
            constraints: Vec::new(),
            functions: Vec::new(),
        }
    }

    /// Every op ends in `Op`, so that none hides a constraint such as `Index`.
    fn name_op(&mut self, op: Record) -> String {
        let class = names::unprefixed(op.name);
        let stem = names::camel(
            if op.is_anonymous() {
                op.text("opName")
            } else {
                class.strip_suffix("Op").unwrap_or(class)
            },
            "The",
        );
        let other = match op.dialect_name() {
            own if own == self.report.dialect => names::camel(op.text("opName"), "The"),
            foreign => names::camel(foreign, "The") + &stem,
        };
        let spelt_out = names::camel(&op.text("opName").replace('_', " underscore "), "The");
        let name = self.scope.claim(&[stem, other, spelt_out].map(|stem| format!("{stem}Op")));
        self.scope.claim(&[format!("{name}Handle")]);
        self.op_names
            .push((cpp::normal(&format!("{}::{class}", op.text("cppNamespace"))), name.clone()));
        name
    }

    /// Records something that is left to write, at its place and in the report.
    fn leave(&mut self, item: &mut Item, gap: Gap, subject: &str, text: &str) {
        item.todo(text);
        self.report.add(gap, subject, &prose::one_line(text));
    }

    fn listed_definitions(&self, dialect: &str) -> impl Iterator<Item = String> {
        [("types", true), ("attrs", false)].into_iter().filter_map(move |(key, is_type)| {
            let members = self
                .definitions
                .values()
                .filter(|def| def.dialect == dialect && def.is_type == is_type);
            writer::list(key, &members.map(|def| def.name.clone()).collect::<Vec<_>>())
        })
    }

    /// The dialect, and a partial one for each other dialect whose ops, types or attributes it uses. Each of `ops`
    /// comes with the name of its dialect.
    fn dialects(&mut self, dialect: Record, rust: &str, ops: &[(&str, String)]) -> Vec<Item> {
        let name = dialect.text("name");
        let listed_ops = |dialect: &str| {
            let own = ops.iter().filter(|(own, _)| *own == dialect);
            writer::list("ops", &Vec::from_iter(own.map(|(_, rust)| rust.clone())))
        };
        let others: std::collections::BTreeSet<_> = self
            .definitions
            .values()
            .map(|def| def.dialect.clone())
            .chain(ops.iter().map(|(dialect, _)| (*dialect).to_owned()))
            .filter(|other| other != name)
            .collect();
        let (mut items, mut depends) = (Vec::new(), Vec::new());
        for other in others {
            let rust = self.scope.claim(&[format!("{}Dialect", names::camel(&other, "My"))]);
            let mut options = vec![
                format!("name = {other:?}"),
                "allow_unknown_ops".to_owned(),
                "allow_unknown_types".to_owned(),
            ];
            options.extend(self.listed_definitions(&other).chain(listed_ops(&other)));
            let mut item = Item::default();
            item.docs(&format!("As much of the `{other}` dialect as `{name}` needs. The rest of it is kept as text."));
            item.code("#[derive(Dialect)]")
                .attribute("dialect", &options)
                .code(format!("pub struct {rust};"));
            items.push(item);
            depends.push(rust);
        }

        let mut item = Item::default();
        item.docs(&prose::documentation_or(
            dialect.text("summary"),
            dialect.text("description"),
            name,
        ));
        let mut options = vec![format!("name = {name:?}")];
        options.extend(writer::list("depends", &depends));
        if self.has_types_in_cpp(dialect) {
            self.leave(
                &mut item,
                Gap::Syntax,
                name,
                "it has types or attributes that only C++ defines, \
                so any that is not listed is carried as text",
            );
            options.push("allow_unknown_types".to_owned());
        }
        let hooks = [
            (
                "hasOperationAttrVerify",
                Gap::Check,
                "port its verifier of discardable attributes to the interface `VerifyDiscardableAttr`",
            ),
            (
                "hasConstantMaterializer",
                Gap::Behaviour,
                "port its constant materializer to the interface `MaterializeConstant`",
            ),
            (
                "hasCanonicalizer",
                Gap::Behaviour,
                "port its canonicalizer to the `patterns` of its ops",
            ),
        ];
        for (_, gap, text) in hooks.into_iter().filter(|(flag, ..)| dialect.flag(flag)) {
            self.leave(&mut item, gap, name, text);
        }
        options.extend(self.listed_definitions(name));
        options.extend(listed_ops(name));
        item.code("#[derive(Dialect)]")
            .attribute("dialect", &options)
            .code(format!("pub struct {rust};"));
        items.insert(0, item);
        items
    }

    fn has_types_in_cpp(&self, dialect: Record) -> bool {
        let namespace = format!("{}::", self.namespace);
        let constraints =
            ["DialectType", "DialectAttr"].map(|class| self.records.of_class(class)).concat();
        let is_undeclared = |constraint: &Record| {
            let test = constraint.def("predicate").map(cpp::condition).unwrap_or_default();
            let class = cpp::capture("isa<@>($_self)", &test)
                .filter(|class| class.starts_with(&namespace) || !class.contains("::"));
            constraint.dialect_name() == dialect.text("name")
                && class.is_some_and(|class| {
                    self.definition_of_class(class).is_none() && !self.is_builtin_class(class)
                })
        };
        let reads_its_own = |class, flag| {
            !dialect.flag(flag)
                && self
                    .records
                    .of_class(class)
                    .iter()
                    .any(|def| def.dialect_name() == dialect.text("name"))
        };
        constraints.iter().any(is_undeclared)
            || reads_its_own("TypeDef", "useDefaultTypePrinterParser")
            || reads_its_own("AttrDef", "useDefaultAttributePrinterParser")
    }
}
