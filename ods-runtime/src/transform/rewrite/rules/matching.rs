//! What the left side of a rule calls.

use std::any::Any;
use std::marker::PhantomData;

use super::fields::definition;
use super::{Attempt, Stage};
use crate::define::constraint::{AttrConstraint, TypeConstraint};
use crate::define::op::Presence;
use crate::define::op::parts::{self, Part};
use crate::define::traits::Commutative;
use crate::{Attribute, Context, Ir, Op, OpDef, OpId, Type, Value};

/// Counts through the ways to order operands, with one bit for each choice that a run comes to.
pub(super) struct Orders {
    commutes: bool,
    swaps: u64,
    asked: u32,
}

impl Orders {
    pub(super) fn new(commutes: bool) -> Self {
        Self { commutes, swaps: 0, asked: 0 }
    }

    fn swaps_next(&mut self) -> bool {
        self.asked += 1;
        self.swaps.unbounded_shr(self.asked - 1) & 1 == 1
    }

    /// Turns the last choice that is still to be turned, if there is one, and starts the later ones afresh.
    pub(super) fn advance(&mut self) -> bool {
        let asked = std::mem::take(&mut self.asked).min(u64::BITS);
        let Some(last) = (0..asked).rfind(|choice| self.swaps >> choice & 1 == 0) else {
            return false;
        };
        self.swaps = self.swaps & ((1 << last) - 1) | 1 << last;
        true
    }
}

/// An op of the left side.
#[derive(Clone, Copy)]
pub struct Node {
    /// The op.
    pub op: OpId,
    /// Its two operands, if they are read in the other order.
    swapped: Option<[Value; 2]>,
}

impl Attempt<'_> {
    /// Starts a run.
    pub fn root(&mut self, ir: &Ir) -> Node {
        self.matched.clear();
        self.constants.clear();
        self.stage = Stage::Matching;
        self.enter(ir, self.root)
    }

    /// The op that defines `value`, if it is an `O`.
    #[inline]
    pub fn defining<O: Op>(&mut self, ir: &Ir, value: Value) -> Option<Node> {
        self.defining_as(ir, value, definition::<O>())
    }

    fn defining_as(&mut self, ir: &Ir, value: Value, wanted: &'static OpDef) -> Option<Node> {
        let op = value.defining_op(ir)?;
        // In a graph or in dead code an op can be its own operand, and a rule would look through it without end.
        let fits = std::ptr::eq(op.definition(ir)?, wanted) && !op.operands(ir).contains(&value);
        fits.then(|| self.enter(ir, op))
    }

    fn enter(&mut self, ir: &Ir, op: OpId) -> Node {
        self.matched.push(op);
        let swapped = match *op.operands(ir) {
            [a, b] if self.orders.commutes && a != b && op.has_trait::<Commutative>(ir) => {
                self.orders.swaps_next().then_some([a, b])
            }
            _ => None,
        };
        Node { op, swapped }
    }

    /// Two fields, in the order whose turn it is.
    pub fn either<T: PartialEq>(&mut self, one: T, other: T) -> (T, T) {
        if one != other && self.orders.swaps_next() { (other, one) } else { (one, other) }
    }

    /// The constant that `value` is.
    pub fn constant(&mut self, ir: &Ir, value: Value) -> Option<Attribute> {
        let constant = value.constant(ir)?;
        self.constants.extend(value.defining_op(ir));
        Some(constant)
    }

    /// The values into which a conversion has split `operands`. One that is not split stands for itself.
    pub fn parts(&self, operands: Vec<Value>) -> Vec<Value> {
        match self.lowering {
            Some(lowering) => lowering.all_parts(&operands),
            None => operands,
        }
    }

    /// Says that the left side has matched.
    pub fn start_guard(&mut self) {
        self.stage = Stage::Guarding;
    }
}

impl Node {
    /// An op that is read as it is.
    pub fn of(op: OpId) -> Self {
        Self { op, swapped: None }
    }

