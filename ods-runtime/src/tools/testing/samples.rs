//! The types and attributes that random instances are made of.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

use super::texts::Vocabulary;
use super::values::{self, Definition};
use crate::define::op::{AttrSlot, ValueDef};
use crate::{AttrDef, Attribute, Context, DialectDef, Element, Ir, OpId, Type};

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "i32", "i1", "i8", "i16", "i64", "i128", "si8", "si32", "si64", "ui8", "ui32", "ui64", "index", "f32", "f16",
    "bf16", "f64", "none", "complex<f32>", "complex<f64>", "tuple<>", "tuple<i32, f32>", "() -> ()", "(i32) -> i32",
    "(i32, f32) -> (i1, i8)", "!other.type<4>",
];
#[rustfmt::skip]
const SHAPES: &[&str] = &[
    "4x", "", "?x", "1x", "2x", "3x", "8x", "16x", "32x", "[4]x", "*x", "4x?x", "?x4x", "?x?x", "1x1x", "2x2x",
    "4x4x", "1x4x", "4x1x", "2x4x", "4x2x", "1x1x1x", "2x2x2x", "2x4x4x", "?x?x?x", "1x1x1x1x", "2x2x2x2x",
    "?x?x?x?x", "1x1x1x1x1x",
];
const ELEMENTS: &[&str] = &[
    "f32",
    "i32",
    "i1",
    "i8",
    "i16",
    "i64",
    "index",
    "f16",
    "bf16",
    "f64",
    "ui8",
    "si32",
    "complex<f32>",
];
/// The shaped types that are offered to the parsers of declared types and attributes.
const SHAPED: &[&str] = &[
    "tensor<4xf32>",
    "tensor<?x4xi32>",
    "tensor<*xf32>",
    "vector<4xf32>",
    "vector<2x4xi8>",
    "memref<4xf32>",
];
/// The types that are offered to an attribute that has one.
const SELF_TYPES: &[&str] =
    &["i32", "f32", "index", "complex<f32>", "tensor<4xf32>", "vector<4xi32>"];
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "0", "1", "-7", "64", "0 : i32", "1 : i32", "-2 : i32", "4 : i8", "4 : i16", "0 : index", "3 : index",
    "5 : si32", "-5 : si64", "2 : ui32", "2 : ui64", "true", "false", "unit", "1.5 : f32", "0x7FC00000 : f32",
    "-0.25", "\"a\"", "\"two words\\0A\"", "\"private\"", "@a", "@\"b c\"", "@a::@b", "[]", "[1, 2]", "[1 : i32]",
    "[\"a\"]", "[1.0 : f32, 2.0 : f32]", "[[0]]", "[[0, 1]]", "[{}]", "[{other.a}]", "[@a]", "[i32]", "{}",
    "{a = 1}", "array<i64>", "array<i64: 0>", "array<i64: 1>", "array<i64: 1, 2>", "array<i32>", "array<i32: 3, 4>",
    "array<i1: true>", "array<i8: 1>", "array<f32: 0.5>", "dense<1> : tensor<2xi32>",
    "dense<[1, 2]> : vector<2xi64>", "dense<7> : vector<1xi32>", "dense<0.5> : tensor<4xf32>",
    "dense<1> : tensor<1xindex>", "affine_map<(d0) -> (d0)>", "affine_map<(d0, d1) -> (d1, d0)>",
    "affine_set<(d0) : (d0 >= 0)>", "loc(\"a\":1:2)",
];
/// How many values of each declared type or attribute are looked for at least. The effort grows with this number.
const LEAST_VALUES: usize = 32;
/// How many of the values of each declared type or attribute go into ops.
const VALUES_IN_OPS: usize = 12;
/// How many are looked for of each that belongs to a dialect which is not being tested.
const FOREIGN_VALUES: usize = 3;

/// Types in families, such as floats or tensors. Choosing a family first keeps the large ones from crowding out
/// the others.
pub(super) type Families = Rc<[Vec<Type>]>;

pub(super) struct Samples<'c> {
    ctx: &'c Context,
    seed: u64,
    types: Vec<Type>,
    attributes: Vec<Attribute>,
    vocabulary: Vocabulary,
    /// The values of declared types and attributes: first those that were found, then those of examples.
    pub(super) declared: Vec<Element>,
    /// The dialects that are not being tested. Their values take long to find, so that waits until nothing else will do.
    others: Vec<&'static DialectDef>,
    foreign_types: OnceCell<Vec<Type>>,
    foreign_attributes: OnceCell<Vec<Attribute>>,
    /// The samples that meet each constraint, by its address.
    fitting_types: RefCell<HashMap<usize, Families>>,
    fitting_attributes: RefCell<HashMap<usize, Rc<[Attribute]>>>,
    derived: RefCell<HashMap<Type, Rc<[Attribute]>>>,
}

