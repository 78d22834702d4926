//! Chooses the types and the attributes of random ops, so that they tend to agree as verifiers want.

use super::choices::Choices;
use super::samples::Samples;
use crate::define::op::subgroups::Whole;
use crate::define::op::{Arity, AttrSlot, Slot, Tie, ValueDef};
use crate::{Attribute, Context, OpDef, Type};

type ShapeRelation = fn(&[i64], &[i64]) -> bool;

/// The ways in which a verifier may want the shape of one type to follow from that of another.
const SHAPE_RELATIONS: &[ShapeRelation] = &[
    |one, other| one == other,
    |one, other| one.len() == other.len(),
    |one, other| one.iter().rev().eq(other),
    |one, other| {
        one.len().abs_diff(other.len()) == 1 && one.iter().all(|size| other.contains(size))
    },
    |one, other| one.iter().all(|size| other.contains(size)),
    |_, _| true,
];

pub(super) struct Signatures<'a, 'c> {
    ctx: &'c Context,
    samples: &'a Samples<'c>,
    pub(super) choices: &'a mut Choices,
    /// What has been used so far. Verifiers mostly want things to agree, so these are used again readily.
    types: Vec<Type>,
    lists: Vec<Vec<Type>>,
}

type TypeTest = Box<dyn Fn(&Context, Type) -> bool>;

/// What one instance of an op should be like. Groups are counted through the operands and then the results.
pub(super) struct Wishes {
    pub(super) op: &'static OpDef,
    /// How many values a group has.
    pub(super) lengths: Vec<(usize, usize)>,
    /// What the type of a member of a group passes.
    pub(super) tests: Vec<(usize, usize, TypeTest)>,
    /// What the type of a member of a group is.
    pub(super) types: Vec<(usize, usize, Type)>,
    /// What a slot holds.
    pub(super) attributes: Vec<(usize, Option<Attribute>)>,
}

impl Wishes {
    pub(super) fn new(op: &'static OpDef) -> Self {
        Self {
            op,
            lengths: Vec::new(),
            tests: Vec::new(),
            types: Vec::new(),
            attributes: Vec::new(),
        }
    }
}

/// Keeps the `candidates` that pass `test`, unless none does.
fn prefer<T: Copy>(candidates: &mut Vec<T>, test: impl Fn(T) -> bool) {
    if candidates.iter().any(|&candidate| test(candidate)) {
        candidates.retain(|&candidate| test(candidate));
    }
}

/// The place of `slot` among the operand groups, the result groups and then the subgroups.
fn position(op: &OpDef, slot: Slot) -> Option<usize> {
    match slot {
        Slot::Operand(group) => Some(group),
        Slot::Result(group) => Some(op.operands.len() + group),
        Slot::Subgroup(index) => Some(op.operands.len() + op.results.len() + index),
        Slot::Attr(_) => None,
    }
}

fn groups(op: &OpDef) -> impl Iterator<Item = &'static ValueDef> + use<> {
    op.operands.iter().chain(op.results).chain(op.subgroups.iter().map(|subgroup| &subgroup.values))
}

/// The types of the subgroups of `whole` among `types`, if it has any.
pub(super) fn types_of_whole(op: &OpDef, whole: Whole, types: &[Vec<Type>]) -> Option<Vec<Type>> {
    let mut parts = op
        .subgroups_of(whole)
        .filter_map(|(index, _)| position(op, Slot::Subgroup(index)))
        .peekable();
    parts.peek()?;
    Some(parts.flat_map(|position| &types[position]).copied().collect())
}

impl<'a, 'c> Signatures<'a, 'c> {
    pub(super) fn new(
        ctx: &'c Context,
        samples: &'a Samples<'c>,
        choices: &'a mut Choices,
    ) -> Self {
        Self { ctx, samples, choices, types: Vec::new(), lists: Vec::new() }
    }

    /// The types of the operand groups, the result groups and the subgroups of `op`, and its attributes.
    pub(super) fn of(
        &mut self,
        op: &OpDef,
        wishes: Option<&Wishes>,
    ) -> (Vec<Vec<Type>>, Vec<Option<Attribute>>) {
        self.types.extend(wishes.iter().flat_map(|wishes| &wishes.types).map(|&(_, _, ty)| ty));
        let mut types: Vec<_> = groups(op).map(|group| self.list(Some(group))).collect();
        // Attributes are chosen to fit the types. Where none does, the types give way.
        self.obey_ties(op, &[], &mut types);
        wishes.inspect(|wishes| self.grant(wishes, &mut types));
        let mut attributes: Vec<_> =
            (0..op.attrs.len()).map(|slot| self.attribute(op, slot, &types)).collect();
        for &(slot, attribute) in wishes.iter().flat_map(|wishes| &wishes.attributes) {
            attributes[slot] = attribute;
        }
        self.obey_ties(op, &attributes, &mut types);
        let wholes = (0..op.operands.len())
            .map(Whole::Operand)
            .chain((0..op.results.len()).map(Whole::Result));
        for (position, whole) in wholes.enumerate() {
            if let Some(joined) = types_of_whole(op, whole, &types) {
                types[position] = joined;
            }
        }
        (types, attributes)
    }

