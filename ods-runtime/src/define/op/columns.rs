//! The lists that an `each` writes side by side.

use super::parts::{self, Part, Values, definition};
use super::{Arity, AttrSlot, Presence};
use crate::define::constraint::{
    AnyAttr, ArrayAttr, ArrayProp, AttrConstraint, AttrPredicate, BoolAttr, ConfinedAttr,
    DenseArrayAttrBase, DenseElementsAttrOf, F32Attr, F64Attr, I8Attr, I16Attr, I32Attr, I64Attr,
    TypeConstraint, TypedArrayAttrBase, TypedAttr,
};
use crate::{Attribute, Context, Ir, OpId, Type};

/// One list of an `each`.
#[derive(Clone, Copy)]
pub enum Column {
    /// Values, regions or successors.
    Part(Part),
    /// The types of values.
    Types(Values),
    /// The items of the attribute in this slot.
    Items(usize, &'static ListRule),
}

/// The constraint of an attribute that `each` can take apart.
#[diagnostic::on_unimplemented(
    message = "`each` cannot repeat for a `{Self}`, which is not a list",
    label = "this attribute is inside `each`",
    note = "move it out, or make it an array such as `I64ArrayAttr`, `DenseI64ArrayAttr` or `ArrayAttr`"
)]
pub trait ListConstraint {
    /// The constraint of an item.
    type Item: AttrConstraint;

    /// All this, as data.
    const RULE: &'static ListRule = &ListRule {
        item: AttrSlot::new::<Self::Item>("", Presence::Required),
        split: Self::split,
        join: Self::join,
    };

    /// The items of `list`.
    fn split(ctx: &Context, list: Attribute) -> Option<Vec<Attribute>>;

    /// The list of `items`, if there is one.
    fn join(ctx: &Context, items: &[Attribute]) -> Option<Attribute>;
}

/// A [`ListConstraint`] as data.
pub struct ListRule {
    pub(crate) item: AttrSlot,
    pub(crate) split: fn(&Context, Attribute) -> Option<Vec<Attribute>>,
    pub(crate) join: fn(&Context, &[Attribute]) -> Option<Attribute>,
}

impl Column {
    /// How many rows it fills; `None` if no text would give it back.
    fn length(self, op: OpId, ir: &Ir) -> Option<usize> {
        let of_values = |values| match values {
            Values::Operand(group)
                if matches!(definition(op, ir).operands[group].arity, Arity::Nested(_)) =>
            {
                parts::nested_operands(op, ir, group).count()
            }
            _ => parts::values(op, ir, values).len(),
        };
        Some(match self {
            Self::Types(values) => of_values(values),
            Self::Part(Part::Region(group)) => parts::regions(op, ir, group).len(),
            Self::Part(Part::Successor(group)) => parts::successors(op, ir, group).len(),
            Self::Part(part) => of_values(part.values()?),
            Self::Items(slot, rule) => {
                let (ctx, list) = (ir.ctx(), parts::attr(op, ir, slot));
                let items = list.map_or(Some(Vec::new()), |list| (rule.split)(ctx, list))?;
                (rule.read(ctx, &definition(op, ir).attrs[slot], &items) == list)
                    .then_some(items.len())?
            }
        })
    }
}

impl ListRule {
    /// What a parser makes of `items`. Without any, an optional attribute is absent.
    pub(crate) fn read(
        &self,
        ctx: &Context,
        slot: &AttrSlot,
        items: &[Attribute],
    ) -> Option<Attribute> {
        let is_absent = items.is_empty() && matches!(slot.presence, Presence::Optional);
        if is_absent { None } else { (self.join)(ctx, items) }
    }
}

/// How many rows `columns` fill, if all fill equally many and can be read back.
pub fn row_count(op: OpId, ir: &Ir, columns: &[Column]) -> Option<usize> {
    let mut lengths = columns.iter().map(|column| column.length(op, ir));
    let first = lengths.next()??;
    lengths.all(|length| length == Some(first)).then_some(first)
}

#[diagnostic::do_not_recommend]
impl ListConstraint for ArrayAttr {
    type Item = AnyAttr;

    fn split(ctx: &Context, list: Attribute) -> Option<Vec<Attribute>> {
        list.as_array(ctx).map(<[_]>::to_vec)
    }

    fn join(ctx: &Context, items: &[Attribute]) -> Option<Attribute> {
        Some(Attribute::array(ctx, items))
    }
}

/// `[generics] List: Item, as Other;` takes a list apart as `Other` does.
macro_rules! lists_like {
    ($([$($generics:tt)*] $list:ty: $item:ty, as $other:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> ListConstraint for $list {
            type Item = $item;

            fn split(ctx: &Context, list: Attribute) -> Option<Vec<Attribute>> {
                <$other>::split(ctx, list)
            }

            fn join(ctx: &Context, items: &[Attribute]) -> Option<Attribute> {
                <$other>::join(ctx, items)
            }
        }
    )*};
}

lists_like! {
    [C: AttrConstraint] TypedArrayAttrBase<C>: C, as ArrayAttr;
    [P: AttrConstraint] ArrayProp<P>: P, as ArrayAttr;
    [C: AttrConstraint + ListConstraint, P: AttrPredicate] ConfinedAttr<C, P>: C::Item, as C;
}

macro_rules! dense_arrays {
    ($($element:ty: $item:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl ListConstraint for DenseArrayAttrBase<$element> {
            type Item = $item;

            fn split(ctx: &Context, list: Attribute) -> Option<Vec<Attribute>> {
                Some(Self::view(ctx, list)?.iter().map(|&number| <$item>::build(ctx, number)).collect())
            }

            fn join(ctx: &Context, items: &[Attribute]) -> Option<Attribute> {
                let numbers: Option<Vec<_>> = items.iter().map(|&item| <$item>::view(ctx, item)).collect();
                Some(Self::build(ctx, &numbers?))
            }
        }
    )*};
}

dense_arrays! { bool: BoolAttr; i8: I8Attr; i16: I16Attr; i32: I32Attr; i64: I64Attr; f32: F32Attr; f64: F64Attr; }

/// A splat takes a few bytes however long it is, and its rows would not.
const MAX_SPLAT_ROWS: u64 = 1 << 16;

/// The rows stand for a vector, as the cases of MLIR's switches do.
#[diagnostic::do_not_recommend]
impl<T: TypeConstraint> ListConstraint for DenseElementsAttrOf<T> {
    type Item = TypedAttr;

    fn split(ctx: &Context, list: Attribute) -> Option<Vec<Attribute>> {
        let elements = list
            .as_dense(ctx)
            .filter(|all| !all.is_splat() || all.element_count() <= MAX_SPLAT_ROWS)?;
        (0..elements.element_count()).map(|index| elements.element(ctx, index)).collect()
    }

    fn join(ctx: &Context, items: &[Attribute]) -> Option<Attribute> {
        let ty =
            Type::vector(ctx, &[items.len().try_into().ok()?], items.first()?.ty(ctx)?).ok()?;
        Attribute::dense(ctx, ty, items).ok()
    }
}
