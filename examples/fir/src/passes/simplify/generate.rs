//! The bodies of the generated functions. Each gives what Flang's runtime gives, to the last bit.

use ods_dialects::arith::{
    AddF, AddI, AndI, Bitcast, CmpF, CmpFPredicate, CmpI, CmpIPredicate, Constant, ExtUI, MulF,
    MulI, OrI, Select, SubF, XOrI,
};
use ods_runtime::prelude::*;

use super::loops::{Elements, element, index, is_true};
use super::routine::{Intrinsic, Routine, Search};
use crate::ops::*;
use crate::types::*;

/// Builds the body of `routine`, and returns its results.
pub(super) fn body(b: &mut Builder, routine: &Routine, arguments: &[Value]) -> Vec<Value> {
    let (array, ty) = (arguments[0], routine.result);
    let mask = routine.mask.and(arguments.last().copied());
    let result = match routine.intrinsic {
        Intrinsic::Sum if ty.is_float(b.ctx()) => compensated_sum(b, array, mask, ty),
        Intrinsic::Sum => total(b, array, mask, ty, |b, at| element(b, array, at)),
        Intrinsic::Maxval => maxval(b, array, mask, ty),
        Intrinsic::Count => total(b, array, None, ty, |b, at| {
            let is_set = is_true(b, array, at);
            ExtUI::build(b, is_set, ty).output(b)
        }),
        Intrinsic::All => Elements::all(b, array, |b, at| is_true(b, array, at)),
        Intrinsic::Any => any(b, array, |b, at| is_true(b, array, at)),
        Intrinsic::DotProduct(_) if ty == Type::I1 => any(b, array, |b, at| {
            let [left, right] = [array, arguments[1]].map(|vector| is_true(b, vector, at));
            AndI::build(b, left, right).result(b)
        }),
        Intrinsic::DotProduct(_) => dot_product(b, [array, arguments[1]], ty),
        Intrinsic::Locate(search) => {
            let position = locate(b, search, arguments[1], mask, routine);
            store_position(b, &position, ty, arguments[0]);
            return Vec::new();
        }
    };
    vec![result]
}

fn zero(b: &mut Builder, ty: Type) -> Value {
    if ty.is_float(b.ctx()) { Constant::float(b, ty, 0.0) } else { Constant::integer(b, ty, 0) }
}

fn add(b: &mut Builder, x: Value, y: Value) -> Value {
    if x.ty(b).is_float(b.ctx()) {
        AddF::build(b, x, y).result(b)
    } else {
        AddI::build(b, x, y).result(b)
    }
}

fn multiply(b: &mut Builder, x: Value, y: Value) -> Value {
    if x.ty(b).is_float(b.ctx()) {
        MulF::build(b, x, y).result(b)
    } else {
        MulI::build(b, x, y).result(b)
    }
}

fn not(b: &mut Builder, condition: Value) -> Value {
    let yes = Constant::integer(b, Type::I1, 1);
    XOrI::build(b, condition, yes).result(b)
}

/// `these` if `condition` holds, or else `those`.
fn choose(b: &mut Builder, condition: Value, these: &[Value], those: &[Value]) -> Vec<Value> {
    these
        .iter()
        .zip(those)
        .map(|(this, that)| Select::build(b, condition, *this, *that).result(b))
        .collect()
}

/// The sum of `term` over the elements of `array`.
fn total(
    b: &mut Builder,
    array: Value,
    mask: Option<Value>,
    ty: Type,
    term: impl Fn(&mut Builder, &[Value]) -> Value,
) -> Value {
    let zero = zero(b, ty);
    Elements::of(b, array, mask).fold(b, &[zero], |b, at, sum| {
        let term = term(b, at);
        vec![add(b, sum[0], term)]
    })[0]
}

/// Whether `test` holds for some element of `array`.
fn any(b: &mut Builder, array: Value, test: impl Fn(&mut Builder, &[Value]) -> Value) -> Value {
    let none = Elements::all(b, array, |b, at| {
        let holds = test(b, at);
        not(b, holds)
    });
    not(b, none)
}

/// Kahan's summation, which takes each rounding error off the next term.
fn compensated_sum(b: &mut Builder, array: Value, mask: Option<Value>, ty: Type) -> Value {
    let zero = zero(b, ty);
    Elements::of(b, array, mask).fold(b, &[zero, zero], |b, at, carried| {
        let (sum, error, x) = (carried[0], carried[1], element(b, array, at));
        let term = SubF::build(b, x, error).result(b);
        let next = add(b, sum, term);
        let gained = SubF::build(b, next, sum).result(b);
        let next_error = SubF::build(b, gained, term).result(b);
        // After an infinity the error is a NaN, which must not spoil the sum.
        let is_spoilt = CmpF::build(b, CmpFPredicate::Uno, term, term).result(b);
        let plain = add(b, sum, x);
        choose(b, is_spoilt, &[plain, zero], &[next, next_error])
    })[0]
}

