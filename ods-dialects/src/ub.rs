//! The `ub` dialect: undefined behaviour, made explicit.

use ods_runtime::prelude::*;

/// The `ub` dialect.
#[derive(Debug, Dialect)]
#[dialect(
    name = "ub",
    ops(Poison, Unreachable),
    attrs(PoisonAttr),
    interfaces(Inliner, MaterializeConstant)
)]
pub struct UbDialect;

/// An attribute that says which parts of a value are poison.
pub trait PoisonAttrInterface {}

/// Says that the whole of a value is poison.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "ub.poison", interfaces(PoisonAttrInterface))]
pub struct PoisonAttr;

impl PoisonAttrInterface for PoisonAttr {}

/// Holds for a [`PoisonAttrInterface`].
#[derive(Debug)]
pub struct IsPoison;

impl AttrPredicate for IsPoison {
    fn summary() -> String {
        "that describes poison".into()
    }

    fn holds(ctx: &Context, attr: Attribute) -> bool {
        attr.interface::<dyn PoisonAttrInterface>(ctx).is_some()
    }
}

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// A value that spoils whatever is computed from it.
    ///
    /// It may have any type. To make or pass it on is harmless, but to branch on it or use it as an address is
    /// undefined behaviour. It may be replaced by any value of its type.
    ///
    /// ```mlir
    /// %p = ub.poison : i32
    /// ```
    pub op Poison("ub.poison"): ConstantLike + Pure {
        attributes(value: ConfinedAttr<AnyAttr, IsPoison> = |ctx| PoisonAttr::build(ctx, &PoisonAttr));
        results(result: AnyType);
        format = "attr-dict (`<` $value^ `>`)? `:` type($result)";
        fold = |op, ir| op.attr(ir, "value");
    }

    /// Ends a block that control never reaches.
    ///
    /// If it is reached all the same, the behaviour is undefined.
    pub op Unreachable("ub.unreachable"): Terminator {
        format = "attr-dict";
    }
}

impl Inliner for UbDialect {
    fn allows_single_block(&self, _: &Ir, _: OpId) -> bool {
        false
    }

    fn can_branch(&self, _: &Ir, _: OpId) -> bool {
        true
    }
}

impl MaterializeConstant for UbDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        IsPoison::holds(builder.ctx(), value)
            .then(|| Poison::build(builder, ty).set_value(builder, value).result(builder))
    }
}
