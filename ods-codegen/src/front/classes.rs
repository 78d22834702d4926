//! Expands the classes of a `define_ops!` into the ops that extend them.

use ods_format::diagnostic::{Code, closest};
use proc_macro2::{Group, TokenStream, TokenTree};
use syn::{Attribute, Ident};

use super::draft::{Draft, Role};
use super::entries::read_entries;
use super::options::Options;
use super::tokens::{Setting, settings, split};
use crate::Mistake;

/// What follows the name of an op or a class, still as tokens.
pub(super) struct Body {
    /// The classes and traits after the `:`.
    pub bounds: Vec<TokenStream>,
    pub settings: TokenStream,
}

pub(super) struct Class {
    pub attrs: Vec<Attribute>,
    pub ident: Ident,
    pub parameters: Vec<Ident>,
    pub body: Body,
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

/// How far the classes of one op have been expanded.
#[derive(Default)]
pub(super) struct Expansion {
    /// The classes being expanded.
    open: Vec<Ident>,
    /// Every class that was reached, once each.
    reached: Vec<Ident>,
    tokens: usize,
}

impl Classes {
    pub fn new<'a>(
        all: Vec<Class>,
        ops: impl Iterator<Item = &'a Body>,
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
        let names = |body: &Body| {
            body.bounds.iter().filter_map(as_class).map(|(name, _)| name).collect::<Vec<_>>()
        };
        let used: Vec<_> =
            ops.flat_map(names).chain(all.iter().flat_map(|class| names(&class.body))).collect();
        let unused = all
            .iter()
            .filter(|class| !used.contains(&class.ident))
            .map(|class| class.ident.to_string())
            .collect();
        Classes { all, unused }
    }

    /// Adds a body to `draft`, after the classes that it extends.
    pub fn apply(&self, body: &Body, draft: &mut Draft, expansion: &mut Expansion) {
        for bound in &body.bounds {
            if expansion.tokens > MAX_TOKENS {
                return;
            }
            match self.instantiate(bound, expansion) {
                Ok(Some((name, inherited))) => {
                    expansion.open.push(name);
                    self.apply(&inherited, draft, expansion);
                    let name = expansion.open.pop();
                    expansion.reached.extend(name.filter(|name| !expansion.reached.contains(name)));
                }
                Ok(None) => draft.options.traits.push(bound.clone()),
                Err(error) => {
                    draft.errors.push(error);
                    draft.incomplete = true;
                }
            }
        }
        let (mut options, before) = (Options::default(), draft.errors.len());
        for setting in settings(body.settings.clone(), ';', &mut draft.errors) {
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
        draft.incomplete |= draft.errors[before..]
            .iter()
            .any(|error| error.diagnostic.code != Code::RepeatedOption);
        draft.options.extend(options);
    }

    /// The Rust attributes of the classes that an op reached, those of a base first.
    pub fn attributes(&self, expansion: &Expansion) -> impl Iterator<Item = &Attribute> {
        let class = |name: &Ident| self.all.iter().find(|class| class.ident == *name);
        expansion.reached.iter().filter_map(class).flat_map(|class| &class.attrs)
    }

    /// The body of the class that a bound names, with its arguments in place; `None` if it names a trait.
    fn instantiate(
        &self,
        bound: &TokenStream,
        expansion: &mut Expansion,
    ) -> Result<Option<(Ident, Body)>, Mistake> {
        let Some((name, arguments)) = as_class(bound) else { return Ok(None) };
        let error = |message: String, help: String| {
            Err(Mistake::new(Code::BadClass, message).on(name.span()).help(help))
        };
        let Some(class) = self.all.iter().find(|class| class.ident == name) else {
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
        if arguments.len() != class.parameters.len() {
            let parameters: Vec<_> = class.parameters.iter().map(Ident::to_string).collect();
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
        let fill = |tokens: &TokenStream| substitute(tokens.clone(), &class.parameters, &arguments);
        let bounds = class.body.bounds.iter().map(fill).collect();
        let body = Body { bounds, settings: fill(&class.body.settings) };
        expansion.tokens += body.bounds.iter().chain([&body.settings]).map(size).sum::<usize>() + 1;
        if expansion.tokens > MAX_TOKENS || expansion.open.len() == MAX_DEPTH {
            expansion.tokens = MAX_TOKENS + 1;
            return error(
                format!(
                    "classes may nest {MAX_DEPTH} deep, and give an op {MAX_TOKENS} tokens; `{name}` is past that"
                ),
                "use fewer classes, or name a long argument with a type alias".to_owned(),
            );
        }
        Ok(Some((name, body)))
    }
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
