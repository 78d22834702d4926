//! Reads a Rust file and the files of its modules.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::{Ident, Item, ItemMod};

use super::scopes::{Scope, Scopes};
use super::{RustFile, classes, declarations, nesting};
use crate::source::Source;

/// `root` and then every file that it reaches through `mod`, each once, in the order of the text.
pub fn read(root: &Path) -> Result<Vec<RustFile>> {
    read_with(root, |_| {})
}

/// The same, without the items that only tests have.
pub fn read_without_tests(root: &Path) -> Result<Vec<RustFile>> {
    read_with(root, drop_tests)
}

fn drop_tests(items: &mut Vec<Item>) {
    let is_for_tests = |attrs: &[syn::Attribute]| {
        attrs.iter().any(|attr| matches!(&*ods_codegen::spelt(&attr.meta), "test" | "cfg(test)"))
    };
    items.retain_mut(|item| match item {
        Item::Mod(module) => {
            module.content.iter_mut().for_each(|(_, items)| drop_tests(items));
            !is_for_tests(&module.attrs)
        }
        Item::Fn(function) => !is_for_tests(&function.attrs),
        Item::Macro(call) => !is_for_tests(&call.attrs),
        Item::Struct(declared) => !is_for_tests(&declared.attrs),
        _ => true,
    });
}

fn read_with(root: &Path, select: fn(&mut Vec<Item>)) -> Result<Vec<RustFile>> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    let (mut pending, mut scopes) = (vec![(root.to_owned(), Scope::ROOT)], Scopes::new());
    while let Some((path, scope)) = pending.pop() {
        if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            continue;
        }
        let source = Source::read(&path)?;
        source.warn_of_lost_characters();
        let mut syntax = parse(&source)?;
        select(&mut syntax.items);
        let folder = path.parent().unwrap_or(Path::new(""));
        // Whether a file is a crate's root, whose modules are beside it, only cargo knows.
        let own =
            path.file_stem().filter(|stem| !["lib", "main", "mod"].iter().any(|root| stem == root));
        let homes: Vec<_> =
            own.map(|stem| folder.join(stem)).into_iter().chain([folder.to_owned()]).collect();
        let mut found = Vec::new();
        module_files(&source, &syntax.items, &[folder.to_owned()], &homes, &mut found)?;
        files.push(RustFile {
            declarations: declarations(&syntax, scope, &mut scopes),
            syntax,
            source,
        });
        let scope_of = |names: Vec<Ident>| {
            names.iter().rev().fold(scope, |outer, name| scopes.child(outer, name).unwrap_or(outer))
        };
        pending.extend(found.into_iter().rev().map(|(path, names)| (path, scope_of(names))));
    }
    classes::deliver(&mut files, &scopes);
    Ok(files)
}

/// Rust that is in no file, and has no modules.
pub fn from_text(path: &Path, text: String) -> Result<RustFile> {
    let source = Source::new(path, text);
    let syntax = parse(&source)?;
    Ok(RustFile {
        declarations: declarations(&syntax, Scope::ROOT, &mut Scopes::new()),
        syntax,
        source,
    })
}

fn place(source: &Source, span: Span) -> String {
    source.place(span.byte_range().start)
}

fn parse(source: &Source) -> Result<syn::File> {
    let invalid = |error: syn::Error| {
        anyhow!("{}: this is not valid Rust: {error}", place(source, error.span()))
    };
    let tokens: TokenStream =
        source.text.parse().map_err(|error| invalid(syn::Error::from(error)))?;
    if let Some(span) = nesting::too_deep(tokens.clone(), 0) {
        bail!(
            "{}: this is nested or chained more than {} deep",
            place(source, span),
            nesting::LIMIT
        );
    }
    if let Some(span) = forced_keyword(tokens.clone()) {
        return Err(invalid(syn::Error::new(span, "the prefix `k#` is reserved")));
    }
    syn::parse2(tokens).map_err(invalid)
}

/// The first `k#word`. Stable rustc refuses one before any macro sees it, but `proc-macro2` takes it for a name.
fn forced_keyword(tokens: TokenStream) -> Option<Span> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Group(group) => forced_keyword(group.stream()),
        TokenTree::Ident(word) if word.to_string().starts_with("k#") => Some(word.span()),
        _ => None,
    })
}

/// Finds the file of each `mod name;`, with its name and those of the modules around it, from the inside out.
/// A `#[path]` starts from `bases`, and a plain name from `homes`.
fn module_files(
    source: &Source,
    items: &[Item],
    bases: &[PathBuf],
    homes: &[PathBuf],
    found: &mut Vec<(PathBuf, Vec<Ident>)>,
) -> Result<()> {
    for item in items {
        let Item::Mod(module) = item else { continue };
        let (name, path) = (module.ident.unraw().to_string(), written_path(module));
        let places: Vec<PathBuf> = match &path {
            Some(path) => bases.iter().map(|base| base.join(path)).collect(),
            None => homes.iter().map(|home| home.join(&name)).collect(),
        };
        if let Some((_, items)) = &module.content {
            let before = found.len();
            module_files(source, items, &places, &places, found)?;
            found[before..].iter_mut().for_each(|(_, names)| names.push(module.ident.clone()));
            continue;
        }
        let candidates = match path {
            Some(_) => places,
            None => places
                .iter()
                .flat_map(|place| [place.with_extension("rs"), place.join("mod.rs")])
                .collect(),
        };
        if let Some(file) = candidates.iter().find(|candidate| candidate.is_file()) {
            found.push((file.clone(), vec![module.ident.clone()]));
            continue;
        }
        let message = format!(
            "{}: the file of module `{name}` is not at {}",
            place(source, module.ident.span()),
            candidates[0].display()
        );
        // A module that is not always compiled need not exist.
        if !module
            .attrs
            .iter()
            .any(|attr| attr.path().is_ident("cfg") || attr.path().is_ident("cfg_attr"))
        {
            bail!(message);
        }
        crate::output::say(format_args!("warning: {message}"));
    }
    Ok(())
}

fn written_path(module: &ItemMod) -> Option<String> {
    let attr = module.attrs.iter().find(|attr| attr.path().is_ident("path"))?;
    match &attr.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}
