//! Writes ops with `define_ops!`, in which TableGen's classes are classes again.
//!
//! The records say which classes an op has, but not what came from which. So a class gets what its ops have in common,
//! with a parameter wherever only their constraints differ. An op that overrides its class goes without it.

use std::collections::{BTreeMap, BTreeSet};

use super::names;
use super::writer::{self, Item};

/// An op in Rust, or what several have in common.
#[derive(Clone, Default)]
pub struct Shape {
    pub traits: Vec<String>,
    /// The operands, attributes and properties; the results; the regions; the successors.
    pub lists: [Vec<Entry>; 4],
    pub options: Vec<OpOption>,
}

/// A field.
#[derive(Clone, PartialEq)]
pub struct Entry {
    /// The word of its list, such as `operands`.
    pub list: &'static str,
    pub docs: Item,
    /// Its attributes and its name.
    pub head: String,
    /// Such as `Optional`.
    pub wrapper: Option<&'static str>,
    pub constraint: String,
    pub default: Option<String>,
}

#[derive(Clone, PartialEq)]
pub enum OpOption {
    /// `key = value`
    Value(&'static str, String),
    /// One member of `key(…)`.
    Member(&'static str, String),
}

pub struct Op<'a> {
    /// Its docs and comments.
    pub prelude: Item,
    pub rust: String,
    pub name: String,
    /// Its classes in TableGen, the most general first.
    pub classes: Vec<&'a str>,
    pub shape: Shape,
}

/// A field's place in a [`Shape`].
type Position = (usize, usize);

struct Class {
    name: String,
    /// The positions of its ops.
    members: Vec<usize>,
    /// With the name of a parameter in place of each constraint that differs.
    shape: Shape,
    /// Each with the first field that has it.
    parameters: Vec<(String, Position)>,
    base: Option<usize>,
}

impl Entry {
    fn is_like(&self, other: &Entry) -> bool {
        // The macro tells a unit attribute by its name, and it has no value to give.
        let is_unit = |entry: &Entry| entry.constraint.starts_with("Unit");
        (self.list, &self.docs, &self.head, self.wrapper, &self.default, is_unit(self))
            == (other.list, &other.docs, &other.head, other.wrapper, &other.default, is_unit(other))
    }

    fn text(&self) -> String {
        let constraint = match self.wrapper {
            Some(wrapper) => format!(": {wrapper}<{}>", self.constraint),
            None if matches!(&*self.constraint, "AnyRegion" | "AnySuccessor") => String::new(),
            None => format!(": {}", self.constraint),
        };
        let default = self.default.as_ref().map(|value| format!(" = {value}"));
        format!("{}{constraint}{}", self.head, default.unwrap_or_default())
    }
}

impl Shape {
    /// What all of `shapes` have, with the constraints of the first.
    fn common<'s>(mut shapes: impl Iterator<Item = &'s Shape>) -> Shape {
        let mut common = shapes.next().cloned().unwrap_or_default();
        for shape in shapes {
            common.traits.retain(|own| shape.traits.contains(own));
            common.options.retain(|own| shape.options.contains(own));
            for (own, other) in common.lists.iter_mut().zip(&shape.lists) {
                own.truncate(
                    own.iter().zip(other).take_while(|(own, other)| own.is_like(other)).count(),
                );
            }
        }
        common
    }

    /// What it adds to `base`, which it must have all of.
    fn without(&self, base: &Shape) -> Shape {
        let mut rest = self.clone();
        rest.traits.retain(|own| !base.traits.contains(own));
        rest.options.retain(|own| !base.options.contains(own));
        rest.lists.iter_mut().zip(&base.lists).for_each(|(own, base)| _ = own.drain(..base.len()));
        rest
    }

    /// About how many words it takes to write.
    fn size(&self) -> usize {
        let weight =
            |option: &OpOption| if matches!(option, OpOption::Value("format", _)) { 6 } else { 2 };
        self.traits.len()
            + 2 * self.lists.iter().map(Vec::len).sum::<usize>()
            + self.options.iter().map(weight).sum::<usize>()
    }

    fn format(&self) -> Option<&OpOption> {
        self.options.iter().find(|option| matches!(option, OpOption::Value("format", _)))
    }

    /// `head`, the bounds and the body.
    pub fn declaration(&self, head: &str, class: Option<String>) -> Item {
        let bounds = Vec::from_iter(class.iter().chain(&self.traits).map(String::as_str));
        // A line may break before a `+`, and between two arguments.
        let joined = if bounds.is_empty() {
            head.to_owned()
        } else {
            format!("{head}: {}", bounds.join(" + "))
        };
        let lines = writer::fill(joined.split(" + "), " + ", 100).join("\n    + ");
        let text = Vec::from_iter(lines.split('\n').map(writer::wrapped)).join("\n");
        let (mut item, body) = (Item::default(), self.body());
        match body.is_empty() {
            true => item.fixed(text + ";"),
            false if text.contains('\n') => item.fixed(text + "\n{").nest(&body).fixed("}"),
            false => item.fixed(text + " {").nest(&body).fixed("}"),
        };
        item
    }

