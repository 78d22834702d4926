//! The `index` dialect: arithmetic on integers as wide as the target's pointers.

mod int_ranges;

use std::cmp::Ordering::{Greater, Less};

use ods_runtime::interfaces::InferIntRangeInterface;
use ods_runtime::prelude::*;

use crate::integers::{SIGNED, UNSIGNED, compare, extreme, rounded_div, shift_amount};

/// The `index` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "index", attrs(CmpPredicate), interfaces(Inliner, MaterializeConstant))]
#[dialect(ops(
    Add, Sub, Mul, DivS, DivU, CeilDivS, CeilDivU, FloorDivS, RemS, RemU, MaxS, MaxU, MinS, MinU
))]
#[dialect(ops(Shl, ShrS, ShrU, And, Or, XOr, CastS, CastU, Cmp, SizeOf, Constant, BoolConstant))]
pub struct IndexDialect;

/// How `index.cmp` compares.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "index.cmp_predicate")]
pub enum CmpPredicate {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less, as signed.
    Slt,
    /// Less or equal, as signed.
    Sle,
    /// Greater, as signed.
    Sgt,
    /// Greater or equal, as signed.
    Sge,
    /// Less, as unsigned.
    Ult,
    /// Less or equal, as unsigned.
    Ule,
    /// Greater, as unsigned.
    Ugt,
    /// Greater or equal, as unsigned.
    Uge,
}

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Partial: NoMemoryEffect {
        operands(lhs: Index, rhs: Index);
        results(result: Index);
        format = "$lhs `,` $rhs attr-dict";
        interfaces(InferIntRangeInterface);
    }
    class Total: Partial + AlwaysSpeculatable {}
    class Cast<IS_SIGNED>: Pure {
        operands(input: AnyTypeOf<(AnyInteger, Index)>);
        results(output: AnyTypeOf<(AnyInteger, Index)>);
        format = "$input attr-dict `:` type($input) `to` type($output)";
        verify = verify_cast;
        interfaces(InferIntRangeInterface);
        fold = |op, ir| fold_cast(*op, ir, IS_SIGNED);
    }

    /// Adds, wrapping around.
    ///
    /// Both operands and the result are indices, whose width is that of the target.
    ///
    /// ```mlir
    /// %r = index.add %a, %b
    /// ```
    pub op Add("index.add"): Total + Commutative {
        fold = |op, ir| fold_binary(*op, ir, Some(0), |a, b| Some(a.wrapping_add(b)));
    }
    /// Subtracts, wrapping around.
    ///
    /// Both operands and the result are indices, whose width is that of the target.
    ///
    /// ```mlir
    /// %r = index.sub %a, %b
    /// ```
    pub op Sub("index.sub"): Total { fold = |op, ir| fold_binary(*op, ir, Some(0), |a, b| Some(a.wrapping_sub(b))); }
    /// Multiplies, wrapping around.
    ///
    /// Both operands and the result are indices, whose width is that of the target.
    ///
    /// ```mlir
    /// %r = index.mul %a, %b
    /// ```
    pub op Mul("index.mul"): Total + Commutative {
        fold = |op, ir| fold_binary(*op, ir, Some(1), |a, b| Some(a.wrapping_mul(b)));
    }
    /// Divides as signed, rounding towards zero.
    ///
    /// Both operands and the result are indices, whose width is that of the target. To divide by zero, or the least
    /// number by -1, is undefined behaviour.
    pub op DivS("index.divs"): Partial {
        fold = |op, ir| fold_binary(*op, ir, Some(1), |a, b| a.checked_div(b, SIGNED));
    }
    /// Divides as unsigned, rounding down.
    ///
    /// Both operands and the result are indices, whose width is that of the target. To divide by zero is undefined
    /// behaviour.
    pub op DivU("index.divu"): Partial {
        fold = |op, ir| fold_binary(*op, ir, Some(1), |a, b| a.checked_div(b, UNSIGNED));
    }
    /// Divides as signed, rounding up.
    ///
    /// Both operands and the result are indices, whose width is that of the target. To divide by zero, or the least
    /// number by -1, is undefined behaviour.
    pub op CeilDivS("index.ceildivs"): Partial {
        fold = |op, ir| fold_binary(*op, ir, Some(1), |a, b| rounded_div(a, b, SIGNED, Greater));
    }
    /// Divides as unsigned, rounding up.
    ///
    /// Both operands and the result are indices, whose width is that of the target. To divide by zero is undefined
    /// behaviour.
    pub op CeilDivU("index.ceildivu"): Partial {
        fold = |op, ir| fold_binary(*op, ir, Some(1), |a, b| rounded_div(a, b, UNSIGNED, Greater));
    }
    /// Divides as signed, rounding down.
    ///
    /// Both operands and the result are indices, whose width is that of the target. To divide by zero, or the least
    /// number by -1, is undefined behaviour.
    pub op FloorDivS("index.floordivs"): Partial {
        fold = |op, ir| fold_binary(*op, ir, Some(1), |a, b| rounded_div(a, b, SIGNED, Less));
    }
    /// The remainder of a signed division.
    ///
    /// Both operands and the result are indices, whose width is that of the target. The result has the sign of `lhs`.
    /// To divide by zero is undefined behaviour.
    pub op RemS("index.rems"): Partial { fold = |op, ir| fold_binary(*op, ir, None, |a, b| a.checked_rem(b, SIGNED)); }
    /// The remainder of an unsigned division.
    ///
    /// Both operands and the result are indices, whose width is that of the target. To divide by zero is undefined
    /// behaviour.
    pub op RemU("index.remu"): Partial {
        fold = |op, ir| fold_binary(*op, ir, None, |a, b| a.checked_rem(b, UNSIGNED));
    }
    /// The greater, as signed.
    ///
    /// Both operands and the result are indices, whose width is that of the target.
    pub op MaxS("index.maxs"): Total + Commutative + Idempotent {
        fold = |op, ir| fold_binary(*op, ir, None, |a, b| Some(extreme(a, b, SIGNED, Greater)));
    }
    /// The greater, as unsigned.
    ///
    /// Both operands and the result are indices, whose width is that of the target.
    pub op MaxU("index.maxu"): Total + Commutative + Idempotent {
        fold = |op, ir| fold_binary(*op, ir, Some(0), |a, b| Some(extreme(a, b, UNSIGNED, Greater)));
    }
    /// The lesser, as signed.
    ///
    /// Both operands and the result are indices, whose width is that of the target.
    pub op MinS("index.mins"): Total + Commutative + Idempotent {
        fold = |op, ir| fold_binary(*op, ir, None, |a, b| Some(extreme(a, b, SIGNED, Less)));
    }
    /// The lesser, as unsigned.
    ///
    /// Both operands and the result are indices, whose width is that of the target.
    pub op MinU("index.minu"): Total + Commutative + Idempotent {
        fold = |op, ir| fold_binary(*op, ir, Some(-1), |a, b| Some(extreme(a, b, UNSIGNED, Less)));
    }
    /// Shifts `lhs` left by `rhs` bits, filling with zeros.
    ///
    /// Both operands and the result are indices, whose width is that of the target. The result is poison if `rhs`, as
    /// unsigned, is not less than the width.
    pub op Shl("index.shl"): Total {
        fold = |op, ir| fold_binary(*op, ir, Some(0), |a, b| Some(a.shift_left(shift_amount(b)?)));
    }
    /// Shifts `lhs` right by `rhs` bits, copying the sign.
    ///
    /// Both operands and the result are indices, whose width is that of the target. The result is poison if `rhs`, as
    /// unsigned, is not less than the width.
    pub op ShrS("index.shrs"): Total {
        fold = |op, ir| fold_binary(*op, ir, Some(0), |a, b| Some(a.shift_right(shift_amount(b)?, SIGNED)));
    }
    /// Shifts `lhs` right by `rhs` bits, filling with zeros.
    ///
    /// Both operands and the result are indices, whose width is that of the target. The result is poison if `rhs`, as
    /// unsigned, is not less than the width.
    pub op ShrU("index.shru"): Total {
        fold = |op, ir| fold_binary(*op, ir, Some(0), |a, b| Some(a.shift_right(shift_amount(b)?, UNSIGNED)));
    }
    /// The bitwise and.
    ///
    /// Both operands and the result are indices, whose width is that of the target.
    pub op And("index.and"): Total + Commutative + Idempotent {
        fold = |op, ir| fold_binary(*op, ir, Some(-1), |a, b| Some(a & b));
    }
    /// The bitwise or.
    ///
    /// Both operands and the result are indices, whose width is that of the target.
    pub op Or("index.or"): Total + Commutative + Idempotent {
        fold = |op, ir| fold_binary(*op, ir, Some(0), |a, b| Some(a | b));
    }
    /// The bitwise exclusive or.
    ///
    /// Both operands and the result are indices, whose width is that of the target.
    pub op XOr("index.xor"): Total + Commutative { fold = |op, ir| fold_binary(*op, ir, Some(0), |a, b| Some(a ^ b)); }
    /// Converts between an index and an integer, copying the sign.
    ///
    /// Exactly one side is an index. If the result is narrower, high bits are dropped.
    ///
    /// ```mlir
    /// %r = index.casts %a : index to i32
    /// ```
    pub op CastS("index.casts"): Cast<SIGNED>;
    /// Converts between an index and an integer, filling with zeros.
    ///
    /// Exactly one side is an index. If the result is narrower, high bits are dropped.
    ///
    /// ```mlir
    /// %r = index.castu %a : index to i32
    /// ```
    pub op CastU("index.castu"): Cast<UNSIGNED>;

    /// Compares two indices.
    ///
    /// The predicate is `eq`, `ne`, or one of `lt`, `le`, `gt` and `ge` after `s` for signed or `u` for unsigned. The
    /// result is an `i1`.
    ///
    /// ```mlir
    /// %below = index.cmp ult(%a, %b)
    /// ```
    pub op Cmp("index.cmp"): Pure {
        attributes(pred: CmpPredicate);
        operands(lhs: Index, rhs: Index);
        results(result: I1);
        format = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
        fold = fold_compare;
        interfaces(InferIntRangeInterface);
    }

    /// How many bits an index has on the target.
    ///
    /// The result is itself an index. It is not known until the target is, and so does not fold.
    pub op SizeOf("index.sizeof"): Pure {
        results(result: Index);
        format = "attr-dict";
        interfaces(InferIntRangeInterface);
    }

    /// A constant index.
    ///
    /// It is held in 64 bits. A narrower target drops the high ones.
    ///
    /// ```mlir
    /// %n = index.constant 42
    /// ```
    pub op Constant("index.constant"): ConstantLike + Pure {
        attributes(value: IndexAttr);
        results(result: Index);
        format = "attr-dict $value";
        result_names = |op, ir, namer| namer.value(op.result(ir), &format!("idx{}", op.value(ir)));
        fold = |op, ir| op.attr(ir, "value");
    }

    /// A constant truth value.
    ///
    /// The result is an `i1`. Comparisons of indices fold to it.
    ///
    /// ```mlir
    /// %yes = index.bool.constant true
    /// ```
    pub op BoolConstant("index.bool.constant"): ConstantLike + Pure {
        attributes(value: BoolAttr);
        results(result: I1);
        format = "attr-dict $value";
        result_names = |op, ir, namer| namer.value(op.result(ir), if op.value(ir) { "true" } else { "false" });
        fold = |op, ir| op.attr(ir, "value");
    }
}