    /// Changes `types` as far as `wishes` say.
    fn grant(&mut self, wishes: &Wishes, types: &mut [Vec<Type>]) {
        let (ctx, groups) = (self.ctx, Vec::from_iter(groups(wishes.op)));
        for &(position, length) in &wishes.lengths {
            types[position].resize_with(length, || self.ty(Some(groups[position])));
        }
        self.obey_ties(wishes.op, &[], types);
        // A type gives way wherever it stands and fits, so that those which had to be equal still are.
        let substitute = |types: &mut [Vec<Type>], old: Type, new: Type| {
            let fitting =
                types.iter_mut().zip(&groups).filter(|(_, group)| (group.rule.matches)(ctx, new));
            fitting.flat_map(|(list, _)| list).filter(|ty| **ty == old).for_each(|ty| *ty = new);
        };
        for (position, index, test) in &wishes.tests {
            let Some(&old) = types[*position].get(*index).filter(|ty| !test(ctx, **ty)) else {
                continue;
            };
            let families = self.samples.types_for(Some(groups[*position]));
            let passing = families
                .iter()
                .map(|all| Vec::from_iter(all.iter().copied().filter(|ty| test(ctx, *ty))));
            let passing: Vec<Vec<Type>> = passing.filter(|family| !family.is_empty()).collect();
            let family = self.choices.pick(&Vec::from_iter(&passing));
            substitute(
                types,
                old,
                family.and_then(|family| self.choices.pick(family)).unwrap_or(old),
            );
        }
        for &(position, index, new) in &wishes.types {
            types[position].get(index).copied().inspect(|&old| substitute(types, old, new));
        }
    }

    fn ty(&mut self, group: Option<&ValueDef>) -> Type {
        let ctx = self.ctx;
        let fits = |ty: &Type| group.is_none_or(|group| (group.rule.matches)(ctx, *ty));
        let used: Vec<Type> = self.types.iter().copied().filter(fits).collect();
        let default = group.and_then(|group| group.default_type).filter(|_| self.choices.one_in(2));
        let ty = default
            .map(|ty| ty(ctx))
            .or_else(|| if self.choices.one_in(2) { None } else { self.choices.pick(&used) })
            .or_else(|| group?.rule.build.map(|build| build(ctx)))
            .or_else(|| self.new_type(group))
            // No sample fits, but a tie or inference may yet replace it.
            .unwrap_or(Type::NONE);
        self.types.extend([ty].into_iter().chain(ty.element_type(ctx)));
        ty
    }

    /// A sample that is mostly like one of the types that were used.
    fn new_type(&mut self, group: Option<&ValueDef>) -> Option<Type> {
        let (ctx, families) = (self.ctx, self.samples.types_for(group));
        let mut models = self.types.clone();
        prefer(&mut models, |ty| ty.is_shaped(ctx));
        let model = self.choices.pick(&models);
        let mut families: Vec<&Vec<Type>> = families.iter().collect();
        if let Some(model) = model.filter(|_| !self.choices.one_in(3)) {
            let kind = |ty: Type| std::mem::discriminant(ty.kind(ctx));
            prefer(&mut families, |family| kind(family[0]) == kind(model));
        }
        let mut candidates = self.choices.pick(&families)?.clone();
        if let Some(model) = model.filter(|_| !self.choices.one_in(4)) {
            prefer(&mut candidates, |ty| {
                ty.element_type_or_self(ctx) == model.element_type_or_self(ctx)
            });
        }
        if let Some(shape) = model.and_then(|model| model.shape(ctx)) {
            let is_related = self.choices.pick(SHAPE_RELATIONS)?;
            prefer(&mut candidates, |ty| ty.shape(ctx).is_some_and(|own| is_related(own, shape)));
        }
        self.choices.pick(&candidates)
    }

    pub(super) fn count(&mut self, arity: Arity) -> usize {
        match arity {
            Arity::One => 1,
            Arity::Optional => self.choices.below(2),
            Arity::NonEmpty => 1 + self.choices.below(2),
            Arity::Variadic | Arity::Nested(_) => self.choices.below(3),
        }
    }

    /// The types of a group of values, or of a block's arguments.
    pub(super) fn list(&mut self, group: Option<&ValueDef>) -> Vec<Type> {
        let (ctx, arity) = (self.ctx, group.map_or(Arity::Variadic, |group| group.arity));
        let fits = |list: &&Vec<Type>| {
            arity == Arity::Variadic
                && list.iter().all(|ty| group.is_none_or(|group| (group.rule.matches)(ctx, *ty)))
        };
        let used: Vec<&Vec<Type>> = self.lists.iter().filter(fits).collect();
        if let Some(list) = self.choices.pick(&used).filter(|_| !self.choices.one_in(4)) {
            return list.clone();
        }
        let list: Vec<Type> = (0..self.count(arity)).map(|_| self.ty(group)).collect();
        self.lists.extend((arity != Arity::One).then(|| list.clone()));
        list
    }