    /// A field, as the op's struct holds it. It is `None` if the op is malformed.
    #[inline]
    pub fn read<T: 'static>(self, ir: &Ir, part: Part, _: PhantomData<T>) -> Option<T> {
        let mut field = None::<T>;
        // Single operands are most of what rules read, and this test costs nothing at run time.
        match ((&mut field as &mut dyn Any).downcast_mut::<Option<Value>>(), part) {
            (Some(field), Part::Operand(group)) => *field = self.operand(ir, group),
            _ => self.read_into(ir, part, &mut field),
        }
        field
    }

    fn operand(self, ir: &Ir, group: usize) -> Option<Value> {
        self.op.operand_group(ir, group).first().map(|&value| self.in_order(value))
    }

    fn in_order(self, value: Value) -> Value {
        match self.swapped {
            Some([a, b]) if value == a => b,
            Some([a, _]) => a,
            None => value,
        }
    }

    fn read_into(self, ir: &Ir, part: Part, field: &mut dyn Any) {
        let op = self.op;
        match part {
            Part::Operand(group) => match field.downcast_mut::<Option<Vec<Vec<Value>>>>() {
                Some(field) => *field = Some(parts::nested_operands(op, ir, group).to_vecs()),
                None => fill(
                    field,
                    op.operand_group(ir, group).iter().map(|&value| self.in_order(value)),
                ),
            },
            Part::Result(_) | Part::Subgroup(_) => {
                let values = part.values().map_or(&[][..], |values| parts::values(op, ir, values));
                fill(field, values.iter().copied());
            }
            Part::Region(group) => fill(field, parts::regions(op, ir, group).iter().copied()),
            Part::Successor(group) => fill(field, parts::successors(op, ir, group).iter().copied()),
            Part::Attr(slot) => {
                let declared = &parts::definition(op, ir).attrs[slot];
                match (declared.presence, field.downcast_mut::<Option<bool>>()) {
                    (Presence::Optional, Some(flag)) => *flag = Some(parts::has(op, ir, part)),
                    (Presence::Optional | Presence::OptionalDefault(_), _) => {
                        (declared.rule.to_field)(ir.ctx(), op.slots(ir)[slot], field);
                    }
                    _ => (declared.rule.to_field)(ir.ctx(), parts::attr(op, ir, slot), field),
                }
            }
        }
    }

    /// The attribute in a field, or else its default.
    pub fn attribute(self, ir: &Ir, part: Part) -> Option<Attribute> {
        if let Part::Attr(slot) = part { parts::attr(self.op, ir, slot) } else { None }
    }
}

/// Puts `items` into `field`, which is an `Option` of one, of an optional one or of a list.
fn fill<T: 'static>(field: &mut dyn Any, mut items: impl Iterator<Item = T>) {
    if let Some(one) = field.downcast_mut::<Option<T>>() {
        *one = items.next();
    } else if let Some(optional) = field.downcast_mut::<Option<Option<T>>>() {
        *optional = Some(items.next());
    } else if let Some(list) = field.downcast_mut::<Option<Vec<T>>>() {
        *list = Some(items.collect());
    }
}

/// Goes on only if `holds`.
#[inline]
pub fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// Whether a name that is written twice stands for the same both times. Floats must have the same bits, as their
/// attributes must: `0.0` is not `-0.0`.
#[inline]
pub fn same<T: PartialEq + 'static>(first: &T, again: &T) -> bool {
    fn same_bits<F: Copy + 'static, B: Eq>(both: [&dyn Any; 2], bits: fn(F) -> B) -> Option<bool> {
        let [first, again] = [members::<F>(both[0])?, members::<F>(both[1])?];
        Some(first.iter().copied().map(bits).eq(again.iter().copied().map(bits)))
    }
    (same_bits([first, again], f32::to_bits))
        .or_else(|| same_bits([first, again], f64::to_bits))
        .unwrap_or_else(|| first == again)
}

/// The members of a field that holds one `T`, an optional one or a list.
#[inline]
pub(super) fn members<T: 'static>(field: &dyn Any) -> Option<&[T]> {
    (field.downcast_ref::<T>().map(std::slice::from_ref))
        .or_else(|| field.downcast_ref::<Option<T>>().map(Option::as_slice))
        .or_else(|| field.downcast_ref::<Vec<T>>().map(Vec::as_slice))
}

/// What an op or a constant can be matched against.
#[diagnostic::on_unimplemented(
    message = "this pattern needs one value, but the field holds a `{Self}`",
    label = "matches one value",
    note = "match the members of a list in brackets, as in `[first, rest @ ..]`; \
            match an attribute by a name, a literal, a case, a range or an expression in braces"
)]
pub trait OneValue {
    /// The value, if it is there.
    fn value(&self) -> Option<Value>;
}

