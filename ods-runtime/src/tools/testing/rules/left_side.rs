//! Random instances of a rule's left side. Each op is made with placeholders, which the ops below it then replace.

use foldhash::HashMap;

use super::constants::{materialize, random_constant, random_float, random_int};
use crate::define::op::parts::Part;
use crate::tools::testing::choices::Choices;
use crate::tools::testing::instance::Generator;
use crate::tools::testing::samples::Samples;
use crate::tools::testing::signature::Wishes;
use crate::transform::rewrite::rules::building::attribute_of;
use crate::transform::rewrite::rules::fields::find;
use crate::transform::rewrite::rules::matching::Test;
use crate::transform::rewrite::rules::numbers::{Number, is_of_a_dialect};
use crate::transform::rewrite::rules::shape::{Demand, OpShape};
use crate::verify::verify_without_symbol_uses;
use crate::{
    Attribute, Builder, Context, Error, InsertPoint, Ir, Location, OpDef, OpId, OpState, Result,
    Type, Value,
};

/// How often one op is made anew before the whole instance is.
const TRIES_PER_OP: usize = 8;

/// A valid module that is likely to match `shape`, and its root.
pub(super) fn instance<'c>(
    ir: &mut Ir<'c>,
    samples: &Samples<'c>,
    choices: &mut Choices,
    shape: &OpShape,
) -> Result<[OpId; 2]> {
    let mut left = LeftSide {
        ir,
        samples,
        choices,
        values: HashMap::default(),
        attributes: HashMap::default(),
    };
    let wishes = left.wishes(shape, None);
    let (module, root) = Generator::new(left.ir, samples, left.choices).module_with(wishes)?;
    verify_without_symbol_uses(module, left.ir)?;
    left.fill(root, shape)?;
    let results = root.results(ir).to_vec();
    if !results.is_empty() {
        let mut user = OpState::new(ir.ctx().op_kind("other.use"), Location::UNKNOWN);
        user.add_operands(&results);
        Builder::after(ir, root).create(user);
    }
    verify_without_symbol_uses(module, ir)?;
    Ok([module, root])
}

struct LeftSide<'a, 'c> {
    ir: &'a mut Ir<'c>,
    samples: &'a Samples<'c>,
    choices: &'a mut Choices,
    /// What each name stands for so far.
    values: HashMap<&'static str, Vec<Value>>,
    attributes: HashMap<&'static str, Option<Attribute>>,
}

fn names(demands: &[Demand]) -> impl Iterator<Item = &'static str> {
    demands
        .iter()
        .filter_map(|demand| if let Demand::Name(name) = demand { Some(*name) } else { None })
}