    fn attribute(&mut self, op: &OpDef, slot: usize, types: &[Vec<Type>]) -> Option<Attribute> {
        let (ctx, declared) = (self.ctx, &op.attrs[slot]);
        if !matches!(declared.presence, crate::define::op::Presence::Required)
            && self.choices.one_in(2)
        {
            return None;
        }
        let first_of = |other: Slot| types[position(op, other)?].first().copied();
        let tied = op.ties.iter().find_map(|tie| match *tie {
            Tie::All(slots) | Tie::Alike(_, slots) if slots.contains(&Slot::Attr(slot)) => {
                slots.iter().find_map(|&other| first_of(other))
            }
            Tie::Map(from, to, map) if to == Slot::Attr(slot) => map(ctx, first_of(from)?),
            _ => None,
        });
        let model =
            tied.or_else(|| self.choices.pick(&self.types).filter(|_| self.choices.one_in(2)));
        let mut derived = model.map_or_else(Vec::new, |model| self.derived(declared, model));
        derived.retain(|attr| tied.is_none() || attr.ty(ctx) == tied);
        self.choices
            .pick(&derived)
            .or_else(|| self.choices.pick(&self.samples.attributes_for(declared)))
    }

    fn derived(&self, slot: &AttrSlot, model: Type) -> Vec<Attribute> {
        let all = self.samples.derived_from(model);
        all.iter().copied().filter(|&attr| (slot.rule.matches)(self.ctx, attr)).collect()
    }

    fn obey_ties(&mut self, op: &OpDef, attributes: &[Option<Attribute>], types: &mut [Vec<Type>]) {
        // One tie may depend on a later one.
        for tie in op.ties.iter().chain(op.ties) {
            self.obey(op, *tie, attributes, types);
        }
    }

    /// Changes `types` so that `tie` holds.
    fn obey(
        &mut self,
        op: &OpDef,
        tie: Tie,
        attributes: &[Option<Attribute>],
        types: &mut [Vec<Type>],
    ) {
        let ctx = self.ctx;
        let of = |slot| match slot {
            Slot::Attr(slot) => {
                Vec::from_iter(attributes.get(slot).and_then(|attr| (*attr)?.ty(ctx)))
            }
            _ => position(op, slot).map(|position| types[position].clone()).unwrap_or_default(),
        };
        let (mut sources, targets): (Vec<Type>, Vec<usize>) = match tie {
            Tie::OperandsAndResults => {
                let count = op.operands.len() + op.results.len();
                (types[..count].concat(), (0..count).collect())
            }
            Tie::Operands => {
                (types[..op.operands.len()].concat(), (0..op.operands.len()).collect())
            }
            // One type for all could break their own constraints, so this is left to their likeness.
            Tie::Alike(..) => return,
            Tie::All(slots) => {
                let mut leaders = slots.to_vec();
                prefer(&mut leaders, |slot| position(op, slot).is_none() && !of(slot).is_empty());
                (
                    leaders.into_iter().flat_map(of).collect(),
                    slots.iter().filter_map(|&slot| position(op, slot)).collect(),
                )
            }
            Tie::Map(_, to, _)
            | Tie::MapList(_, to, _)
            | Tie::Join(_, to, _)
            | Tie::JoinLists(_, to, _) => (
                tie.apply(ctx, |slot| Some(of(slot).into())).unwrap_or_default().into_vec(),
                Vec::from_iter(position(op, to)),
            ),
        };
        let groups: Vec<_> = groups(op).collect();
        let is_list = |slot| {
            op.group(slot)
                .is_some_and(|group| matches!(group.arity, Arity::Variadic | Arity::NonEmpty))
        };
        let list = match tie {
            Tie::All(slots) if slots.iter().all(|&slot| is_list(slot)) => Some(of(slots[0])),
            Tie::Map(from, to, _) if is_list(from) && is_list(to) => Some(sources.clone()),
            _ => tie.is_ranged().then(|| sources.clone()),
        };
        if let Some(list) = list {
            return targets.into_iter().for_each(|target| types[target].clone_from(&list));
        }
        // The narrowest constraint leads.
        prefer(&mut sources, |ty| {
            targets.iter().all(|&target| (groups[target].rule.matches)(ctx, ty))
        });
        let Some(&leader) = sources.first() else { return };
        targets.into_iter().for_each(|target| types[target].fill(leader));
        if !self.types.contains(&leader) {
            self.types.push(leader);
        }
    }
}