    fn body(&self) -> Item {
        let mut body = Item::default();
        // Operands and attributes keep their order, which is that of `build`.
        for run in
            self.lists.iter().flat_map(|list| list.chunk_by(|one, next| one.list == next.list))
        {
            let texts = Vec::from_iter(run.iter().map(Entry::text));
            match &writer::fill(texts.iter().map(String::as_str), ", ", 90)[..] {
                [line] if run.iter().all(|entry| entry.docs.is_empty()) => {
                    body.fixed(format!("{}({line});", run[0].list))
                }
                _ => {
                    body.fixed(format!("{}(", run[0].list));
                    for (entry, text) in run.iter().zip(texts) {
                        body.nest(entry.docs.clone().fixed(text + ","));
                    }
                    body.fixed(");")
                }
            };
        }
        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for option in &self.options {
            match option {
                OpOption::Value(key, value) => _ = body.fixed(format!("{key} = {value};")),
                OpOption::Member(key, member) => {
                    lists.entry(*key).or_default().push(member.clone())
                }
            }
        }
        for list in lists.iter().filter_map(|(key, members)| writer::list(key, members)) {
            body.fixed(list + ";");
        }
        body
    }
}

impl Class {
    fn new(members: Vec<usize>, ops: &[Op], base: Option<usize>) -> Class {
        let mut shape = Shape::common(members.iter().map(|&member| &ops[member].shape));
        let column = |(list, index): Position| {
            Vec::from_iter(
                members.iter().map(|&member| &ops[member].shape.lists[list][index].constraint),
            )
        };
        let mut parameters: Vec<(String, Position)> = Vec::new();
        for (list, entries) in shape.lists.iter_mut().enumerate() {
            for (index, entry) in entries.iter_mut().enumerate() {
                let own = column((list, index));
                if own.iter().all(|constraint| *constraint == own[0]) {
                    continue;
                }
                let known = parameters
                    .iter()
                    .position(|(_, first)| column(*first) == own)
                    .unwrap_or_else(|| {
                        let letter = ["T", "U", "V", "W"]
                            .get(parameters.len())
                            .map(|&letter| letter.to_owned());
                        parameters.push((
                            letter.unwrap_or_else(|| format!("T{}", parameters.len())),
                            (list, index),
                        ));
                        parameters.len() - 1
                    });
                entry.constraint.clone_from(&parameters[known].0);
            }
        }
        Class { name: String::new(), members, shape, parameters, base }
    }

    /// How something that extends it names it.
    fn bound(&self, heir: &Shape) -> String {
        let argument =
            |(_, (list, index)): &(String, Position)| heir.lists[*list][*index].constraint.clone();
        with_arguments(&self.name, self.parameters.iter().map(argument).collect())
    }
}

fn with_arguments(name: &str, arguments: Vec<String>) -> String {
    if arguments.is_empty() { name.to_owned() } else { format!("{name}<{}>", arguments.join(", ")) }
}

/// The ways to leave out those of `members` that override their class: none, or all that lack the commonest format,
/// or the commonest names.
fn selections(members: &[usize], ops: &[Op]) -> [Vec<usize>; 3] {
    let most_alike = |is_alike: &dyn Fn(&Shape, &Shape) -> bool| {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for &member in members {
            match groups.iter_mut().find(|group| is_alike(&ops[group[0]].shape, &ops[member].shape))
            {
                Some(group) => group.push(member),
                None => groups.push(vec![member]),
            }
        }
        groups.into_iter().max_by_key(Vec::len).unwrap_or_default()
    };
    let starts_alike = |one: &Shape, other: &Shape| {
        let heads = |shape: &Shape| {
            [0, 1].map(|list| shape.lists[list].first().map(|entry| entry.head.clone()))
        };
        heads(one) == heads(other)
    };
    [
        most_alike(&|one, other| one.format() == other.format()),
        most_alike(&starts_alike),
        members.to_vec(),
    ]
}