fn parsed<T>(
    ctx: &Context,
    parse: fn(&Context, &str) -> crate::Result<T>,
    texts: impl IntoIterator<Item: AsRef<str>>,
) -> Vec<T> {
    texts.into_iter().filter_map(|text| parse(ctx, text.as_ref()).ok()).collect()
}

impl<'c> Samples<'c> {
    /// The builtin samples, and values of each type and attribute of the dialect `tested`.
    pub(super) fn new(ctx: &'c Context, tested: &str, seed: u64, cases: usize) -> Self {
        let mut dialects = Vec::from_iter(ctx.dialects());
        dialects.sort_by_key(|dialect| dialect.name);
        let (tested, others): (Vec<_>, _) =
            dialects.into_iter().partition(|dialect| dialect.name == tested);
        let owned = |texts: &[&str]| texts.iter().map(ToString::to_string).collect::<Vec<_>>();
        let (type_texts, attribute_texts) = (owned(&[TYPES, SHAPED].concat()), owned(ATTRIBUTES));
        let mut samples = Self {
            ctx,
            seed,
            types: parsed(ctx, Type::parse, TYPES),
            attributes: parsed(ctx, Attribute::parse, ATTRIBUTES.iter().chain(TYPES)),
            vocabulary: Vocabulary::new(type_texts.clone(), attribute_texts.clone()),
            declared: Vec::new(),
            others,
            foreign_types: OnceCell::new(),
            foreign_attributes: OnceCell::new(),
            fitting_types: RefCell::default(),
            fitting_attributes: RefCell::default(),
            derived: RefCell::default(),
        };
        samples.explore_definitions(&tested, cases.max(LEAST_VALUES), type_texts, attribute_texts);
        samples.add_shaped_types();
        samples
    }

