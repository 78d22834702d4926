//! The stand-ins for what was C++. Each is written once, into a file that is then the user's.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::Hasher;

use super::report::Gap;
use super::writer::Item;
use super::{Importer, paths};

/// The line by which a stub tells the ops that wait for it to stay in generic form.
pub const UNWRITTEN: &str = "pub const UNWRITTEN: bool = true;";

/// What is to be ported.
pub struct Task {
    pub gap: Gap,
    /// What to do, in Markdown that starts in lower case. `PORTING.md` lists together the stubs for which it is equal.
    pub text: String,
    /// The code to port, as far as it is known.
    pub cpp: String,
}

impl Task {
    pub fn new(gap: Gap, text: impl Into<String>, cpp: impl Into<String>) -> Task {
        Task { gap, text: text.into(), cpp: cpp.into() }
    }
}

pub struct Stub {
    pub module: String,
    /// What tells it from the other items of its file: a name, or `Trait for Type`.
    pub id: String,
    /// The path by which declarations name it. For an `impl`, that of its type.
    path: String,
    /// A digest of what it stands for.
    pub key: String,
    pub task: Task,
    pub code: Item,
    /// The ops, types and attributes that need it.
    pub subjects: Vec<String>,
}

impl Stub {
    /// The start of its comment. `PORTING.md` lists the stub for as long as that is there.
    pub fn mark(&self) -> String {
        format!("TODO({})", self.id)
    }

    /// What the lock file calls it.
    pub fn entry(&self) -> String {
        let inside =
            paths::split(&self.path).map(|(_, rest)| rest).filter(|_| !self.id.contains(' '));
        format!("{}::{}", self.module, inside.unwrap_or(&self.id))
    }

    pub fn item(&self) -> Item {
        let last = match (self.code.rust().contains(UNWRITTEN), self.task.gap) {
            (false, _) => "",
            (true, Gap::Stub) => "; then delete `UNWRITTEN`",
            (true, _) => "; then delete `UNWRITTEN`, and run `ods-gen update`",
        };
        let mut item = Item::default();
        item.comment(&format!("{}: {}{last}.", self.mark(), self.task.text));
        item.quotation(&self.task.cpp).append(&self.code);
        item
    }
}

/// What an earlier import left, and what has been written by hand since.
#[derive(Default)]
pub struct Earlier {
    /// The path of each stub, by its key. A stub keeps its name, whatever is added around it.
    pub stubs: BTreeMap<String, String>,
    /// The ops, types and attributes that are declared by hand: their paths by their names, as in `!demo.pointer`.
    pub declared: BTreeMap<String, String>,
    /// The paths of the hand-written items that have no `UNWRITTEN`.
    pub written: HashSet<String>,
}

#[derive(Default)]
pub struct Stubs {
    all: Vec<Stub>,
    /// By key, and by path.
    positions: HashMap<String, usize>,
    /// The stubs that each generated item names, directly or not.
    behind: HashMap<String, BTreeSet<usize>>,
}

impl Stubs {
    pub fn get(&mut self, path: &str) -> Option<&mut Stub> {
        self.positions.get(path).map(|&position| &mut self.all[position])
    }

    /// The C++ of those that check something.
    pub fn conditions(&self) -> impl Iterator<Item = &str> {
        let is_predicate =
            |stub: &&Stub| stub.task.gap == Gap::Check && stub.task.cpp.contains("$_self");
        self.all.iter().filter(is_predicate).map(|stub| stub.task.cpp.as_str())
    }

    fn named_in(&self, rust: &str) -> BTreeSet<usize> {
        let named = paths::within(rust).map(paths::item);
        let each = |path| {
            self.positions.get(path).into_iter().chain(self.behind.get(path).into_iter().flatten())
        };
        named.flat_map(each).copied().collect()
    }

    /// Remembers the stubs that the item at `path` names in its `rust`.
    pub fn note_contents(&mut self, path: &str, rust: &str) {
        let named = self.named_in(rust);
        self.behind.insert(path.to_owned(), named);
    }

    /// Counts `subject` among those that need the stubs which its `rust` names.
    pub fn note_subject(&mut self, subject: &str, rust: &str) {
        for position in self.named_in(rust) {
            let subjects = &mut self.all[position].subjects;
            subjects.extend(
                (!subjects.iter().any(|known| known == subject)).then(|| subject.to_owned()),
            );
        }
    }

