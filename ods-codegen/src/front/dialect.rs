//! Reads `#[derive(Dialect)]`.

use ods_format::diagnostic::{Code, did_you_mean};
use ods_tokens::is_keyword;
use quote::ToTokens;
use syn::{DeriveInput, Ident, LitStr, Path};

use super::tokens::{Setting, attribute_settings, docs};
use crate::Mistake;
use crate::model::{Dialect, Read, default_crate};

const KEYS: [&str; 12] = [
    "name",
    "ops",
    "types",
    "attrs",
    "depends",
    "interfaces",
    "setup",
    "allow_unknown_ops",
    "allow_unknown_types",
    "carry_unknown",
    "deny",
    "crate",
];

/// Reads the struct under a `#[derive(Dialect)]`, and lists its mistakes.
pub fn derive_dialect(input: &DeriveInput) -> Read<Dialect> {
    let dialect = Dialect {
        ident: input.ident.clone(),
        docs: docs(&input.attrs),
        name: String::new(),
        krate: default_crate(),
        ops: Vec::new(),
        types: Vec::new(),
        attrs: Vec::new(),
        depends: Vec::new(),
        interfaces: Vec::new(),
        setup: None,
        allow_unknown_ops: false,
        allow_unknown_types: false,
        carry_unknown: false,
        deny_round_trip: false,
    };
    let (mut reader, mut errors) = (Reader { dialect, name: None, krate: None }, Vec::new());
    for setting in attribute_settings(&input.attrs, "dialect", &mut errors) {
        let Err(error) = reader.set(&setting) else { continue };
        // What a misspelt list names is listed all the same, or each would draw a warning.
        if error.diagnostic.code == Code::UnknownOption
            && let Some(meant) = setting.as_meant(&["ops", "types", "attrs"])
        {
            _ = reader.set(&meant);
        }
        errors.push(error);
    }
    let Reader { mut dialect, name, krate } = reader;
    dialect.krate = krate.unwrap_or(dialect.krate);
    dialect.name = name.as_ref().map(LitStr::value).unwrap_or_default();
    if name.is_some() || errors.is_empty() {
        errors.extend(name_is_valid(&dialect, name.as_ref()));
    }
    if !input.generics.params.is_empty() {
        let error = Mistake::new(Code::Declaration, "a dialect cannot have generic parameters");
        errors.push(error.on(input.ident.span()).help(format!("write `struct {};`", input.ident)));
    }
    for list in [
        &mut dialect.ops,
        &mut dialect.types,
        &mut dialect.attrs,
        &mut dialect.depends,
        &mut dialect.interfaces,
    ] {
        drop_repeats(list, &mut errors);
    }
    Read { item: dialect, errors, is_incomplete: false }
}

struct Reader {
    dialect: Dialect,
    name: Option<LitStr>,
    krate: Option<Path>,
}

impl Reader {
    fn set(&mut self, setting: &Setting) -> Result<(), Mistake> {
        let dialect = &mut self.dialect;
        match setting.name().as_str() {
            "name" => setting.once(&mut self.name, setting.value("\"name\"")?)?,
            "crate" => setting.once(&mut self.krate, setting.value("::ods_runtime")?)?,
            "setup" => setting.once(&mut dialect.setup, setting.value("path::to::function")?)?,
            "ops" => extend(&mut dialect.ops, setting)?,
            "types" => extend(&mut dialect.types, setting)?,
            "attrs" => extend(&mut dialect.attrs, setting)?,
            "depends" => extend(&mut dialect.depends, setting)?,
            "interfaces" => extend(&mut dialect.interfaces, setting)?,
            "allow_unknown_ops" => dialect.allow_unknown_ops = setting.flag().map(|()| true)?,
            "allow_unknown_types" => dialect.allow_unknown_types = setting.flag().map(|()| true)?,
            "carry_unknown" => dialect.carry_unknown = setting.flag().map(|()| true)?,
            "deny" => {
                for lint in setting.list::<Ident>()? {
                    if lint != "round_trip" {
                        let error = Mistake::new(
                            Code::UnknownOption,
                            format!("a dialect cannot deny `{lint}`"),
                        );
                        return Err(error
                            .on(lint.span())
                            .help(did_you_mean(&lint.to_string(), &["round_trip"])));
                    }
                    dialect.deny_round_trip = true;
                }
            }
            _ => return Err(setting.unknown("a dialect", &KEYS)),
        }
        Ok(())
    }
}

/// Adds as much of a list as can be made out.
fn extend(paths: &mut Vec<Path>, list: &Setting) -> Result<(), Mistake> {
    let (items, mistake) = list.items("(A, B)", |input, _| input.parse::<Path>());
    paths.extend(items);
    mistake.map_or(Ok(()), Err)
}

fn name_is_valid(dialect: &Dialect, written: Option<&LitStr>) -> Option<Mistake> {
    let Dialect { ident, name, .. } = dialect;
    match written {
        None => Some(
            Mistake::new(Code::BadName, format!("dialect `{ident}` has no name"))
                .on(ident.span())
                .help(format!("add `#[dialect(name = \"{}\")]`", ident.to_string().to_lowercase())),
        ),
        Some(written) if !is_keyword(name) || name.contains('.') => Some(
            Mistake::new(Code::BadName, format!("`{name}` cannot be the name of a dialect"))
                .on(written.span())
                .help("start with a letter or `_`, and go on with letters, digits, `_` and `$`"),
        ),
        Some(_) => None,
    }
}

fn drop_repeats(list: &mut Vec<Path>, errors: &mut Vec<Mistake>) {
    let mut seen = std::collections::HashSet::new();
    list.retain(|path| {
        let first = seen.insert(path.to_token_stream().to_string());
        if let Some(last) = path.segments.last().filter(|_| !first) {
            let error =
                Mistake::new(Code::DuplicateName, format!("`{}` is listed twice", last.ident));
            errors.push(error.on(last.ident.span()).help("remove one of them"));
        }
        first
    });
}
