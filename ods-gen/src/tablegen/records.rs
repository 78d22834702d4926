//! Typed access to the records of a JSON dump. A field that is missing or of another type reads as empty.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::{Map, Value};

use super::Node;
use super::run::{self, Options};
use crate::report::Origin;
use crate::source::{Source, plain_line_ends};

/// All that a `.td` file defines.
pub struct Records {
    pub(super) defs: Map<String, Value>,
    /// The names of the records in the files that were named, and not in those that they include.
    pub(super) roots: HashSet<String>,
    /// The files that were named, and those that they include.
    pub(super) files: Vec<Source>,
    /// Every file that was read, whether or not it could be read as text.
    pub sources: Vec<PathBuf>,
}

/// One `def`.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    pub name: &'a str,
    fields: &'a Value,
}

/// An argument of a dag, such as `I32:$lhs`.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub name: &'a str,
    pub def: Option<Record<'a>>,
    /// The argument, if it is a string.
    pub text: &'a str,
}

impl Records {
    /// Reads a `.td` file or a dump of one.
    pub fn load(path: &Path, options: &Options) -> Result<Records> {
        let records = Records::load_with(path, &[], options)?;
        records.files.iter().for_each(Source::warn_of_lost_characters);
        Ok(records)
    }

    /// Reads a `.td` file as if it ended by including the `extra` ones.
    pub fn load_with(path: &Path, extra: &[PathBuf], options: &Options) -> Result<Records> {
        let source = Source::read(path)?;
        let is_dump = path.extension().is_some_and(|extension| extension == "json")
            || source.text.trim_start().starts_with('{');
        let mut sources = vec![path.to_owned()];
        let (json, files) = if is_dump {
            source.warn_of_lost_characters();
            (source.text, Vec::new())
        } else {
            let (json, included) = run::dump(&source, extra, options)?;
            sources.extend(included);
            let included = sources[1..].iter().filter_map(|path| Source::read(path).ok());
            (json, [source].into_iter().chain(included).collect())
        };
        let not_a_dump =
            || format!("{} is not the output of `llvm-tblgen --dump-json`", path.display());
        let mut defs: Map<String, Value> = serde_json::from_str(&json).with_context(not_a_dump)?;
        if !defs.get("!instanceof").is_some_and(Value::is_object) {
            bail!(not_a_dump());
        }
        defs.values_mut().for_each(unify_line_ends);
        super::older::upgrade(&mut defs)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let mut records = Records { defs, roots: HashSet::new(), files, sources };
        let root = records.files.first().and_then(|root| root.path.file_name());
        let all = records.defs.keys().filter_map(|name| records.get(name));
        let in_root = all.filter(|record| root.is_some_and(|root| root == record.place().0));
        records.roots = in_root.map(|record| record.name.to_owned()).collect();
        if let Some(name) = records.nested_too_deeply() {
            bail!("{}: record `{name}` contains itself, or is nested too deeply", path.display());
        }
        Ok(records)
    }

    /// The fields that are followed recursively must end.
    fn nested_too_deeply(&self) -> Option<&str> {
        const NESTING: [&str; 9] = [
            "baseAttr",
            "baseType",
            "baseProperty",
            "traits",
            "baseInterfaces",
            "allowedTypes",
            "allowedAttributes",
            "children",
            "predicate",
        ];
        fn ends<'a>(record: Record<'a>, depth: usize, sound: &mut HashSet<&'a str>) -> bool {
            let mut inner = NESTING
                .iter()
                .flat_map(|field| record.defs(field).into_iter().chain(record.def(field)));
            sound.contains(record.name)
                || (depth > 0
                    && inner.all(|inner| ends(inner, depth - 1, sound))
                    && sound.insert(record.name))
        }
        let mut sound = HashSet::new();
        self.defs
            .keys()
            .filter_map(|name| self.get(name))
            .find(|&record| !ends(record, 200, &mut sound))
            .map(|record| record.name)
    }

    pub fn get(&self, name: &str) -> Option<Record<'_>> {
        self.defs.get_key_value(name).map(|(name, fields)| Record { records: self, name, fields })
    }

    /// The records of a class, in the order of their files.
    pub fn of_class(&self, class: &str) -> Vec<Record<'_>> {
        let names = self.defs["!instanceof"][class].as_array().into_iter().flatten();
        let mut records: Vec<_> = names.filter_map(|name| self.get(name.as_str()?)).collect();
        records.sort_by_key(|record| record.place());
        records
    }

    /// Whether a record is defined in a file that was named, and not in one that it includes.
    pub fn is_in_root(&self, record: Record) -> bool {
        self.roots.contains(record.name)
    }

    /// Whether they come from `.td` files, and not from a dump, which does not tell what was included.
    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// The file in which a record is defined.
    pub fn path_of(&self, record: Record) -> Option<&Path> {
        let mut paths = self.files.iter().map(|source| source.path.as_path());
        paths.find(|path| path.file_name().is_some_and(|name| name == record.place().0))
    }

    /// The `.td` files beside a record's own that were not included.
    pub fn unread_neighbours(&self, record: Record) -> Vec<PathBuf> {
        let is_read =
            |path: &Path| self.files.iter().any(|known| known.path.file_name() == path.file_name());
        let folder = self
            .path_of(record)
            .and_then(|path| Path::new(".").join(path).parent()?.read_dir().ok());
        let mut found: Vec<_> = (folder.into_iter().flatten().flatten())
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end == "td") && !is_read(path))
            .collect();
        found.sort();
        found
    }

    /// Where to show a diagnostic about the format of an op, a type or an attribute.
    pub fn origin(&self, op: Record, format: Option<&str>) -> Origin<'_> {
        let (file, line) = op.place();
        let source = self
            .files
            .iter()
            .find(|source| source.path.file_name().is_some_and(|name| name == file));
        let (Some(source), Some(format)) = (source, format) else {
            return Origin::Record(format!("{file}:{line}"));
        };
        // The format is the op's own if no other definition comes between them. Otherwise it is a class's.
        let start = source.line_start(line);
        let own = source.text[start..]
            .find(format)
            .filter(|&offset| !source.text[start..start + offset].contains("\ndef "));
        match own.map(|offset| start + offset).filter(|_| !format.trim().is_empty()) {
            Some(offset) => Origin::Format(source, offset),
            None => Origin::Record(format!("{}:{line}", source.path.display())),
        }
    }
}

