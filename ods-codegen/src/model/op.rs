//! An op.

use std::collections::BTreeMap;

use ods_format::model::{Declaration, Family, Language, Presence, Slot, Syntax};
use proc_macro2::Span;
use syn::{Attribute, Expr, Ident, Path, Type, Visibility};

use super::default_crate;
use crate::Mistake;
use crate::rust::is_doc_comment;

/// An op, whichever macro declared it. It dereferences to its declaration.
#[derive(Clone)]
pub struct Op {
    /// What its format is checked against.
    pub declaration: Declaration,
    /// The name of the Rust struct.
    pub ident: Ident,
    /// The visibility of the struct and of all that is generated for it.
    pub(crate) vis: Visibility,
    /// Doc comments, `cfg`s and, in `define_ops!`, whatever else belongs on the struct.
    pub(crate) attrs: Vec<Attribute>,
    /// Where the name was written.
    pub(crate) name_span: Span,
    /// Where the format was written. Warnings must carry this span, or rustc drops them.
    pub(crate) format_span: Span,
    /// The name of the typed handle.
    pub(crate) handle: Ident,
    /// The path of the runtime crate.
    pub(crate) krate: Path,
    /// The Rust side of each slot.
    pub(crate) rust_fields: BTreeMap<Slot, RustField>,
    /// The attributes that the generic form shows in its dictionary, and not among the properties.
    pub(crate) in_dictionary: Vec<Slot>,
    /// The results whose types the builder takes, even if it could work them out.
    pub(crate) given: Vec<Slot>,
    /// Where control and values go among its regions.
    pub(crate) flow: Vec<Arrow>,
    /// The function of each `TypesMatchWith`, by its position among the type rules.
    pub(crate) type_maps: BTreeMap<usize, Expr>,
    /// The traits such as `AllShapesMatch(a, b)`, which are verified but tell a format nothing.
    pub(crate) likenesses: Vec<(&'static str, Vec<Slot>)>,
    /// The traits that are ordinary Rust types.
    pub(crate) traits: Vec<Type>,
    /// The effects on memory, each with the slot that it is on, if it is on one.
    pub(crate) effects: Vec<(Option<Slot>, Expr)>,
    /// The macros' own words that are also Rust types. Naming them makes the user's imports count as used.
    pub(crate) words: Vec<Type>,
    /// The Rust traits that the op implements as interfaces.
    pub(crate) interfaces: Vec<Path>,
    /// The canonicalization patterns.
    pub(crate) patterns: Vec<Expr>,
    /// The sets whose rules for this op are canonicalization patterns too.
    pub(crate) rules: Vec<Path>,
    /// The types whose functions its format needs, and which may say that they are not written yet.
    pub(crate) stubs: Vec<Path>,
    /// The hand-written parts.
    pub(crate) hooks: Hooks,
    /// The dialect whose prefix is left out inside the op's regions.
    pub(crate) default_dialect: Option<String>,
}

/// One way in which control goes on.
#[derive(Clone)]
pub(crate) struct Arrow {
    pub from: FlowEnd,
    pub to: FlowEnd,
}

/// Where an [`Arrow`] starts or ends.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct FlowEnd {
    /// Without one, it is the code around the op.
    pub region: Option<usize>,
    /// The consecutive groups that are forwarded, or that get what is.
    pub values: Vec<Slot>,
}

/// The Rust that was written for a slot.
#[derive(Clone)]
pub(crate) struct RustField {
    pub ident: Ident,
    pub docs: Vec<Attribute>,
    /// The field's type, if the user wrote a struct.
    pub ty: Option<Type>,
    /// An attribute always has one. Without one, any other slot admits everything.
    pub constraint: Option<Type>,
    pub suspicion: Option<Suspicion>,
    /// The default of an attribute, or the default type of values.
    pub default: Option<Expr>,
    /// The function that gives the length of a subgroup.
    pub length: Option<Expr>,
}

/// What to say of a constraint whose name looks wrong, if rustc finds that it is.
#[derive(Clone)]
pub(crate) struct Suspicion {
    pub mistake: Mistake,
    /// Whether it is a word such as `Variadic`, which may not be in scope at all.
    pub names_arity: bool,
}

/// The functions that an op supplies itself.
#[derive(Clone, Default)]
pub(crate) struct Hooks {
    /// Runs after the generated checks and before the regions are verified.
    pub verify: Option<Expr>,
    /// Runs after the regions are verified.
    pub verify_regions: Option<Expr>,
    /// Computes the result types, so that formats and builders may leave them out.
    pub infer: Option<Expr>,
    /// Folds the op.
    pub fold: Option<Expr>,
    /// Reads a hand-written syntax. Set together with `print`, and never with a format.
    pub parse: Option<Expr>,
    /// Writes a hand-written syntax.
    pub print: Option<Expr>,
    /// Says whether the custom syntax can show this op.
    pub can_print: Option<Expr>,
    /// Suggests names for the results: a function, or a string that names them all.
    pub result_names: Option<Expr>,
    /// Suggests names for block arguments.
    pub argument_names: Option<Expr>,
    /// Suggests names for blocks.
    pub block_names: Option<Expr>,
    /// Says which of the arrows of its flow the op takes, if constants decide that.
    pub goes_to: Option<Expr>,
    /// Lists the induction variables of a loop.
    pub counters: Option<Expr>,
}

