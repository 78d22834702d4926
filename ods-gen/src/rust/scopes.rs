//! The modules of some files and their `use` items: enough of Rust's name resolution to find a class.

use std::collections::{BTreeSet, HashMap, HashSet};

use ods_codegen::front::{Items, Use};
use proc_macro2::TokenStream;
use syn::ext::IdentExt;
use syn::{Ident, ItemUse, UseTree, Visibility};

/// A module or a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope(usize);

impl Scope {
    /// The first file, which is taken for the root of its crate.
    pub const ROOT: Scope = Scope(0);
}

/// The segments of a path. One that starts with `::` has that as its first.
type Path = Vec<String>;

#[derive(Default)]
struct Names {
    parent: Option<Scope>,
    is_block: bool,
    modules: HashMap<String, Scope>,
    /// What `use` brings in by name, of which only modules matter here.
    aliases: HashMap<String, Path>,
    globs: Vec<Path>,
    /// Each class with the number of its macro, and whether other macros can name it.
    classes: HashMap<String, Vec<(usize, bool)>>,
    /// The classes that a `pub use` in a macro hands on.
    handed_on: HashMap<String, Use>,
}

/// What the path of a class leads to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// The number of its macro, and its name there.
    Class(usize, String),
    Ambiguous,
    Private,
    /// The start of a path that leaves the files.
    Outside(String),
    Missing,
}

pub struct Scopes {
    all: Vec<Names>,
    /// Where each `define_ops!` stands, and the classes that it uses.
    macros: Vec<(Scope, Vec<Use>)>,
}

impl Scopes {
    pub fn new() -> Self {
        Scopes { all: vec![Names::default()], macros: Vec::new() }
    }

    /// Adds a module, or a block if it has no `name`.
    pub fn add_scope(&mut self, parent: Scope, name: Option<&Ident>) -> Scope {
        let new = Scope(self.all.len());
        // A `cfg` may choose between modules of one name. The first stands for them all.
        if let Some(name) = name {
            self.all[parent.0].modules.entry(plain(name)).or_insert(new);
        }
        self.all.push(Names { parent: Some(parent), is_block: name.is_none(), ..Names::default() });
        new
    }

    /// The module `name` of `parent`.
    pub fn child(&self, parent: Scope, name: &Ident) -> Option<Scope> {
        self.all[parent.0].modules.get(&plain(name)).copied()
    }

    pub fn add_use(&mut self, scope: Scope, item: &ItemUse) {
        let names = &mut self.all[scope.0];
        let mut pending =
            vec![(Path::from_iter(item.leading_colon.map(|_| "::".to_owned())), &item.tree)];
        while let Some((mut path, tree)) = pending.pop() {
            let (last, name) = match tree {
                UseTree::Name(leaf) => (&leaf.ident, None),
                UseTree::Rename(leaf) => (&leaf.ident, Some(plain(&leaf.rename))),
                UseTree::Path(inner) => {
                    path.push(plain(&inner.ident));
                    pending.push((path, &inner.tree));
                    continue;
                }
                UseTree::Group(group) => {
                    pending.extend(group.items.iter().map(|tree| (path.clone(), tree)));
                    continue;
                }
                _ => {
                    names.globs.push(path);
                    continue;
                }
            };
            path.extend((last != "self").then(|| plain(last)));
            names.aliases.extend(name.or(path.last().cloned()).map(|name| (name, path)));
        }
    }

    pub fn add_macro(&mut self, scope: Scope, input: &TokenStream) {
        let (items, names) = (Items::read(input.clone()), &mut self.all[scope.0]);
        for (name, is_shared) in items.classes() {
            names.classes.entry(name.to_string()).or_default().push((self.macros.len(), is_shared));
        }
        let handed_on =
            items.uses.iter().filter(|class| !matches!(class.vis, Visibility::Inherited));
        names.handed_on.extend(handed_on.map(|class| (class.name.to_string(), class.clone())));
        self.macros.push((scope, items.uses));
    }

    pub fn of_macro(&self, index: usize) -> (Scope, &[Use]) {
        let (scope, uses) = &self.macros[index];
        (*scope, uses)
    }

