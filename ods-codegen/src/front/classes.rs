//! Expands the classes of a `define_ops!` into the ops that extend them.

use ods_format::diagnostic::{Code, closest};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{Attribute, Ident, Visibility};

use super::draft::{Draft, Role};
use super::entries::read_entries;
use super::options::Options;
use super::tokens::{Setting, settings, split};
use crate::Mistake;

/// One piece of what follows the name of an op or a class, still as tokens.
#[derive(Clone)]
pub(super) enum Part {
    /// A class or a trait after the `:`.
    Bound(TokenStream),
    /// A bound that is known to be no class.
    Trait(TokenStream),
    /// What is between the braces.
    Lines(TokenStream),
    /// A class that could not be expanded, and why, unless that has been said.
    Lost(Option<Mistake>),
}

pub(super) struct Class {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub ident: Ident,
    /// `None` if the class could not be found, and so takes any arguments.
    pub parameters: Option<Vec<Ident>>,
    pub parts: Vec<Part>,
}

impl Class {
    /// Whether other macros can name it.
    pub fn is_shared(&self) -> bool {
        !matches!(self.vis, Visibility::Inherited)
    }
}

pub(super) struct Classes {
    all: Vec<Class>,
    /// A name that is close to one of these is taken for a slip; any other may be a trait.
    unused: Vec<String>,
}

/// How deeply classes may extend classes.
const MAX_DEPTH: usize = 64;
/// How many tokens one op may inherit. A few classes that each name the next twice would never finish.
const MAX_TOKENS: usize = 50_000;
/// What the parameters of a flattened class start with, so that they capture no name in its bases.
const PARAMETER_PREFIX: &str = "__ods_";

/// How far the classes of one op have been expanded.
#[derive(Default)]
pub(super) struct Expansion {
    /// The classes being expanded.
    open: Vec<Ident>,
    /// Every class that was reached, once each.
    reached: Vec<Ident>,
    tokens: usize,
    /// The outcome so far. Each bound in it is a trait, unless a parameter of a class being flattened stands for it.
    parts: Vec<Part>,
}

