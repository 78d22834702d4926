//! Reads the paths in `src`, and fails on any that leads from a layer to a later one in [`LAYERS`].
//!
//! It sees imports and inline paths, also inside macros. It cannot see a call of a method that a higher layer adds.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The folders and files of `src`, from the bottom. Each may name only itself and those before it.
const LAYERS: &[&str] = &[
    "support",
    "values",
    "ir",
    "define",
    "analysis",
    "verify",
    "text",
    "bytecode",
    "transform",
    "prelude",
    "builtin",
    "tools",
    "macro_support",
];

/// Lets the files that start with one of `from` name the items, or the modules, in `names`.
struct Exception {
    reason: &'static str,
    from: &'static [&'static str],
    names: &'static [&'static str],
}

const EXCEPTIONS: &[Exception] = &[
    Exception {
        reason: "a definition holds its parser and its printer, and they look definitions up",
        from: &[
            "values/dialect_value.rs",
            "values/types/dialect.rs",
            "values/attributes/dialect.rs",
            "define/op/definition.rs",
            "define/op/script.rs",
            "define/constraint/",
            "define/parameter/",
            "define/enums.rs",
            // Only its own printer can tell which symbols a dialect's value mentions in text that it carries.
            "analysis/symbol_references.rs",
        ],
        names: &[
            "Parser",
            "Printer",
            "Token",
            "LastComma",
            "is_keyword",
            "OpParser",
            "OpPrinter",
            "Namer",
            "FormatParser",
            "FormatPrinter",
        ],
    },
    Exception {
        reason: "the one context that uniques values also holds what is registered with it",
        from: &["values/context.rs", "values/types/dialect.rs", "values/attributes/dialect.rs"],
        names: &["Dialect", "DialectDef", "OpDef", "OpKind", "interface_table", "ActionHandler"],
    },
    Exception {
        reason: "an op points to its kind, which says how its parts are stored, and a definition's hooks take ops",
        from: &["ir/mod.rs", "ir/op.rs", "ir/value.rs", "ir/state.rs", "ir/groups.rs"],
        names: &["OpKind", "OpDef", "OpHandle", "Layout", "Role", "Arity", "ValueDef"],
    },
    Exception {
        reason: "the builtin dialect is declared like any other, yet every context has it, a file is its module, \
                 and transformations make its casts",
        from: &["values/context.rs", "text/ops/parse/mod.rs", "transform/"],
        names: &["builtin"],
    },
];

type Segments = Vec<String>;

/// Reads the path, or the tree of paths in braces, that `tokens` starts with.
fn read_tree(mut prefix: Segments, tokens: &[TokenTree], found: &mut Vec<Segments>) {
    match tokens {
        [TokenTree::Ident(name), TokenTree::Punct(a), TokenTree::Punct(b), rest @ ..]
            if [a.as_char(), b.as_char()] == [':'; 2] =>
        {
            match name.to_string().as_str() {
                "crate" | "ods_runtime" => prefix.clear(),
                "super" => _ = prefix.pop(),
                "self" => {}
                name => prefix.push(name.to_owned()),
            }
            read_tree(prefix, rest, found);
        }
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let inside: Vec<_> = group.stream().into_iter().collect();
            for branch in inside.split(|token| token.to_string() == ",") {
                read_tree(prefix.clone(), branch, found);
            }
        }
        [last, ..] => found.push([prefix, vec![last.to_string()]].concat()),
        [] => {}
    }
}

/// Finds the paths that start with one of `starts`, in the code of `module`.
fn find_paths(code: TokenStream, module: &Segments, starts: &[&str], found: &mut Vec<Segments>) {
    let tokens: Vec<_> = code.into_iter().collect();
    let word = |at: usize| match tokens.get(at) {
        Some(TokenTree::Group(_)) | None => String::new(),
        Some(token) => token.to_string(),
    };
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let inline = (word(at.wrapping_sub(2)) == "mod").then(|| word(at - 1));
            let module = module.iter().cloned().chain(inline).collect();
            find_paths(group.stream(), &module, starts, found);
        } else if starts.contains(&word(at).as_str()) && word(at + 1) == ":" {
            read_tree(module.clone(), &tokens[at..], found);
        }
    }
}

/// The text of each file, by its path from `src`.
fn sources() -> HashMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut pending, mut files) = (vec![root.clone()], HashMap::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            files.insert(name, fs::read_to_string(&path).unwrap());
        }
    }
    files
}