#[diagnostic::do_not_recommend]
impl OneValue for Value {
    #[inline]
    fn value(&self) -> Option<Value> {
        Some(*self)
    }
}

#[diagnostic::do_not_recommend]
impl OneValue for Option<Value> {
    fn value(&self) -> Option<Value> {
        *self
    }
}

/// What a pattern in brackets can be matched against.
#[diagnostic::on_unimplemented(
    message = "this pattern needs a list, but the field holds a `{Self}`",
    label = "matches a list",
    note = "leave the brackets out, or write `Some(…)` for what is optional"
)]
pub trait List {
    /// One of its members.
    type Member: Clone;
    /// All of them.
    fn members(&self) -> &[Self::Member];
}

#[diagnostic::do_not_recommend]
impl<T: Clone> List for Vec<T> {
    type Member = T;

    fn members(&self) -> &[T] {
        self
    }
}

/// What `Some(…)` and `None` can be matched against.
#[diagnostic::on_unimplemented(
    message = "this pattern needs an optional field, but the field holds a `{Self}`",
    label = "matches an `Option`",
    note = "leave `Some` out; for an empty list write `[]`, and for a unit attribute `true` or `false`"
)]
pub trait Optional {
    /// What it holds.
    type Content;
    /// A copy of that.
    fn present(&self) -> Option<Self::Content>;
}

#[diagnostic::do_not_recommend]
impl<T: Clone> Optional for Option<T> {
    type Content = T;

    fn present(&self) -> Option<T> {
        self.clone()
    }
}

/// A constraint after `is`. `Sort` tells the two sorts apart, and rustc infers it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint",
    label = "not a constraint on types or on attributes",
    note = "after `is`, write one such as `I32`, `AnyFloat` or `I64Attr`"
)]
pub trait Constraint<Sort> {
    /// What it asks.
    const TEST: Test;
}

/// A constraint as data.
#[derive(Clone, Copy)]
pub enum Test {
    /// One on types.
    Type(fn(&Context, Type) -> bool),
    /// One on attributes.
    Attribute(fn(&Context, Attribute) -> bool),
}

#[diagnostic::do_not_recommend]
impl<C: TypeConstraint> Constraint<Type> for C {
    const TEST: Test = Test::Type(C::matches);
}

#[diagnostic::do_not_recommend]
impl<C: AttrConstraint> Constraint<Attribute> for C {
    const TEST: Test = Test::Attribute(C::matches);
}

/// Whether `subject` passes `test`. `stored` is the attribute that it was read from, if it was.
///
/// A value meets a constraint on attributes by being such a constant, and an attribute one on types by its type.
pub fn meets(ir: &Ir, subject: &dyn Any, stored: Option<Attribute>, test: Test) -> bool {
    let ctx = ir.ctx();
    let attribute = |attr: Attribute| match test {
        Test::Type(admits) => attr.ty(ctx).is_some_and(|ty| admits(ctx, ty)),
        Test::Attribute(admits) => admits(ctx, attr),
    };
    let value = |value: &Value| match test {
        Test::Type(admits) => admits(ctx, value.ty(ir)),
        Test::Attribute(_) => value.constant(ir).is_some_and(attribute),
    };
    if let Some(one) = subject.downcast_ref::<Value>() {
        value(one)
    } else if let Some(optional) = subject.downcast_ref::<Option<Value>>() {
        optional.iter().all(value)
    } else if let Some(list) = subject.downcast_ref::<Vec<Value>>() {
        list.iter().all(value)
    } else if let Some(lists) = subject.downcast_ref::<Vec<Vec<Value>>>() {
        lists.iter().flatten().all(value)
    } else if let (Some(&ty), Test::Type(admits)) = (subject.downcast_ref::<Type>(), test) {
        admits(ctx, ty)
    } else {
        subject.downcast_ref::<Attribute>().copied().or(stored).is_some_and(attribute)
    }
}

#[cfg(test)]
mod tests {
    use super::Orders;

    #[test]
    fn each_order_that_a_run_can_come_to_has_one_turn() {
        let (mut orders, mut runs) = (Orders::new(true), Vec::new());
        loop {
            // The second choice is reached only if the first is a swap.
            let first = orders.swaps_next();
            runs.push((first, first.then(|| orders.swaps_next())));
            if !orders.advance() {
                break;
            }
        }
        assert_eq!(runs, [(false, None), (true, Some(false)), (true, Some(true))]);
    }
}