    /// Those that the generated `rust` needs, with the most needed first. What was tried and given up may have left
    /// others, and so may an op that is declared by hand.
    pub fn needed_by(self, rust: &str) -> Vec<Stub> {
        let mut named: HashSet<String> =
            paths::within(rust).map(|path| paths::item(path).to_owned()).collect();
        let (mut needed, mut others) = (Vec::new(), self.all);
        loop {
            let is_needed =
                |stub: &mut Stub| named.contains(&stub.path) || !stub.subjects.is_empty();
            let more: Vec<_> = others.extract_if(.., is_needed).collect();
            if more.is_empty() {
                needed.sort_by_key(|stub: &Stub| {
                    (stub.task.gap, std::cmp::Reverse(stub.subjects.len()))
                });
                return needed;
            }
            for stub in &more {
                named.extend(
                    paths::within(&stub.code.rust()).map(|path| paths::item(path).to_owned()),
                );
            }
            needed.extend(more);
        }
    }
}

/// A short digest of `text` that is the same in every release.
pub fn digest(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}

impl Importer<'_> {
    /// The path of the stub that stands for `key`. If it is new, it gets one of the names in `wishes`, for which
    /// `write` gives its code.
    pub(super) fn stub(
        &mut self,
        key: &str,
        (module, wishes): (&str, &[String]),
        task: Task,
        write: impl FnOnce(&str) -> Item,
    ) -> String {
        let key = digest(&paths::shortest(key));
        if let Some(stub) = self.stubs.get(&key) {
            return stub.path.clone();
        }
        if let Some(path) = self.provided.exported(&key) {
            return path;
        }
        let path = self.earlier.stubs.get(&key).cloned().unwrap_or_else(|| {
            let name = self.modules.claim(module, wishes);
            let is_function = name.starts_with(char::is_lowercase);
            paths::of(
                module,
                &if is_function { format!("{}::{name}", paths::PORTED) } else { name },
            )
        });
        self.stubs.positions.insert(key.clone(), self.stubs.all.len());
        self.add_stub(&path, key, task, write(paths::bare(&path)));
        path
    }

    /// Adds a stub whose name is given.
    pub(super) fn add_stub(&mut self, path: &str, key: String, task: Task, code: Item) {
        self.stubs.positions.insert(path.to_owned(), self.stubs.all.len());
        let (module, id) = (paths::module(path).to_owned(), paths::bare(path).to_owned());
        self.stubs.all.push(Stub {
            module,
            id,
            path: path.to_owned(),
            key,
            task,
            code,
            subjects: Vec::new(),
        });
    }

    /// Adds a stub that implements `interface` for the Rust type `owner`, which is that of `subject`.
    pub(super) fn impl_stub(
        &mut self,
        interface: &str,
        (owner, subject): (&str, &str),
        task: Task,
        body: &str,
    ) {
        // Who declares an op by hand lists its interfaces too.
        if self.earlier.declared.contains_key(subject) && !subject.starts_with(['!', '#']) {
            return;
        }
        self.stubs.all.push(Stub {
            module: paths::module(owner).to_owned(),
            id: format!("{} for {}", paths::bare(interface), paths::bare(owner)),
            path: owner.to_owned(),
            key: digest(&paths::shortest(body)),
            task,
            code: Item::of(format!("impl {interface} for {owner} {{ {body} }}")),
            subjects: vec![subject.to_owned()],
        });
    }

    /// A trait that stands for a check of an op in C++.
    pub(super) fn trait_stub(&mut self, key: &str, place: (&str, &[String]), task: Task) -> String {
        let waits = if task.gap == Gap::Stub { UNWRITTEN } else { "" };
        self.stub(&format!("trait {key}"), place, task, |name| {
            let mut item = Item::of(format!("pub struct {name};"));
            item.code(if waits.is_empty() {
                String::new()
            } else {
                format!("impl {name} {{ {waits} }}")
            });
            item.code(format!(
                "impl OpTrait for {name} {{ fn verify(op: OpId, ir: &Ir) -> Result {{ Ok(()) }} }}"
            ));
            item
        })
    }
}