impl Classes {
    pub fn new<'a>(
        all: Vec<Class>,
        ops: impl Iterator<Item = &'a [Part]>,
        errors: &mut Vec<Mistake>,
    ) -> Self {
        for (index, class) in all.iter().enumerate() {
            if all[..index].iter().any(|earlier| earlier.ident == class.ident) {
                let error = Mistake::new(
                    Code::DuplicateName,
                    format!("there are two classes named `{}`", class.ident),
                );
                let help = match class.attrs.iter().any(|attr| attr.path().is_ident("cfg")) {
                    true => {
                        "rename one of them: a `cfg` on a class goes to its ops, and cannot choose between classes"
                    }
                    false => "rename one of them",
                };
                errors.push(error.on(class.ident.span()).help(help));
            }
        }
        let all_parts =
            ops.flatten().cloned().chain(all.iter().flat_map(|class| class.parts.clone()));
        let used: Vec<_> = all_parts
            .filter_map(|part| if let Part::Bound(bound) = part { as_class(&bound) } else { None })
            .map(|(name, _)| name)
            .collect();
        let unused = all
            .iter()
            .filter(|class| !class.is_shared() && !used.contains(&class.ident))
            .map(|class| class.ident.to_string())
            .collect();
        Classes { all, unused }
    }

    /// Adds the parts of an op to `draft`, after those of the classes that it extends.
    pub fn apply(&self, parts: Vec<Part>, draft: &mut Draft, expansion: &mut Expansion) {
        self.expand(parts, expansion);
        for part in std::mem::take(&mut expansion.parts) {
            match part {
                Part::Bound(bound) | Part::Trait(bound) => draft.options.traits.push(bound),
                Part::Lines(lines) => read_lines(lines, draft),
                Part::Lost(error) => {
                    draft.errors.extend(error);
                    draft.incomplete = true;
                }
            }
        }
    }

    /// The classes that other macros can name, each with its bases written out so that it stands alone.
    pub fn shared(&self) -> impl Iterator<Item = Class> {
        let is_first = |class: &Class| {
            self.named(&class.ident).is_some_and(|first| std::ptr::eq(first, class))
        };
        self.all
            .iter()
            .filter(move |class| class.is_shared() && is_first(class))
            .map(|class| self.flatten(class))
    }

    fn flatten(&self, class: &Class) -> Class {
        let Class { vis, ident, .. } = class;
        let parameters = class.parameters.iter().flatten();
        let parameters: Vec<_> =
            parameters.map(|name| format_ident!("{PARAMETER_PREFIX}{}", name)).collect();
        let mut expansion = Expansion::default();
        self.expand(vec![Part::Bound(quote!(#ident<#(#parameters),*>))], &mut expansion);
        // A class of the macro that uses this one must not take the place of a trait.
        let is_open = |bound: &TokenStream| {
            as_class(bound).is_some_and(|(name, _)| parameters.contains(&name))
        };
        let settle = |part: &Part| match part {
            Part::Bound(bound) if !is_open(bound) => Part::Trait(bound.clone()),
            _ => part.clone(),
        };
        Class {
            attrs: self.attributes(&expansion).cloned().collect(),
            vis: vis.clone(),
            ident: ident.clone(),
            parts: expansion.parts.iter().map(settle).collect(),
            parameters: Some(parameters),
        }
    }

    fn expand(&self, parts: Vec<Part>, expansion: &mut Expansion) {
        for part in parts {
            let Part::Bound(bound) = &part else {
                expansion.parts.push(part);
                continue;
            };
            if expansion.tokens > MAX_TOKENS {
                return;
            }
            match self.instantiate(bound, expansion) {
                Ok(Some((name, inherited))) => {
                    expansion.open.push(name);
                    self.expand(inherited, expansion);
                    let name = expansion.open.pop();
                    expansion.reached.extend(name.filter(|name| !expansion.reached.contains(name)));
                }
                Ok(None) => expansion.parts.push(part),
                Err(error) => expansion.parts.push(Part::Lost(Some(error))),
            }
        }
    }

    fn named(&self, name: &Ident) -> Option<&Class> {
        self.all.iter().find(|class| class.ident == *name)
    }

    /// The Rust attributes of the classes that an op reached, those of a base first.
    pub fn attributes(&self, expansion: &Expansion) -> impl Iterator<Item = &Attribute> {
        expansion.reached.iter().filter_map(|name| self.named(name)).flat_map(|class| &class.attrs)
    }

    /// The parts of the class that a bound names, with its arguments in place; `None` if it names a trait.
    fn instantiate(
        &self,
        bound: &TokenStream,
        expansion: &mut Expansion,
    ) -> Result<Option<(Ident, Vec<Part>)>, Mistake> {
        let Some((name, arguments)) = as_class(bound) else { return Ok(None) };
        let error = |message: String, help: String| {
            Err(Mistake::new(Code::BadClass, message).on(name.span()).help(help))
        };
        let Some(class) = self.named(&name) else {
            return match closest(&name.to_string(), self.unused.iter().map(String::as_str)) {
                Some(meant) => error(
                    format!("there is no class named `{name}`"),
                    format!("did you mean `{meant}`? If it is a trait, write `self::{name}`"),
                ),
                None => Ok(None),
            };
        };
        if expansion.open.contains(&name) {
            return error(
                format!("class `{name}` extends itself"),
                "remove it from this list".to_owned(),
            );
        }
        let Some(parameters) = &class.parameters else {
            return Ok(Some((name, class.parts.clone())));
        };
        if arguments.len() != parameters.len() {
            let as_written = |name: &Ident| name.to_string().replace(PARAMETER_PREFIX, "");
            let parameters: Vec<_> = parameters.iter().map(as_written).collect();
            let usage = if parameters.is_empty() {
                name.to_string()
            } else {
                format!("{name}<{}>", parameters.join(", "))
            };
            let message = format!(
                "class `{name}` is given the wrong number of arguments: it takes {}, not {}",
                parameters.len(),
                arguments.len()
            );
            return error(message, format!("write `{usage}`"));
        }
        let mut fill = |tokens: &TokenStream| {
            let filled = substitute(tokens.clone(), parameters, &arguments);
            expansion.tokens += size(&filled);
            filled
        };
        let parts = class.parts.iter().map(|part| match part {
            Part::Bound(bound) => Part::Bound(fill(bound)),
            Part::Trait(bound) => Part::Trait(fill(bound)),
            Part::Lines(lines) => Part::Lines(fill(lines)),
            Part::Lost(_) => part.clone(),
        });
        let parts = parts.collect();
        expansion.tokens += 1;
        if expansion.tokens > MAX_TOKENS || expansion.open.len() == MAX_DEPTH {
            expansion.tokens = MAX_TOKENS + 1;
            return error(
                format!(
                    "classes may nest {MAX_DEPTH} deep, and give an op {MAX_TOKENS} tokens; `{name}` is past that"
                ),
                "use fewer classes, or name a long argument with a type alias".to_owned(),
            );
        }
        Ok(Some((name, parts)))
    }
}

fn read_lines(lines: TokenStream, draft: &mut Draft) {
    let (mut options, before) = (Options::default(), draft.errors.len());
    for setting in settings(lines, ';', &mut draft.errors) {
        if let Some(role) = role_of(&setting) {
            read_entries(role, &setting, &mut draft.fields, &mut draft.errors);
        } else if let Err(error) = options.set(&setting, &Role::LISTS) {
            // A misspelt list still gives its fields, so that their uses compile.
            if error.diagnostic.code == Code::UnknownOption
                && let Some(meant) = setting.as_meant(&Role::LISTS)
                && let Some(role) = role_of(&meant)
            {
                read_entries(role, &meant, &mut draft.fields, &mut Vec::new());
            }
            draft.errors.push(error);
        }
    }
    draft.incomplete |=
        draft.errors[before..].iter().any(|error| error.diagnostic.code != Code::RepeatedOption);
    draft.options.extend(options);
}

/// The role of the fields that a line lists, if it lists any.
fn role_of(line: &Setting) -> Option<Role> {
    Role::LISTS.iter().position(|list| line.key == list).map(|index| Role::ALL[index])
}

fn size(tokens: &TokenStream) -> usize {
    let inside =
        |token| if let TokenTree::Group(group) = token { size(&group.stream()) } else { 0 };
    tokens.clone().into_iter().map(|token| 1 + inside(token)).sum()
}

/// Splits `Name` or `Name<A, B>`.
fn as_class(bound: &TokenStream) -> Option<(Ident, Vec<TokenStream>)> {
    let tokens: Vec<_> = bound.clone().into_iter().collect();
    match &tokens[..] {
        [TokenTree::Ident(name)] => Some((name.clone(), Vec::new())),
        [TokenTree::Ident(name), TokenTree::Punct(open), inner @ .., TokenTree::Punct(close)]
            if open.as_char() == '<' && close.as_char() == '>' =>
        {
            Some((name.clone(), split(inner.iter().cloned(), ',')))
        }
        _ => None,
    }
}

fn substitute(tokens: TokenStream, parameters: &[Ident], arguments: &[TokenStream]) -> TokenStream {
    let mut out = TokenStream::new();
    let mut previous = [' ', ' '];
    for token in tokens {
        // After `::` or `.` a name is a member of something else.
        let is_member = previous == [':', ':'] || (previous[1] == '.' && previous[0] != '.');
        previous =
            [previous[1], if let TokenTree::Punct(punct) = &token { punct.as_char() } else { ' ' }];
        match &token {
            TokenTree::Group(group) => {
                let mut filled = Group::new(
                    group.delimiter(),
                    substitute(group.stream(), parameters, arguments),
                );
                filled.set_span(group.span());
                out.extend([TokenTree::Group(filled)]);
            }
            TokenTree::Ident(name) if !is_member && parameters.contains(name) => {
                out.extend(
                    parameters
                        .iter()
                        .zip(arguments)
                        .find(|(parameter, _)| *parameter == name)
                        .map(|(_, argument)| argument.clone()),
                );
            }
            _ => out.extend([token]),
        }
    }
    out
}