    /// A definition may need a value of another, so those that are left are tried again while any is found.
    fn explore_definitions(
        &mut self,
        dialects: &[&'static DialectDef],
        cases: usize,
        mut types: Vec<String>,
        mut attributes: Vec<String>,
    ) {
        let ctx = self.ctx;
        let mut has_foreign = false;
        let mut type_definitions: Vec<_> =
            dialects.iter().flat_map(|dialect| dialect.types).collect();
        let mut attr_definitions: Vec<_> =
            dialects.iter().flat_map(|dialect| dialect.attrs).collect();
        loop {
            let before = self.declared.len();
            type_definitions.retain(|definition| {
                let found = self.vocabulary.explore(
                    ctx,
                    (self.seed, definition.name),
                    cases,
                    &definition.parse,
                );
                let kept = self.keep(found);
                types.extend(kept.iter().take(2).map(|ty| format!("{:#}", ty.display(ctx))));
                self.types.extend(&kept);
                kept.is_empty()
            });
            attr_definitions.retain(|definition| {
                let kept = self.keep(self.explore_attribute(definition, cases));
                attributes.extend(
                    kept.iter().take(2).map(|attribute| format!("{:#}", attribute.display(ctx))),
                );
                self.attributes.extend(&kept);
                kept.is_empty()
            });
            if self.declared.len() == before {
                if has_foreign || (type_definitions.is_empty() && attr_definitions.is_empty()) {
                    return;
                }
                // Those that are left may need a value of another dialect.
                let (foreign_types, foreign_attributes) =
                    (self.foreign_types(), self.foreign_attributes());
                if foreign_types.is_empty() && foreign_attributes.is_empty() {
                    return;
                }
                types.extend(foreign_types.iter().map(|ty| format!("{:#}", ty.display(ctx))));
                attributes.extend(
                    foreign_attributes.iter().map(|attr| format!("{:#}", attr.display(ctx))),
                );
                has_foreign = true;
            }
            self.vocabulary = Vocabulary::new(types.clone(), attributes.clone());
        }
    }

    fn foreign_types(&self) -> &[Type] {
        self.foreign_types.get_or_init(|| {
            let definitions = self.others.iter().flat_map(|dialect| dialect.types);
            let found = definitions.flat_map(|definition| {
                self.vocabulary.explore(
                    self.ctx,
                    (self.seed, definition.name),
                    FOREIGN_VALUES,
                    &definition.parse,
                )
            });
            found.filter(|&ty| !values::is_excused(self.ctx, ty.into())).collect()
        })
    }

    fn foreign_types_and_containers(&self) -> impl Iterator<Item = Type> {
        self.foreign_types().iter().flat_map(|&ty| {
            let name = format!("{:#}", ty.display(self.ctx));
            std::iter::once(ty).chain(containers_of(self.ctx, &name, &SHAPES[..3]))
        })
    }

    /// Offers the values of the other dialects everywhere, for a verifier or a rule that may want them. It tells
    /// whether that added any.
    pub(super) fn widen(&mut self) -> bool {
        let types = Vec::from_iter(self.foreign_types_and_containers());
        let attributes = self.foreign_attributes().to_vec();
        let has_more = !types.is_empty() || !attributes.is_empty();
        self.types.extend(types);
        self.attributes.extend(attributes);
        self.others.clear();
        self.foreign_types.take();
        self.foreign_attributes.take();
        self.fitting_types.take();
        self.fitting_attributes.take();
        self.derived.take();
        has_more
    }

    fn foreign_attributes(&self) -> &[Attribute] {
        self.foreign_attributes.get_or_init(|| {
            let definitions = self.others.iter().flat_map(|dialect| dialect.attrs);
            let found = definitions
                .flat_map(|definition| self.explore_attribute(definition, FOREIGN_VALUES));
            found.filter(|&attr| !values::is_excused(self.ctx, attr.into())).collect()
        })
    }

    fn explore_attribute(&self, definition: &AttrDef, cases: usize) -> Vec<Attribute> {
        let ctx = self.ctx;
        let explore = |ty: Option<Type>, wanted| {
            self.vocabulary.explore(ctx, (self.seed, definition.name), wanted, &|parser| {
                (definition.parse)(parser, ty)
            })
        };
        let mut found = explore(None, cases);
        if found.first().is_none_or(|first| first.ty(ctx).is_some()) {
            let declared = self.one_of_each_declared_type().into_iter().take(SELF_TYPES.len());
            let types = parsed(ctx, Type::parse, SELF_TYPES).into_iter().chain(declared);
            found.extend(types.flat_map(|ty| explore(Some(ty), 2)));
        }
        found
    }

    fn one_of_each_declared_type(&self) -> Vec<Type> {
        let mut declared = self.types.clone();
        declared.retain(|ty| ty.definition(self.ctx).is_some());
        declared.dedup_by_key(|ty| Definition::of(self.ctx, (*ty).into()));
        declared
    }

    /// Notes the values that were `found` for one definition, and gives those that are to go into ops.
    fn keep<T: Copy + Into<Element>>(&mut self, mut found: Vec<T>) -> Vec<T> {
        found.retain(|&value| !values::is_excused(self.ctx, value.into()));
        self.declared.extend(found.iter().map(|&value| value.into()));
        let step = found.len().div_ceil(VALUES_IN_OPS).max(1);
        found.into_iter().step_by(step).collect()
    }

    /// Adds containers of the builtin elements and of one value of each declared type, and constants of a few shapes.
    fn add_shaped_types(&mut self) {
        let ctx = self.ctx;
        let declared = self.one_of_each_declared_type();
        let declared = declared.iter().map(|ty| (format!("{:#}", ty.display(ctx)), &SHAPES[..3]));
        for (element, shapes) in
            ELEMENTS.iter().map(|name| (name.to_string(), SHAPES)).chain(declared)
        {
            self.types.extend(containers_of(ctx, &element, shapes));
            let constants = ["@", "tensor<@>", "tensor<4x@>", "tensor<2x2x@>", "vector<4x@>"];
            let texts =
                constants.into_iter().flat_map(|ty| constants_of(&ty.replace('@', &element)));
            self.attributes.extend(parsed(ctx, Attribute::parse, texts));
        }
    }

    /// Adds the types and attributes that are used inside `root`. It comes before any instance is made.
    pub(super) fn learn(&mut self, ir: &Ir, root: OpId) {
        for op in root.walk(ir) {
            let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
            let arguments = blocks.flat_map(|block| block.arguments(ir));
            let values = op.operands(ir).iter().chain(op.results(ir)).chain(arguments);
            let attributes = op
                .slots(ir)
                .iter()
                .flatten()
                .chain(op.discardable_attrs(ir).iter().map(|entry| &entry.1));
            let used = values
                .map(|value| Element::from(value.ty(ir)))
                .chain(attributes.map(|&attr| attr.into()));
            used.for_each(|element| element.walk(self.ctx, |part| self.add(part)));
        }
    }

    fn add(&mut self, element: Element) {
        if Definition::of(self.ctx, element).is_some() && !self.declared.contains(&element) {
            self.declared.push(element);
        }
        match element {
            Element::Type(ty) if !self.types.contains(&ty) => self.types.push(ty),
            Element::Attribute(attr) if !self.attributes.contains(&attr) => {
                self.attributes.push(attr)
            }
            _ => {}
        }
    }

    /// The types that meet the constraint of `group`, or all.
    pub(super) fn types_for(&self, group: Option<&ValueDef>) -> Families {
        let (ctx, key) = (self.ctx, group.map_or(0, |group| std::ptr::from_ref(group.rule).addr()));
        let sort = || {
            let family =
                |ty: Type| (std::mem::discriminant(ty.kind(ctx)), Definition::of(ctx, ty.into()));
            let fits = |ty: &Type| group.is_none_or(|group| (group.rule.matches)(ctx, *ty));
            let mut fitting = Vec::from_iter(self.types.iter().copied().filter(fits));
            if fitting.is_empty() {
                fitting.extend(self.foreign_types_and_containers().filter(fits));
            }
            let mut families: Vec<Vec<Type>> = Vec::new();
            for ty in fitting {
                match families.iter_mut().find(|known| family(known[0]) == family(ty)) {
                    Some(known) => known.push(ty),
                    None => families.push(vec![ty]),
                }
            }
            families.into()
        };
        self.fitting_types.borrow_mut().entry(key).or_insert_with(sort).clone()
    }

    /// The attributes that meet the constraint of `slot`, among them those that only its own parser makes.
    pub(super) fn attributes_for(&self, slot: &AttrSlot) -> Rc<[Attribute]> {
        let (ctx, rule) = (self.ctx, slot.rule);
        let gather = || {
            let mut all = self.vocabulary.explore(ctx, self.seed, VALUES_IN_OPS, &rule.parse);
            all.retain(|&attr| !values::is_excused(ctx, attr.into()));
            let fits = |attr: &Attribute| (rule.matches)(ctx, *attr);
            all.extend(&self.attributes);
            all.retain(fits);
            if all.is_empty() {
                all.extend(self.foreign_attributes().iter().copied().filter(fits));
            }
            all.into()
        };
        self.fitting_attributes
            .borrow_mut()
            .entry(std::ptr::from_ref(rule).addr())
            .or_insert_with(gather)
            .clone()
    }

    /// The attributes that a verifier may want beside a value of type `ty`: that type, constants of it, its shape,
    /// and lists with an entry for each dimension.
    pub(super) fn derived_from(&self, ty: Type) -> Rc<[Attribute]> {
        let ctx = self.ctx;
        let derive = || {
            let name = format!("{:#}", ty.display(ctx));
            let mut texts = Vec::from(constants_of(&name));
            if let Some(shape) = ty.shape(ctx) {
                let (rank, axes) = (shape.len(), (0..).take(shape.len()));
                let reversed = axes.clone().map(|axis| rank as i64 - 1 - axis).collect();
                let lists: [Vec<i64>; 5] =
                    [shape.to_vec(), axes.collect(), reversed, vec![0; rank], vec![1; rank]];
                texts.extend(lists.iter().flat_map(|list| lists_of(list)));
                let dimensions =
                    Vec::from_iter((0..rank).map(|axis| format!("d{axis}"))).join(", ");
                texts.push(format!("affine_map<({dimensions}) -> ({dimensions})>"));
            }
            let is_foreign = ty.definition(ctx).is_some_and(|definition| {
                self.others
                    .iter()
                    .flat_map(|dialect| dialect.types)
                    .any(|other| other.name == definition.name)
            });
            let foreign = if is_foreign { self.foreign_attributes() } else { &[] };
            let of_type = self
                .attributes
                .iter()
                .chain(foreign)
                .copied()
                .filter(|attr| attr.ty(ctx) == Some(ty));
            let all = parsed(ctx, Attribute::parse, texts).into_iter().chain(of_type);
            all.chain([Attribute::from_type(ctx, ty)]).collect()
        };
        self.derived.borrow_mut().entry(ty).or_insert_with(derive).clone()
    }
}

/// The tensors, vectors and memrefs of these shapes that can hold the type `element`.
fn containers_of(ctx: &Context, element: &str, shapes: &[&str]) -> Vec<Type> {
    let texts = ["tensor", "vector", "memref"].into_iter().flat_map(|container| {
        shapes.iter().map(move |shape| format!("{container}<{shape}{element}>"))
    });
    parsed(ctx, Type::parse, texts)
}

/// Texts of which at most one is a constant of the type `ty`.
fn constants_of(ty: &str) -> [String; 4] {
    ["1", "1.0", "dense<1>", "dense<1.0>"].map(|value| format!("{value} : {ty}"))
}

/// The ways to keep `numbers` in an attribute.
fn lists_of(numbers: &[i64]) -> [String; 5] {
    let with = |suffix: &str| {
        Vec::from_iter(numbers.iter().map(|number| format!("{number}{suffix}"))).join(", ")
    };
    let (plain, colon) = (with(""), if numbers.is_empty() { "" } else { ": " });
    [
        format!("array<i64{colon}{plain}>"),
        format!("array<i32{colon}{plain}>"),
        format!("[{plain}]"),
        format!("[{}]", with(" : i32")),
        format!("dense<[{plain}]> : tensor<{}xi64>", numbers.len()),
    ]
}