fn dot_product(b: &mut Builder, vectors: [Value; 2], ty: Type) -> Value {
    let wide = if ty == Type::F32 { Type::F64 } else { ty };
    let sum = total(b, vectors[0], None, wide, |b, at| {
        let [x, y] = vectors.map(|vector| {
            let factor = element(b, vector, at);
            Convert::to(b, wide, factor)
        });
        multiply(b, x, y)
    });
    Convert::to(b, ty, sum)
}

/// Whether `x` takes the place of the `best` so far. A NaN does so only if `back` is set and `best` is one too.
fn beats(b: &mut Builder, x: Value, best: Value, Search { greatest, back, .. }: Search) -> Value {
    let (high, low) = if greatest { (x, best) } else { (best, x) };
    if !x.ty(b).is_float(b.ctx()) {
        return CmpI::build(
            b,
            if back { CmpIPredicate::Sge } else { CmpIPredicate::Sgt },
            high,
            low,
        )
        .result(b);
    }
    let is_better =
        CmpF::build(b, if back { CmpFPredicate::Oge } else { CmpFPredicate::Ogt }, high, low)
            .result(b);
    let mut replaces_nan = CmpF::build(b, CmpFPredicate::Uno, best, best).result(b);
    if !back {
        let is_number = CmpF::build(b, CmpFPredicate::Ord, x, x).result(b);
        replaces_nan = AndI::build(b, replaces_nan, is_number).result(b);
    }
    OrI::build(b, is_better, replaces_nan).result(b)
}

/// The best element followed by its indices; or, if there is none, `fallback` and zeros.
///
/// The first element is taken unseen: no starting value would lose to an infinity or a NaN.
fn find_best(
    b: &mut Builder,
    search: Search,
    elements: &Elements,
    array: Value,
    fallback: Value,
    rank: usize,
) -> Vec<Value> {
    let nowhere = index(b, 0);
    elements.fold(b, &[vec![fallback], vec![nowhere; rank]].concat(), |b, at, best| {
        let x = element(b, array, at);
        let is_first = CmpI::build(b, CmpIPredicate::Eq, best[1], nowhere).result(b);
        let is_better = beats(b, x, best[0], search);
        let is_taken = OrI::build(b, is_first, is_better).result(b);
        choose(b, is_taken, &[&[x], at].concat(), best)
    })
}

/// `-HUGE` for a real, and one less than that for an integer.
fn lowest(b: &mut Builder, ty: Type) -> Value {
    let (ctx, width) = (b.ctx(), ty.bit_width(b.ctx()).unwrap_or(64));
    let Some(format) = ty.as_float(b.ctx()) else {
        return Constant::build(b, Attribute::from_int(ctx, ty, Int::signed_min(width))).result(b);
    };
    // MLIR reads a decimal through an `f64`, which the wider formats would overflow. So the constant is an integer with
    // the same bits.
    let bits = Int::from_le_bytes(width, &(-Float::largest(format)).to_bits().to_le_bytes());
    let bits =
        Constant::build(b, Attribute::from_int(ctx, Type::integer(ctx, width), bits)).result(b);
    Bitcast::build(b, bits, ty).output(b)
}

fn maxval(b: &mut Builder, array: Value, mask: Option<Value>, ty: Type) -> Value {
    let (lowest, elements) = (lowest(b, ty), Elements::of(b, array, mask));
    // One index is enough to tell whether there was an element.
    find_best(b, Search { greatest: true, back: false, scalar: true }, &elements, array, lowest, 1)
        [0]
}

fn locate(
    b: &mut Builder,
    search: Search,
    array: Value,
    mask: Option<Value>,
    routine: &Routine,
) -> Vec<Value> {
    let (unused, elements) = (zero(b, routine.array.element), Elements::of(b, array, mask));
    find_best(b, search, &elements, array, unused, routine.array.rank).split_off(1)
}

/// Allocates a scalar or a vector of `ty` for `position`, and stores its descriptor at `out`.
fn store_position(b: &mut Builder, position: &[Value], ty: Type, out: Value) {
    let ctx = b.ctx();
    let data = out.ty(b).data(ctx);
    let heap = HeapType::get(ctx, data);
    let extent = data.is::<ArrayType>(ctx).then(|| index(b, position.len()));
    let shape = extent.map(|extent| Shape::build(b, &[extent], ShapeType::get(ctx, 1)).result(b));
    let memory = AllocMem::build(b, data, &[], extent.as_slice(), heap).result(b);
    let descriptor =
        Embox::build(b, memory, shape, None, &[], None, BoxType::get(ctx, heap)).result(b);
    for (dimension, value) in position.iter().enumerate() {
        let address = if shape.is_some() {
            let at = index(b, dimension + 1);
            ArrayCoor::build(b, memory, shape, None, &[at], &[], RefType::get(ctx, ty)).result(b)
        } else {
            memory
        };
        let value = Convert::to(b, ty, *value);
        Store::build(b, value, address);
    }
    Store::build(b, descriptor, out);
}
