//! Reads the files of a project, and tells which dialects they are about.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ods_format::diagnostic::quoted_list;
use ods_tokens::is_keyword;

use super::patterns;
use crate::source::{self, Source};
use crate::tablegen::{Options, Record, Records, cpp};

/// The records of all `files`, and of those beside them that hold types and attributes which they need.
pub fn load(files: &[PathBuf], options: &Options) -> Result<Records> {
    let mut each = files.iter().map(|file| load_one(file, options));
    let mut records = each.next().context("name a .td file to import")??;
    for other in each {
        records.merge(other?);
    }
    Ok(records)
}

fn load_one(file: &Path, options: &Options) -> Result<Records> {
    if source::is_rust(file) {
        bail!("{} is Rust already; name a .td file", file.display());
    }
    let mut records = Records::load(file, options)?;
    let extra = companions(&records);
    if extra.is_empty() {
        return Ok(records);
    }
    match Records::load_with(file, &extra, options) {
        Ok(fuller) => return Ok(fuller),
        Err(_) if extra.len() == 1 => {}
        // They are guesses, and one that does not fit must not cost the others.
        Err(_) => (extra.chunks(1))
            .filter_map(|one| Records::load_with(file, one, options).ok())
            .for_each(|fuller| records.merge(fuller)),
    }
    Ok(records)
}

/// The files with types and attributes that the ops' file does not include: C++ needs only their names, if that.
fn companions(records: &Records) -> Vec<PathBuf> {
    let class = |record: Record| cpp::normal(record.text("cppType"));
    let declared: HashSet<_> = records.of_class("TypeDef").into_iter().map(class).collect();
    let mut missing: Vec<_> = records.of_class("Type").into_iter().map(class).collect();
    missing.retain(|class| !declared.contains(class));
    let own = defined_in_roots(records);
    let mut files = Vec::new();
    for dialect in records.of_class("Dialect") {
        let namespace = format!("{}::", cpp::normal(dialect.text("cppNamespace")));
        let lacks_type = missing.iter().any(|class| class.starts_with(&namespace));
        let is_own = own.iter().any(|own| own.name == dialect.name);
        let is_companion = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let mentions_it = |file: Source| {
                file.text.contains(dialect.name) || file.text.contains(dialect.place().0)
            };
            (lacks_type && name.ends_with("Types.td"))
                || (is_own
                    && ["Type", "Attr", "Enum"].iter().any(|word| name.contains(word))
                    && Source::read(path).is_ok_and(mentions_it))
        };
        if lacks_type || is_own {
            files.extend(records.unread_neighbours(dialect).into_iter().filter(is_companion));
        }
    }
    files.sort();
    files.dedup();
    files
}

/// The dialects that the named files themselves define, or add to.
fn defined_in_roots(records: &Records) -> Vec<Record<'_>> {
    let mut members =
        ["Op", "AttrOrTypeDef", "Dialect"].map(|class| records.of_class(class)).concat();
    members.retain(|&member| records.is_in_root(member));
    let mut dialects = records.of_class("Dialect");
    dialects.retain(|dialect| {
        members.iter().any(|member| {
            member.name == dialect.name || member.dialect_name() == dialect.text("name")
        })
    });
    dialects
}

/// The dialects named in `wanted`, or else those that the files are about. `is_provided` tells whether another crate
/// has one.
pub fn dialects<'a>(
    records: &'a Records,
    wanted: &[String],
    is_provided: impl Fn(&str) -> bool,
) -> Result<Vec<Record<'a>>> {
    let all = records.of_class("Dialect");
    let names: Vec<_> = all.iter().map(|dialect| dialect.text("name")).collect();
    let find = |name: &String| {
        let position = names.iter().position(|known| known == name);
        position.map(|position| all[position]).with_context(|| {
            format!("there is no dialect `{name}`, only {}", quoted_list(&names, "and"))
        })
    };
    let mut chosen = match wanted {
        [] => defined_in_roots(records),
        _ => wanted.iter().map(find).collect::<Result<_>>()?,
    };
    let defines =
        |class| records.of_class(class).into_iter().any(|record| records.is_in_root(record));
    if chosen.is_empty() && records.has_files() && !defines("Pattern") && !defines("PassBase") {
        // A file that only includes others stands for all of them.
        let ops = records.of_class("Op");
        let has_ops = |name| {
            name != "builtin"
                && !is_provided(name)
                && ops.iter().any(|op| op.dialect_name() == name)
        };
        chosen.extend(all.iter().filter(|dialect| has_ops(dialect.text("name"))));
    }
    if chosen.is_empty() && (defines("Pattern") || records.of_class("PassBase").is_empty()) {
        chosen.push(weightiest(records).context("the files define no dialect and no pass")?);
    }
    chosen.sort_by_key(|dialect| dialect.text("name"));
    chosen.dedup_by_key(|dialect| dialect.text("name"));
    let mut names = chosen.iter().map(|dialect| dialect.text("name"));
    if let Some(name) = names.find(|name| !is_keyword(name) || name.contains('.')) {
        bail!("`{name}` cannot be the name of a dialect");
    }
    Ok(chosen)
}

/// The dialect in which most patterns are rooted, or else the one with most ops.
fn weightiest(records: &Records) -> Option<Record<'_>> {
    let members = ["Op", "AttrOrTypeDef"].map(|class| records.of_class(class));
    let rules = records.of_class("Pattern");
    records.of_class("Dialect").into_iter().max_by_key(|dialect| {
        let name = dialect.text("name");
        let is_rooted = |pattern: &&Record| {
            patterns::root(**pattern).is_some_and(|op| op.dialect_name() == name)
        };
        let rooted = || rules.iter().filter(is_rooted);
        (
            rooted().filter(|pattern| records.is_in_root(**pattern)).count(),
            rooted().count(),
            name != "builtin",
            members
                .each_ref()
                .map(|list| list.iter().filter(|member| member.dialect_name() == name).count()),
        )
    })
}