/// TableGen keeps the line ends of its input in descriptions and formats.
fn unify_line_ends(value: &mut Value) {
    match value {
        Value::String(text) => *text = plain_line_ends(std::mem::take(text)),
        Value::Array(items) => items.iter_mut().for_each(unify_line_ends),
        Value::Object(fields) => fields.values_mut().for_each(unify_line_ends),
        _ => {}
    }
}

impl<'a> Record<'a> {
    /// All the records that were read with it.
    pub fn records(self) -> &'a Records {
        self.records
    }

    /// The name of the file and the line where it is defined.
    pub fn place(self) -> (&'a str, usize) {
        let last = self.fields["!locs"]
            .as_array()
            .and_then(|places| places.last())
            .and_then(Value::as_str);
        let (file, line) = last.and_then(|place| place.rsplit_once(':')).unwrap_or(("", ""));
        (file, line.parse().unwrap_or(0))
    }

    pub fn is_anonymous(self) -> bool {
        self.fields["!anonymous"] == true
    }

    /// Its classes, the most general first.
    pub fn classes(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.fields["!superclasses"].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    pub fn is(self, class: &str) -> bool {
        self.classes().any(|own| own == class)
    }

    /// Whether a trait or an interface is one of MLIR's, and not a namesake in a project's own namespace.
    pub fn is_mlirs_own(self) -> bool {
        matches!(self.text("cppNamespace").trim_start_matches("::"), "mlir" | "mlir::OpTrait")
            || self.is("GenInternalTrait")
    }

    /// A string field, exactly; `None` if it is unset.
    pub fn raw(self, field: &str) -> Option<&'a str> {
        self.fields[field].as_str()
    }

    /// A string field, without the space around it.
    pub fn text(self, field: &str) -> &'a str {
        self.raw(field).unwrap_or_default().trim()
    }

    pub fn texts(self, field: &str) -> Vec<&'a str> {
        self.fields[field].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
    }

    pub fn int(self, field: &str) -> Option<i64> {
        self.fields[field].as_i64()
    }

    pub fn flag(self, field: &str) -> bool {
        self.int(field).is_some_and(|value| value != 0)
    }

    fn resolve(self, value: &Value) -> Option<Record<'a>> {
        self.records.get(value["def"].as_str()?)
    }

    pub fn def(self, field: &str) -> Option<Record<'a>> {
        self.resolve(&self.fields[field])
    }

    pub fn defs(self, field: &str) -> Vec<Record<'a>> {
        self.fields[field]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|value| self.resolve(value))
            .collect()
    }

    pub fn dag(self, field: &str) -> Vec<Argument<'a>> {
        let arguments = self.fields[field]["args"].as_array().into_iter().flatten();
        let text = |value: &'a Value| value.as_str().unwrap_or_default();
        arguments
            .map(|pair| Argument {
                name: text(&pair[1]),
                def: self.resolve(&pair[0]),
                text: text(&pair[0]),
            })
            .collect()
    }

    /// A field that is a dag, with all that is nested in it.
    pub fn node(self, field: &str) -> Node<'a> {
        Node::new(self.records, &self.fields[field], &Value::Null)
    }

    pub fn nodes(self, field: &str) -> Vec<Node<'a>> {
        let values = self.fields[field].as_array().into_iter().flatten();
        values.map(|value| Node::new(self.records, value, &Value::Null)).collect()
    }

    /// The constraint under any wrappers such as `OptionalAttr`, `Variadic` or `DefaultValuedProp`.
    pub fn base(self) -> Record<'a> {
        let wraps_type = self.is("Variadic") || self.is("Optional");
        let inner = self
            .def("baseAttr")
            .or(self.def("baseProperty"))
            .or(self.def("baseType").filter(|_| wraps_type));
        inner.map_or(self, Record::base)
    }

    /// The enum that an attribute constraint holds.
    pub fn cases(self) -> Option<Record<'a>> {
        let base = self.base();
        if base.is("EnumAttr") {
            base.def("enum")
        } else {
            Some(base).filter(|base| base.is("EnumAttrInfo"))
        }
    }

    /// The prefix of the dialect that an op, a type or an attribute belongs to.
    pub fn dialect_name(self) -> &'a str {
        self.def("opDialect").or(self.def("dialect")).map_or("", |dialect| dialect.text("name"))
    }
}