    /// What a `use` in a macro of `scope` names.
    pub fn find_class(&self, scope: Scope, class: &Use) -> Target {
        Search { scopes: self, classes: HashSet::new(), modules: HashMap::new() }
            .class(scope, class)
    }

    /// `scope`, and if that is a block, those around it up to its module.
    fn outwards(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        std::iter::successors(Some(scope), |scope| {
            self.all[scope.0].parent.filter(|_| self.all[scope.0].is_block)
        })
    }

    fn module_of(&self, scope: Scope) -> Scope {
        self.outwards(scope).last().unwrap_or(scope)
    }
}

fn plain(name: &Ident) -> String {
    name.unraw().to_string()
}

/// How many names of each kind one search may look up, which bounds its recursion.
const MAX_NAMES: usize = 10_000;

/// Imports can go round in circles, so each name is looked up once.
struct Search<'a> {
    scopes: &'a Scopes,
    classes: HashSet<(Scope, String)>,
    modules: HashMap<(Scope, String), Option<Scope>>,
}

impl Search<'_> {
    fn class(&mut self, from: Scope, class: &Use) -> Target {
        let root = class.root.map(|_| "::".to_owned());
        let path: Path = root.into_iter().chain(class.module.iter().map(plain)).collect();
        let name = class.class.to_string();
        if path.is_empty() {
            let mut found = self.scopes.outwards(from).map(|scope| self.class_in(scope, &name));
            return found.find(|target| *target != Target::Missing).unwrap_or(Target::Missing);
        }
        self.module(from, &path).map_or_else(Target::Outside, |module| self.class_in(module, &name))
    }

    fn class_in(&mut self, scope: Scope, name: &str) -> Target {
        let names = &self.scopes.all[scope.0];
        if self.classes.len() == MAX_NAMES || !self.classes.insert((scope, name.to_owned())) {
            return Target::Missing;
        }
        if let Some(class) = names.handed_on.get(name) {
            return self.class(scope, class);
        }
        let own = names.classes.get(name).into_iter().flatten();
        let target = |&(index, is_shared)| {
            if is_shared { Target::Class(index, name.to_owned()) } else { Target::Private }
        };
        let mut found: BTreeSet<_> = own.map(target).collect();
        // A shared class of the module's own hides those that a plain `use` gives it for its own ends.
        if !matches!(found.first(), Some(Target::Class(..))) {
            for glob in &names.globs {
                found.extend(
                    self.module(scope, glob).ok().map(|module| self.class_in(module, name)),
                );
            }
        }
        match found.iter().filter(|target| matches!(target, Target::Class(..))).count() {
            0 | 1 => found.pop_first().unwrap_or(Target::Missing),
            _ => Target::Ambiguous,
        }
    }

    /// The module that a path names, or as much of the path as shows that it is not among the files.
    fn module(&mut self, from: Scope, path: &[String]) -> Result<Scope, String> {
        let (scopes, mut scope) = (self.scopes, from);
        for (index, name) in path.iter().enumerate() {
            let next = match name.as_str() {
                "::" => return Err(path[..path.len().min(2)].concat()),
                "crate" => Some(Scope::ROOT),
                "self" => Some(scopes.module_of(scope)),
                "super" => scopes.all[scopes.module_of(scope).0]
                    .parent
                    .map(|parent| scopes.module_of(parent)),
                _ => scopes.outwards(scope).find_map(|scope| self.module_in(scope, name)),
            };
            scope = next.ok_or_else(|| path[..=index].join("::"))?;
        }
        Ok(scope)
    }

    fn module_in(&mut self, scope: Scope, name: &str) -> Option<Scope> {
        let (names, key) = (&self.scopes.all[scope.0], (scope, name.to_owned()));
        if let Some(&module) = names.modules.get(name) {
            return Some(module);
        }
        if self.modules.len() == MAX_NAMES || self.modules.contains_key(&key) {
            return self.modules.get(&key).copied().flatten();
        }
        self.modules.insert(key.clone(), None);
        let found = match names.aliases.get(name) {
            Some(path) => self.module(scope, path).ok(),
            None => names.globs.iter().find_map(|glob| {
                let module = self.module(scope, glob).ok()?;
                self.module_in(module, name)
            }),
        };
        self.modules.insert(key, found);
        found
    }
}