/// What is asked of the member at `index` of `count`, besides what is asked of their whole field.
fn of_member(demands: &'static [Demand], index: usize, count: usize) -> &'static [Demand] {
    let listed = demands.iter().find_map(|demand| match *demand {
        Demand::List(members, Some(rest)) if index >= rest => Some(
            (index + members.len())
                .checked_sub(count)
                .filter(|at| *at >= rest)
                .and_then(|at| members.get(at)),
        ),
        Demand::List(members, _) => Some(members.get(index)),
        _ => None,
    });
    listed.map_or(demands, |member| member.copied().unwrap_or_default())
}

/// Whether a value of the type `ty` could meet `demands`.
fn suits(ctx: &Context, demands: &[Demand], ty: Type) -> bool {
    let (element, is_static) =
        (ty.element_type_or_self(ctx), !ty.is_shaped(ctx) || ty.element_count(ctx).is_some());
    demands.iter().all(|demand| match demand {
        Demand::Meets(Test::Type(admits)) => admits(ctx, ty),
        Demand::Int(_) | Demand::Float(_) if is_of_a_dialect(ctx, ty) => true,
        Demand::Int(_) => is_static && element.constant_width(ctx).is_some(),
        Demand::Float(_) => is_static && element.as_float(ctx).is_some(),
        Demand::Constant => is_static,
        Demand::Op(shape) => {
            (shape.definition)().results.iter().any(|group| (group.rule.matches)(ctx, ty))
        }
        _ => true,
    })
}

fn parts(shape: &OpShape) -> impl Iterator<Item = (Part, &'static [Demand])> {
    shape
        .fields
        .iter()
        .filter_map(|&(name, demands)| Some((find((shape.definition)(), name)?, demands)))
}

impl LeftSide<'_, '_> {
    /// What the op of `shape` should be like. `result` is the group and the type of the result that is needed.
    fn wishes(&mut self, shape: &OpShape, result: Option<(usize, Type)>) -> Wishes {
        let op = (shape.definition)();
        let mut wishes = Wishes::new(op);
        for (part, demands) in parts(shape) {
            match part {
                Part::Operand(group) => self.wish_for_values(&mut wishes, group, demands),
                Part::Result(group) => {
                    self.wish_for_values(&mut wishes, op.operands.len() + group, demands)
                }
                Part::Attr(slot) => wishes
                    .attributes
                    .extend(self.attribute(op, slot, demands).map(|attr| (slot, attr))),
                Part::Region(_) | Part::Successor(_) | Part::Subgroup(_) => {}
            }
        }
        if let Some((group, ty)) = result {
            wishes.types.push((op.operands.len() + group, 0, ty));
            wishes.lengths.push((op.operands.len() + group, 1));
        }
        wishes
    }

    fn wish_for_values(
        &mut self,
        wishes: &mut Wishes,
        position: usize,
        demands: &'static [Demand],
    ) {
        let named = names(demands).find_map(|name| self.values.get(name));
        let length = named.map(Vec::len).or_else(|| {
            demands.iter().find_map(|demand| match *demand {
                Demand::List(members, rest) => {
                    Some(members.len() + rest.map_or(0, |_| self.choices.below(3)))
                }
                Demand::Present(is_present) => Some(is_present.into()),
                Demand::Op(_) | Demand::Constant | Demand::Int(_) | Demand::Float(_) => Some(1),
                _ => None,
            })
        });
        wishes.lengths.extend(length.map(|length| (position, length)));
        for index in 0..length.unwrap_or(1) {
            let own = of_member(demands, index, length.unwrap_or(1));
            let known = named
                .map(|all| all[index])
                .or_else(|| names(own).find_map(|name| self.values.get(name)?.first().copied()));
            wishes.types.extend(known.map(|value| (position, index, value.ty(self.ir))));
            wishes.tests.push((position, index, Box::new(move |ctx, ty| suits(ctx, own, ty))));
        }
    }

    /// The attribute to put into `slot`, or its absence, if the demands lead to one.
    fn attribute(
        &mut self,
        op: &OpDef,
        slot: usize,
        demands: &[Demand],
    ) -> Option<Option<Attribute>> {
        let ctx = self.ir.ctx();
        if let Some(&known) = names(demands).find_map(|name| self.attributes.get(name)) {
            return Some(known);
        }
        let (mut candidates, mut is_asked) =
            (self.samples.attributes_for(&op.attrs[slot]).to_vec(), false);
        for demand in demands {
            match demand {
                Demand::Present(false) => return Some(None),
                Demand::OneOf(values) if let Some(make) = self.choices.pick(values) => {
                    // Of a range, only the bounds are listed.
                    if values.len() == 1 || !self.choices.one_in(4) {
                        return Some(attribute_of(ctx, op, slot, &*make(self.ir)?));
                    }
                }
                Demand::Meets(Test::Attribute(admits)) => {
                    candidates.retain(|&attr| admits(ctx, attr))
                }
                Demand::Present(true) => {}
                _ => continue,
            }
            is_asked = true;
        }
        self.choices.pick(&candidates).filter(|_| is_asked).map(Some)
    }

    /// Notes what the names of `shape` stand for in `op`, and replaces its placeholders.
    fn fill(&mut self, op: OpId, shape: &OpShape) -> Result {
        for (part, demands) in parts(shape) {
            match part {
                Part::Operand(group) => self.fill_group(op, group, demands)?,
                Part::Attr(slot) => {
                    for name in names(demands) {
                        let known = *self.attributes.entry(name).or_insert(op.slots(self.ir)[slot]);
                        op.set_slot(self.ir, slot, known);
                    }
                }
                Part::Result(_) | Part::Region(_) | Part::Successor(_) | Part::Subgroup(_) => {}
            }
        }
        Ok(())
    }

    fn fill_group(&mut self, op: OpId, group: usize, demands: &'static [Demand]) -> Result {
        let placeholders = op.operand_group(self.ir, group).to_vec();
        let values = match names(demands).find_map(|name| self.values.get(name)) {
            Some(known) if known.len() == placeholders.len() => known.clone(),
            _ => {
                let is_list =
                    (op.definition(self.ir)).is_some_and(|op| op.operands[group].is_variable());
                let mut values = Vec::new();
                for (index, &placeholder) in placeholders.iter().enumerate() {
                    let own = of_member(demands, index, placeholders.len());
                    // The names of a whole list are not those of its members.
                    let has_own_names = !is_list || !std::ptr::eq(own, demands);
                    values.push(self.value(op, placeholder, own, has_own_names)?);
                }
                values
            }
        };
        op.set_operand_group(self.ir, group, &values);
        let unused = placeholders.iter().filter(|value| !value.is_used(self.ir));
        for placeholder in unused.filter_map(|value| value.defining_op(self.ir)).collect::<Vec<_>>()
        {
            placeholder.erase(self.ir);
        }
        names(demands)
            .for_each(|name| _ = self.values.entry(name).or_insert_with(|| values.clone()));
        Ok(())
    }

    /// A value for `user` that has the type of `placeholder`.
    fn value(
        &mut self,
        user: OpId,
        placeholder: Value,
        demands: &[Demand],
        has_own_names: bool,
    ) -> Result<Value> {
        let (ty, own_names) =
            (placeholder.ty(self.ir), || names(demands).filter(|_| has_own_names));
        if let Some(&[known]) =
            own_names().find_map(|name| self.values.get(name)).map(Vec::as_slice)
        {
            return Ok(known);
        }
        let nested = demands
            .iter()
            .find_map(|demand| if let Demand::Op(shape) = demand { Some(*shape) } else { None });
        let value = match (nested, self.constant(user, ty, demands)) {
            (Some(shape), _) => self.nested(user, shape, ty)?,
            (None, Some(constant)) => constant
                .and_then(|constant| materialize(self.ir, user, constant, ty))
                .ok_or_else(|| {
                    Error::message(
                        "no registered dialect builds the constant that its left side needs",
                    )
                })?,
            // Two names may well stand for one value.
            (None, None) if self.choices.one_in(8) => {
                let earlier =
                    user.operands(self.ir).iter().take_while(|&&other| other != placeholder);
                let alike =
                    Vec::from_iter(earlier.copied().filter(|other| other.ty(self.ir) == ty));
                self.choices.pick(&alike).unwrap_or(placeholder)
            }
            (None, None) => placeholder,
        };
        own_names().for_each(|name| _ = self.values.insert(name, vec![value]));
        Ok(value)
    }

    /// A constant of the type `ty` for demands that ask for one. It is `Some(None)` if none is found.
    fn constant(&mut self, user: OpId, ty: Type, demands: &[Demand]) -> Option<Option<Attribute>> {
        let (ctx, ir, choices) = (self.ir.ctx(), &mut *self.ir, &mut *self.choices);
        demands.iter().find_map(|demand| {
            let number = match demand {
                Demand::Int([]) => random_int(ctx, ty, choices),
                Demand::Int(listed) => choices.pick(listed)?(ir).map(Number::SmallInt),
                Demand::Float([]) => random_float(choices),
                Demand::Float(listed) => choices.pick(listed)?(ir).map(Number::Double),
                Demand::Constant | Demand::Meets(Test::Attribute(_)) => {
                    return Some(random_constant(ir, user, ty, self.samples, choices));
                }
                _ => return None,
            };
            Some(number.and_then(|number| number.attribute(ctx, ty)))
        })
    }

    /// Makes an op of `shape` in front of `user`, and gives its result of the type `ty`.
    fn nested(&mut self, user: OpId, shape: &OpShape, ty: Type) -> Result<Value> {
        let op = (shape.definition)();
        let group = match shape.result.and_then(|name| find(op, name)) {
            Some(Part::Result(group)) => group,
            _ if op.results.is_empty() => {
                return Err(Error::message(format!("'{}' has no results", op.name)));
            }
            _ => self.choices.below(op.results.len()),
        };
        let mut tries = 1;
        let (made, result) = loop {
            match self.try_nested(user, shape, group, ty) {
                Err(_) if tries < TRIES_PER_OP => tries += 1,
                outcome => break outcome?,
            }
        };
        self.fill(made, shape)?;
        Ok(result)
    }

    fn try_nested(
        &mut self,
        user: OpId,
        shape: &OpShape,
        group: usize,
        ty: Type,
    ) -> Result<(OpId, Value)> {
        let block = InsertPoint::Before(user).block(self.ir);
        let (last, wishes) = (block.last_op(self.ir), self.wishes(shape, Some((group, ty))));
        let made = Generator::new(self.ir, self.samples, self.choices).op_with(block, wishes);
        let new = std::iter::successors(block.last_op(self.ir), |op| op.previous(self.ir));
        let new: Vec<OpId> = new.take_while(|op| Some(*op) != last).collect();
        new.iter().rev().for_each(|op| op.move_to(self.ir, InsertPoint::Before(user)));
        let checked = made.and_then(|made| {
            verify_without_symbol_uses(made, self.ir)?;
            let result =
                made.result_group(self.ir, group).first().filter(|result| result.ty(self.ir) == ty);
            let [inner, outer] = [made, user].map(|op| op.name(self.ir));
            let result = result.ok_or_else(|| {
                Error::message(format!("'{inner}' gives no type that '{outer}' takes"))
            })?;
            Ok((made, *result))
        });
        if checked.is_err() {
            new.into_iter().for_each(|op| op.erase(self.ir));
        }
        checked
    }
}