fn verify_cast(op: OpId, ir: &Ir) -> Result {
    let is_index = |values: &[Value]| values[0].ty(ir) == Type::INDEX;
    ensure!(
        is_index(op.operands(ir)) != is_index(op.results(ir)),
        op,
        ir,
        "must go from an index to an integer, or back"
    );
    Ok(())
}

fn constant<'c>(ir: &Ir<'c>, value: Value) -> Option<&'c Int> {
    value.constant(ir)?.as_int(ir.ctx())
}

fn narrow(value: &Int) -> Int {
    value.resize(32, UNSIGNED)
}

/// A right operand that is `neutral` changes nothing.
///
/// The target is not known, so a result counts only if one with 32-bit indices agrees with it.
fn fold_binary(
    op: OpId,
    ir: &Ir,
    neutral: Option<i64>,
    compute: fn(&Int, &Int) -> Option<Int>,
) -> Option<Folded> {
    let (lhs, right) = (op.operands(ir)[0], constant(ir, op.operands(ir)[1])?);
    if right.to_i64() == neutral {
        return Some(lhs.into());
    }
    let left = constant(ir, lhs)?;
    let wide = compute(left, right)?;
    (compute(&narrow(left), &narrow(right))? == narrow(&wide))
        .then(|| Attribute::from_int(ir.ctx(), Type::INDEX, wide).into())
}

