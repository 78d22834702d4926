//! Translates enums and bit enums.

use heck::ToSnakeCase;
use ods_codegen::code;

use super::modules::Job;
use super::names::{self, Scope};
use super::report::Gap;
use super::writer::{self, Item};
use super::{Importer, paths, prose};
use crate::tablegen::Record;

pub struct ImportedEnum {
    pub name: String,
    pub is_flags: bool,
    pub cases: Vec<Case>,
}

pub struct Case {
    /// The name in C++.
    pub symbol: String,
    pub name: String,
    pub value: i64,
    spelling: String,
}

impl<'a> Importer<'a> {
    /// The Rust name of an enum, which is imported when it is first asked for.
    pub(super) fn enumeration(&mut self, info: Record<'a>) -> String {
        // Several records may describe one C++ enum.
        let key = super::cpp::normal(info.text("cppType"));
        if let Some(known) = self.enums.get(&key) {
            return known.name.clone();
        }
        let is_flags = info.is("BitEnumBase");
        if let Some((name, cases)) = self.provided_enum(info) {
            self.enums.insert(key, ImportedEnum { name: name.clone(), is_flags, cases });
            return name;
        }
        let class = names::camel(info.text("className"), "Enum");
        let prefixed =
            names::camel(super::cpp::last_name(info.text("cppNamespace")), "The") + &class;
        let name = self
            .modules
            .claim_path(&self.home(info), &[class.clone(), format!("{class}Kind"), prefixed]);
        let bare = paths::bare(&name);
        let width = info.int("bitwidth").filter(|width| (1..=64).contains(width)).unwrap_or(32);
        let mut item = Item::default();
        item.docs(&prose::documentation_or(info.text("summary"), info.text("description"), bare));
        let cases = self.cases(info, bare, is_flags, &mut item);
        let bits = |case: &Case| case.value.cast_unsigned() & (u64::MAX >> (64 - width));
        let mut options: Vec<_> =
            (width != 32).then(|| format!("width = {width}")).into_iter().collect();
        item.code("#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]");
        if is_flags {
            let separator = info
                .raw("separator")
                .filter(|separator| *separator != "|" && matches!(separator.trim(), "," | "|"));
            if info.raw("separator").is_some_and(|separator| separator.trim().is_empty()) {
                self.leave(
                    &mut item,
                    Gap::Syntax,
                    bare,
                    "its flags have `|` between them, in place of a space",
                );
            }
            options.extend(separator.map(|separator| format!("separator = {separator:?}")));
            options.extend(
                info.flag("printBitEnumPrimaryGroups").then(|| "primary_groups".to_owned()),
            );
            let flag = |case: &Case| {
                let is_plain = case.spelling == case.name.to_lowercase()
                    && syn::parse_str::<syn::Ident>(&case.spelling).is_ok();
                let name = if is_plain {
                    case.spelling.clone()
                } else {
                    format!("{}({:?})", case.name, case.spelling)
                };
                format!("{name} = {:#x}", bits(case))
            };
            options.extend(writer::list("flags", &cases.iter().map(flag).collect::<Vec<_>>()));
            item.attribute("cases", &options)
                .code(format!("pub struct {name}(pub u{});", if width > 32 { 64 } else { 32 }));
        } else {
            item.attribute("cases", &options);
            if cases.iter().any(|case| i32::try_from(case.value).is_err()) {
                item.code("#[repr(i64)]");
            }
            item.code(format!("pub enum {name} {{"));
            for case in &cases {
                item.docs(&code(&prose::one_line(&case.spelling)));
                if case.spelling != case.name.to_snake_case() {
                    item.marker("case", &[format!("{:?}", case.spelling)]);
                }
                item.code(format!("{} = {},", case.name, case.value));
            }
            item.code("}");
        }
        self.declare(&name, Job::Enums, item);
        self.enums.insert(key, ImportedEnum { name: name.clone(), is_flags, cases });
        name
    }

    /// The path and the cases of the enum of another crate that has the same dialect and the same spellings.
    fn provided_enum(&mut self, info: Record) -> Option<(String, Vec<Case>)> {
        let prefix = format!("{}/", self.dialect_of_namespace(info)?);
        let spellings = Vec::from_iter(info.defs("enumerants").iter().map(|case| case.text("str")));
        let is_alike = |entry: &&super::provided::Entry| {
            entry.members.len() == spellings.len()
                && entry.members.iter().all(|case| spellings.contains(&&*case[0]))
        };
        let alike = self.provided.starting(&prefix).filter(is_alike);
        let entry = alike.min_by_key(|entry| !entry.path.ends_with(info.text("className")))?;
        let mut cases = self.cases(info, info.name, info.is("BitEnumBase"), &mut Item::default());
        for case in &mut cases {
            case.name.clone_from(&entry.members.iter().find(|own| own[0] == case.spelling)?[1]);
        }
        Some((entry.path.clone(), cases))
    }

    fn cases(&mut self, info: Record, owner: &str, is_flags: bool, item: &mut Item) -> Vec<Case> {
        let (mut scope, mut cases) = (Scope::default(), Vec::<Case>::new());
        for (position, record) in (0..).zip(info.defs("enumerants")) {
            let (symbol, spelling) = (record.text("symbol"), record.raw("str").unwrap_or_default());
            // A negative value means the next one up, except for the top bit of a set of flags.
            let value = record
                .int("value")
                .filter(|&value| value >= 0 || is_flags)
                .or(cases.last().map(|last| last.value.wrapping_add(1)))
                .unwrap_or(position);
            let clash = cases.iter().find(|earlier| {
                earlier.spelling == spelling || (earlier.value == value && !is_flags)
            });
            if clash.is_some()
                || (is_flags && (spelling.is_empty() || spelling.contains([',', '|'])))
            {
                let text = format!(
                    "the case {} has no value or spelling of its own, and is left out",
                    code(symbol)
                );
                self.leave(item, Gap::Syntax, owner, &text);
                continue;
            }
            let wish = if is_flags { names::shouty(symbol) } else { names::camel(symbol, "Case") };
            cases.push(Case {
                symbol: symbol.to_owned(),
                name: scope.claim(&[wish]),
                value,
                spelling: spelling.to_owned(),
            });
        }
        if cases.is_empty() {
            self.leave(item, Gap::Syntax, owner, "it has no cases, so `none` stands in");
            let name = if is_flags { "NONE" } else { "None" }.to_owned();
            cases.push(Case { symbol: String::new(), name, value: 0, spelling: "none".to_owned() });
        }
        cases
    }
}