/// The layer that each name in the root of the crate stands for.
fn root_names(lib: &str) -> HashMap<String, usize> {
    let rank = |layer: &str| LAYERS.iter().position(|known| *known == layer).unwrap();
    let mut exports = Vec::new();
    find_paths(lib.parse().unwrap(), &Vec::new(), LAYERS, &mut exports);
    let exports = exports.iter().map(|path| (path[path.len() - 1].as_str(), path[0].as_str()));
    let macros = [
        ("__private", "macro_support"),
        ("attach_interface", "define"),
        ("ensure", "ir"),
        ("__stage", "macro_support"),
        ("define_constraints", "macro_support"),
    ];
    (exports.filter(|(name, _)| *name != "*"))
        .chain(macros)
        .chain(LAYERS.iter().map(|layer| (*layer, *layer)))
        .map(|(name, layer)| (name.to_owned(), rank(layer)))
        .collect()
}

/// Each path that leads upward, or to no known layer, with its file.
fn upward_paths(files: &HashMap<String, String>) -> BTreeSet<(String, Segments)> {
    let (layer_of, mut upward) = (root_names(&files["lib.rs"]), BTreeSet::new());
    for (file, code) in files.iter().filter(|(file, _)| *file != "lib.rs") {
        let module = file.trim_end_matches(".rs").trim_end_matches("/mod");
        let module: Segments = module.split('/').map(str::to_owned).collect();
        let own = LAYERS.iter().position(|layer| *layer == module[0]);
        let own = own.unwrap_or_else(|| panic!("{file} is in no layer"));
        let mut paths = Vec::new();
        find_paths(code.parse().unwrap(), &module, &["crate", "super", "ods_runtime"], &mut paths);
        paths.retain(|path| layer_of.get(&path[0]).is_none_or(|layer| *layer > own));
        upward.extend(paths.into_iter().map(|path| (file.clone(), path)));
    }
    upward
}

fn allows(from: &[&str], names: &[&str], (file, path): &(String, Segments)) -> bool {
    from.iter().any(|start| file.starts_with(start))
        && path.iter().any(|segment| names.contains(&segment.as_str()))
}

fn violations(files: &HashMap<String, String>) -> Vec<String> {
    (upward_paths(files).iter())
        .filter(|path| !EXCEPTIONS.iter().any(|known| allows(known.from, known.names, path)))
        .map(|(file, path)| format!("{file} names {}", path.join("::")))
        .collect()
}

#[test]
fn no_layer_names_one_above_it() {
    assert_eq!(
        violations(&sources()),
        [""; 0],
        "move the code, or what it needs, to another layer"
    );
}

#[test]
fn every_exception_is_needed() {
    let upward = upward_paths(&sources());
    for Exception { reason, from, names } in EXCEPTIONS {
        for file in *from {
            assert!(upward.iter().any(|path| allows(&[file], names, path)), "{file}: {reason}");
        }
        for name in *names {
            assert!(upward.iter().any(|path| allows(from, &[name], path)), "{name}: {reason}");
        }
    }
}

#[test]
fn an_upward_path_is_found_however_it_is_written() {
    let lib = sources().remove("lib.rs").unwrap();
    let check = |code: &str| {
        let files = [("lib.rs", lib.as_str()), ("ir/walk.rs", code)];
        violations(&files.map(|(file, code)| (file.to_owned(), code.to_owned())).into())
    };
    for (code, path) in [
        ("use crate::text::Parser;", "text::Parser"),
        ("use crate::{Context, Dominators as D};", "Dominators"),
        ("use crate::{pass::{Cse}, values::types};", "pass::Cse"),
        ("use super::super::verify::*;", "verify::*"),
        ("use crate::*;", "*"),
        ("fn f() { assert!(crate::verify::verify(op, ir).is_ok()) }", "verify::verify"),
        ("macro_rules! m { () => { $crate::OpPrinter } }", "OpPrinter"),
        // Other files of this layer may name it.
        ("type T = ods_runtime::OpKind;", "OpKind"),
    ] {
        assert_eq!(check(code), [format!("ir/walk.rs names {path}")]);
    }
    let downward = "/// [`crate::Parser`]\nuse crate::Type; mod tests { use super::super::Ir; }";
    assert_eq!(check(downward), [""; 0]);
}