fn fold_compare(op: CmpHandle, ir: &Ir) -> Option<Attribute> {
    let (same, predicate) = (Int::new(64, 0), op.pred(ir) as u8);
    let (a, b) = if op.lhs(ir) == op.rhs(ir) {
        (&same, &same)
    } else {
        (constant(ir, op.lhs(ir))?, constant(ir, op.rhs(ir))?)
    };
    let holds = compare(predicate, a, b);
    (holds == compare(predicate, &narrow(a), &narrow(b))).then(|| Attribute::bool(holds))
}

fn fold_cast(op: OpId, ir: &Ir, signed: bool) -> Option<Attribute> {
    let (ctx, value, ty) = (ir.ctx(), constant(ir, op.operands(ir)[0])?, op.results(ir)[0].ty(ir));
    let width = ty.constant_width(ctx)?;
    let result = value.resize(width, signed);
    (ty == Type::INDEX || narrow(value).resize(width, signed) == result)
        .then(|| Attribute::from_int(ctx, ty, result))
}

impl Inliner for IndexDialect {}

impl MaterializeConstant for IndexDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        let ctx = builder.ctx();
        match ty {
            Type::I1 => Some(BoolConstant::build(builder, value.as_bool(ctx)?).result(builder)),
            Type::INDEX => Some(Constant::build(builder, value.as_i64(ctx)?).result(builder)),
            _ => None,
        }
    }
}