/// The classes of `ops`, each after its base, and the class that each op extends.
fn classes(
    ops: &[Op],
    mut claim: impl FnMut(&[String]) -> String,
) -> (Vec<Class>, Vec<Option<usize>>) {
    let mut by_name = BTreeMap::<&str, (usize, Vec<usize>)>::new();
    for (position, op) in ops.iter().enumerate() {
        for (depth, class) in op.classes.iter().enumerate() {
            by_name.entry(class).or_insert((depth, Vec::new())).1.push(position);
        }
    }
    // Of those that have the same ops, the most special one says most.
    let mut by_size = Vec::from_iter(by_name);
    by_size.sort_by_key(|(_, (depth, members))| std::cmp::Reverse((members.len(), *depth)));
    let (mut classes, mut class_of) = (Vec::<Class>::new(), vec![None; ops.len()]);
    for (name, (_, members)) in by_size {
        let mut by_base = BTreeMap::<Option<usize>, Vec<usize>>::new();
        members
            .iter()
            .for_each(|&member| by_base.entry(class_of[member]).or_default().push(member));
        let candidates = by_base.iter().flat_map(|(&base, members)| {
            selections(members, ops).map(|members| Class::new(members, ops, base))
        });
        let saving = |class: &Class| {
            let inherited = class.base.map_or(0, |base| classes[base].shape.size());
            (class.shape.size() - inherited) * (class.members.len() - 1)
        };
        let Some(mut class) = candidates.filter(|class| saving(class) > 1).max_by_key(saving)
        else {
            continue;
        };
        class.members.iter().for_each(|&member| class_of[member] = Some(classes.len()));
        let full = names::camel(name, "The");
        class.name =
            claim(&[names::camel(names::unprefixed(name), "The"), full.clone(), full + "Class"]);
        classes.push(class);
    }
    (classes, class_of)
}

/// A dialect with more ops than this is split. After an edit, rustc checks all of the macro that holds it again.
const MOST_UNSPLIT: usize = 40;
/// How many ops each macro of a split dialect has at most.
const MOST_IN_PART: usize = 12;

/// The `define_ops!` macros for `ops`. `claim` gives a free name for a class.
pub fn define_ops(ops: &[Op], claim: impl FnMut(&[String]) -> String) -> Vec<Item> {
    let (classes, class_of) = classes(ops, claim);
    let extending =
        |base: Option<usize>, shape: &Shape, head: &str| match base.map(|base| &classes[base]) {
            Some(base) => shape.without(&base.shape).declaration(head, Some(base.bound(shape))),
            None => shape.declaration(head, None),
        };
    let declare_class = |index: usize, keywords: &str| {
        let class = &classes[index];
        let parameters = class.parameters.iter().map(|(name, _)| name.clone()).collect();
        let head = with_arguments(&class.name, parameters);
        extending(class.base, &class.shape, &format!("{keywords} {head}"))
    };
    let declare_op = |index: usize| {
        let (op, mut item) = (&ops[index], ops[index].prelude.clone());
        item.append(&extending(class_of[index], &op.shape, &op.head()));
        item
    };
    // Each class stands before its first op.
    let mut is_written = vec![false; classes.len()];
    let mut unwritten = |class: Option<usize>| {
        let mut chain = Vec::from_iter(std::iter::successors(class, |&class| classes[class].base));
        chain.retain(|&class| !std::mem::replace(&mut is_written[class], true));
        chain.into_iter().rev()
    };
    let invocation = |used: Option<usize>, own: Vec<Item>| {
        let mut parts = Vec::from_iter(used.map(|class| {
            Item::default().fixed(format!("use self::{};", classes[class].name)).clone()
        }));
        parts.extend(own);
        Item::invocation("define_ops", &parts)
    };
    if ops.len() <= MOST_UNSPLIT {
        let mut parts = Vec::new();
        for (op, &class) in class_of.iter().enumerate() {
            parts.extend(unwritten(class).map(|class| declare_class(class, "class")));
            parts.push(declare_op(op));
        }
        return vec![invocation(None, parts)];
    }
    // The ops of a class stand together, so that an edit to the class reaches no others.
    let (mut macros, mut seen, mut parts) = (Vec::new(), BTreeSet::new(), 0);
    for &class in class_of.iter().filter(|&&class| seen.insert(class)) {
        macros.extend(unwritten(class).map(|class| {
            invocation(classes[class].base, vec![declare_class(class, "pub(crate) class")])
        }));
        let members = Vec::from_iter((0..ops.len()).filter(|&op| class_of[op] == class));
        for part in members.chunks(MOST_IN_PART) {
            parts += 1;
            macros.push(in_module(
                parts,
                &invocation(class, part.iter().copied().map(declare_op).collect()),
            ));
        }
    }
    macros
}

/// One part of a split dialect. rustc lints and compiles a module as a whole, and only if something in it has changed.
fn in_module(number: usize, part: &Item) -> Item {
    let mut module = Item::default();
    module
        .fixed(format!("pub use self::ops_{number}::*;\nmod ops_{number} {{\n    use super::*;\n"));
    module.nest(part).fixed("}");
    module
}

impl Op<'_> {
    pub fn head(&self) -> String {
        format!("pub op {}({:?})", super::paths::bare(&self.rust), self.name)
    }
}