impl Op {
    /// An op with no slots, traits or syntax.
    pub(crate) fn new(ident: Ident, name: String) -> Self {
        Op {
            declaration: Declaration::new(Family::Op, Language::Rust, name),
            vis: Visibility::Inherited,
            attrs: Vec::new(),
            name_span: ident.span(),
            format_span: Span::call_site(),
            handle: quote::format_ident!("{}Handle", ident),
            ident,
            krate: default_crate(),
            rust_fields: BTreeMap::new(),
            in_dictionary: Vec::new(),
            given: Vec::new(),
            flow: Vec::new(),
            type_maps: BTreeMap::new(),
            likenesses: Vec::new(),
            traits: Vec::new(),
            effects: Vec::new(),
            words: Vec::new(),
            interfaces: Vec::new(),
            patterns: Vec::new(),
            rules: Vec::new(),
            stubs: Vec::new(),
            hooks: Hooks::default(),
            default_dialect: None,
        }
    }

    pub(crate) fn rust(&self, slot: Slot) -> &RustField {
        &self.rust_fields[&slot]
    }

    /// The regions that its flow can come back to.
    pub(crate) fn loop_regions(&self) -> Vec<usize> {
        let is_repeated = |&start: &usize| {
            let mut reached = Vec::new();
            while let Some(next) = self.flow.iter().find_map(|arrow| {
                let is_reached =
                    arrow.from.region.is_some_and(|from| from == start || reached.contains(&from));
                arrow.to.region.filter(|to| is_reached && !reached.contains(to))
            }) {
                reached.push(next);
            }
            reached.contains(&start)
        };
        (0..self.regions.len()).filter(is_repeated).collect()
    }

    /// The slots that have accessors: each field, and then its subgroups.
    pub(crate) fn named_slots(&self) -> impl Iterator<Item = Slot> {
        self.fields.iter().flat_map(|&field| std::iter::once(field).chain(self.subgroups_of(field)))
    }

    /// The constraint of an attribute or a property.
    pub fn attr_constraint(&self, index: usize) -> &Type {
        let constraint = &self.rust(Slot::Attribute(index)).constraint;
        constraint.as_ref().expect("the front end gives every attribute a constraint")
    }

    /// The presence of an attribute as it was declared. A default that only its constraint gives does not count: the
    /// runtime knows it, and the builder takes a value all the same.
    pub(crate) fn declared_presence(&self, index: usize) -> &Presence {
        match (&self.attributes[index].presence, &self.rust(Slot::Attribute(index)).default) {
            (Presence::Default, None) => &Presence::Required,
            (presence, _) => presence,
        }
    }

    /// Settles how the slots are written, for a tool that cannot ask rustc. `syntax_of` gets a slot's constraint.
    pub fn resolve(&mut self, syntax_of: impl Fn(&Type) -> Option<Syntax>) {
        self.declaration.has_stock_directives = true;
        for (slot, field) in &self.rust_fields {
            let syntax = match *slot {
                Slot::Operand(index) => &mut self.declaration.operands[index].syntax,
                Slot::Result(index) => &mut self.declaration.results[index].syntax,
                Slot::Attribute(index) => &mut self.declaration.attributes[index].syntax,
                Slot::Subgroup(index) => &mut self.declaration.subgroups[index].values.syntax,
                Slot::Region(_) | Slot::Successor(_) => continue,
            };
            if syntax.is_none() {
                *syntax = field.constraint.as_ref().and_then(&syntax_of);
            }
            if let (Some(index), Some(constraint)) = (slot.attribute(), &field.constraint) {
                // A bare enum is written as a property is.
                self.declaration.attributes[index].enum_syntax =
                    syntax_of(&syn::parse_quote!(EnumProp<#constraint>));
            }
        }
    }

    /// The `#[cfg]` attributes, which belong on every generated item.
    pub(crate) fn cfgs(&self) -> impl Iterator<Item = &Attribute> {
        self.attrs.iter().filter(|attr| attr.path().is_ident("cfg"))
    }

    /// The doc comments.
    pub fn docs(&self) -> impl Iterator<Item = &Attribute> {
        self.attrs.iter().filter(|attr| is_doc_comment(attr))
    }
}

impl std::ops::Deref for Op {
    type Target = Declaration;

    fn deref(&self) -> &Declaration {
        &self.declaration
    }
}
