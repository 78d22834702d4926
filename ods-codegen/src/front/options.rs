//! The options of an op, which `#[op(...)]` and the bodies in `define_ops!` share.

use heck::{ToKebabCase, ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use ods_format::diagnostic::{Code, did_you_mean};
use proc_macro2::TokenStream;
use syn::{Expr, Ident, LitStr, Path};

use super::flow::{WrittenArrow, read_arrows};
use super::tokens::{Setting, split};
use crate::Mistake;
use crate::model::Hooks;

/// A value of `rename_all`.
#[derive(Clone, Copy)]
pub(super) struct Case(fn(&str) -> String);

impl Case {
    const ALL: [(&str, Case); 7] = [
        ("camelCase", Case(str::to_lower_camel_case)),
        ("snake_case", Case(str::to_snake_case)),
        ("PascalCase", Case(str::to_upper_camel_case)),
        ("kebab-case", Case(str::to_kebab_case)),
        ("SCREAMING_SNAKE_CASE", Case(str::to_shouty_snake_case)),
        ("lowercase", Case(str::to_lowercase)),
        ("UPPERCASE", Case(str::to_uppercase)),
    ];

    /// The case that a string names.
    ///
    /// # Errors
    /// If it names none.
    pub fn named(name: &LitStr) -> Result<Case, Mistake> {
        let text = name.value();
        Case::ALL.iter().find(|(known, _)| *known == text).map(|&(_, case)| case).ok_or_else(|| {
            Mistake::new(
                Code::UnknownOption,
                format!("`{text}` is not a case that `rename_all` knows"),
            )
            .on(name.span())
            .help(did_you_mean(&text, &Case::ALL.map(|(known, _)| known)))
        })
    }

    /// Respells a Rust name.
    pub fn apply(self, name: &str) -> String {
        self.0(name)
    }
}

#[derive(Default)]
pub(super) struct Options {
    pub name: Option<LitStr>,
    pub format: Option<LitStr>,
    pub rename_all: Option<Case>,
    pub handle: Option<Ident>,
    pub krate: Option<Path>,
    pub default_dialect: Option<LitStr>,
    pub hooks: Hooks,
    pub traits: Vec<TokenStream>,
    pub interfaces: Vec<Path>,
    pub effects: Vec<Expr>,
    pub patterns: Vec<Expr>,
    pub rules: Vec<Path>,
    pub stubs: Vec<Path>,
    pub allow: Vec<Ident>,
    pub flow: Vec<WrittenArrow>,
}

const HOOKS: [&str; 12] = [
    "verify",
    "verify_regions",
    "infer",
    "fold",
    "parse",
    "print",
    "can_print",
    "result_names",
    "argument_names",
    "block_names",
    "goes_to",
    "counters",
];
const OTHERS: [&str; 14] = [
    "name",
    "format",
    "traits",
    "interfaces",
    "effects",
    "patterns",
    "rules",
    "flow",
    "rename_all",
    "handle",
    "crate",
    "default_dialect",
    "allow",
    "stubs",
];

/// The hooks, in the order of [`HOOKS`].
fn each_hook(hooks: &mut Hooks) -> [&mut Option<Expr>; 12] {
    let Hooks {
        verify,
        verify_regions,
        infer,
        fold,
        parse,
        print,
        can_print,
        result_names,
        argument_names,
        block_names,
        goes_to,
        counters,
    } = hooks;
    [
        verify,
        verify_regions,
        infer,
        fold,
        parse,
        print,
        can_print,
        result_names,
        argument_names,
        block_names,
        goes_to,
        counters,
    ]
}

impl Options {
    /// Takes one option. `also` lists the other keys that the caller accepts, for suggestions.
    pub fn set(&mut self, setting: &Setting, also: &[&str]) -> Result<(), Mistake> {
        match setting.name().as_str() {
            "name" => setting.once(&mut self.name, setting.value("\"dialect.op\"")?)?,
            "format" => setting.once(&mut self.format, setting.value("\"$input attr-dict\"")?)?,
            "rename_all" => setting
                .once(&mut self.rename_all, Case::named(&setting.value("\"camelCase\"")?)?)?,
            "handle" => setting.once(&mut self.handle, setting.value("Name")?)?,
            "crate" => setting.once(&mut self.krate, setting.value("::ods_runtime")?)?,
            "default_dialect" => {
                setting.once(&mut self.default_dialect, setting.value("\"func\"")?)?
            }
            "traits" => self.traits.extend(split(setting.tokens()?, ',')),
            "interfaces" => self.interfaces.extend(setting.list()?),
            "effects" => self.effects.extend(setting.list()?),
            "patterns" => self.patterns.extend(setting.list()?),
            "rules" => self.rules.extend(setting.list()?),
            "stubs" => self.stubs.extend(setting.list()?),
            "flow" => self.flow.extend(read_arrows(setting)?),
            "allow" => self.allow.extend(setting.waivers()?),
            key => {
                match HOOKS.iter().zip(each_hook(&mut self.hooks)).find(|(name, _)| **name == key) {
                    Some((_, hook)) => setting.once(hook, setting.value("path::to::function")?)?,
                    None => return Err(setting.unknown("an op", &[also, &OTHERS, &HOOKS].concat())),
                }
            }
        }
        Ok(())
    }

    /// Lays the options of an op or a class over those of the class that it extends.
    pub fn extend(&mut self, mut over: Options) {
        // A syntax of either kind replaces the inherited one.
        if over.format.is_some() {
            (self.hooks.parse, self.hooks.print) = (None, None);
        }
        if over.hooks.parse.is_some() || over.hooks.print.is_some() {
            self.format = None;
        }
        for (hook, over) in each_hook(&mut self.hooks).into_iter().zip(each_hook(&mut over.hooks)) {
            *hook = over.take().or(hook.take());
        }
        self.name = over.name.or(self.name.take());
        self.format = over.format.or(self.format.take());
        self.rename_all = over.rename_all.or(self.rename_all);
        self.handle = over.handle.or(self.handle.take());
        self.krate = over.krate.or(self.krate.take());
        self.default_dialect = over.default_dialect.or(self.default_dialect.take());
        self.traits.extend(over.traits);
        self.interfaces.extend(over.interfaces);
        self.effects.extend(over.effects);
        self.patterns.extend(over.patterns);
        self.rules.extend(over.rules);
        self.stubs.extend(over.stubs);
        self.allow.extend(over.allow);
        self.flow.extend(over.flow);
    }
}
