//! The named ops that compute each element of their output by itself.

use ods_runtime::prelude::*;

use super::named::is_implied;
use super::structured::is_buffer;
use super::syntax::*;
use super::{BinaryFn, Body, ElementwiseKind, TypeFn, UnaryFn};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::named::{Listed, Named};

    /// Raises e to the power of each float of its input, into an output of the same shape and type.
    pub op Exp("linalg.exp"): Named;
    /// Takes the natural logarithm of each float of its input, into an output of the same shape and type.
    pub op Log("linalg.log"): Named;
    /// Takes the magnitude of each float of its input, into an output of the same shape and type.
    pub op Abs("linalg.abs"): Named;
    /// Rounds up each float of its input, into an output of the same shape and type.
    pub op Ceil("linalg.ceil"): Named;
    /// Rounds down each float of its input, into an output of the same shape and type.
    pub op Floor("linalg.floor"): Named;
    /// Changes the sign of each float of its input, into an output of the same shape and type.
    pub op NegF("linalg.negf"): Named;
    /// Divides one by each float of its input, into an output of the same shape and type.
    pub op Reciprocal("linalg.reciprocal"): Named;
    /// Rounds each float of its input to the nearest integer, into an output of the same shape and type. From halfway
    /// it rounds away from zero.
    pub op Round("linalg.round"): Named;
    /// Takes the square root of each float of its input, into an output of the same shape and type.
    pub op Sqrt("linalg.sqrt"): Named;
    /// Divides one by the square root of each float of its input, into an output of the same shape and type.
    pub op Rsqrt("linalg.rsqrt"): Named;
    /// Squares each float of its input, into an output of the same shape and type.
    pub op Square("linalg.square"): Named;
    /// Takes the hyperbolic tangent of each float of its input, into an output of the same shape and type.
    pub op Tanh("linalg.tanh"): Named;
    /// Takes the error function of each float of its input, into an output of the same shape and type.
    pub op Erf("linalg.erf"): Named;

    /// Adds two inputs element by element. The output has their shape and their type.
    pub op Add("linalg.add"): Named;
    /// Subtracts the second input from the first, element by element. The output has their shape and their type.
    pub op Sub("linalg.sub"): Named;
    /// Multiplies two inputs element by element. The output has their shape and their type.
    pub op Mul("linalg.mul"): Named;
    /// Divides the first input by the second, with integers read as signed, element by element. The output has
    /// their shape and their type.
    pub op Div("linalg.div"): Named;
    /// Divides the unsigned integers of the first input by those of the second, element by element. The output has
    /// their shape and their type.
    pub op DivUnsigned("linalg.div_unsigned"): Named;
    /// Takes the greater of two inputs, with integers read as signed, element by element. The output has their
    /// shape and their type.
    pub op Max("linalg.max"): Named;
    /// Takes the lesser of two inputs, with integers read as signed, element by element. The output has their shape
    /// and their type.
    pub op Min("linalg.min"): Named;
    /// Raises the floats of the first input to the power of those of the second, element by element. The output has
    /// their shape and their type.
    pub op PowF("linalg.powf"): Named;
    /// Takes each element from the second input where the first is true, and from the third elsewhere.
    pub op Select("linalg.select"): Named;

    /// Copies its input into an output of the same shape, and converts each element to the type of that, as `cast`
    /// says.
    pub op CopyElements("linalg.copy"): Named {
        attributes(cast: Optional<TypeFn>);
        patterns(skip_self_copy);
    }
    /// Sets each element of its output to its input, a scalar of the same type.
    pub op Fill("linalg.fill"): Named {
        verify = |op, ir| {
            let is_scalar = |input: &Value| !input.ty(ir).is_tensor(ir.ctx()) && !is_buffer(*input, ir);
            ensure!(matches!(op.inputs(ir), [input] if is_scalar(input)), op, ir, "needs one input, which is a scalar");
            Ok(())
        };
    }
    /// Fills a matrix with pseudo-random numbers. Its inputs are their least and their greatest value, as `f64`,
    /// and a seed of type `i32`. Each element depends only on those and on its place.
    pub op FillRng2d("linalg.fill_rng_2d"): Named;

    /// Applies the function `kind` to the elements of one, two or three inputs. By default they have the shape of
    /// the output; `indexing_maps` may transpose and broadcast them.
    pub op ElementwiseFn("linalg.elementwise"): Listed {
        attributes(kind: ElementwiseKind, indexing_maps: Optional<AffineMapArrayAttr>);
        format = "`kind` `` `=` `` qualified($kind) `` custom<OwnMaps>($indexing_maps) `` custom<NamedAttributes>(attr-dict)
            `` custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs)) `` custom<ImpliedBody>($region)
            arrow-type($result_tensors)";
        can_print = is_implied;
    }
}

crate::structures! {
    ExpHandle: for each => |body, x, _| body.unary(UnaryFn::Exp, x);
    LogHandle: for each => |body, x, _| body.unary(UnaryFn::Log, x);
    AbsHandle: for each => |body, x, _| body.unary(UnaryFn::Abs, x);
    CeilHandle: for each => |body, x, _| body.unary(UnaryFn::Ceil, x);
    FloorHandle: for each => |body, x, _| body.unary(UnaryFn::Floor, x);
    NegFHandle: for each => |body, x, _| body.unary(UnaryFn::NegF, x);
    ReciprocalHandle: for each => |body, x, _| body.unary(UnaryFn::Reciprocal, x);
    RoundHandle: for each => |body, x, _| body.unary(UnaryFn::Round, x);
    SqrtHandle: for each => |body, x, _| body.unary(UnaryFn::Sqrt, x);
    RsqrtHandle: for each => |body, x, _| body.unary(UnaryFn::Rsqrt, x);
    SquareHandle: for each => |body, x, _| body.unary(UnaryFn::Square, x);
    TanhHandle: for each => |body, x, _| body.unary(UnaryFn::Tanh, x);
    ErfHandle: for each => |body, x, _| body.unary(UnaryFn::Erf, x);
    AddHandle: for each => |body, x, y, _| body.binary(BinaryFn::Add, x, y);
    SubHandle: for each => |body, x, y, _| body.binary(BinaryFn::Sub, x, y);
    MulHandle: for each => |body, x, y, _| body.binary(BinaryFn::Mul, x, y);
    DivHandle: for each => |body, x, y, _| body.binary(BinaryFn::Div, x, y);
    DivUnsignedHandle: for each => |body, x, y, _| body.binary(BinaryFn::DivUnsigned, x, y);
    MaxHandle: for each => |body, x, y, _| body.binary(BinaryFn::MaxSigned, x, y);
    MinHandle: for each => |body, x, y, _| body.binary(BinaryFn::MinSigned, x, y);
    PowFHandle: for each => |body, x, y, _| body.binary(BinaryFn::PowF, x, y);
    SelectHandle: for each => |body, condition, yes, no, _| body.select(condition, yes, no);
    CopyElementsHandle: for each => |body, x, old| body.cast_like(x, old);
    FillHandle: for each => |_, x, _| Ok(x);
    FillRng2dHandle: for (row, column) [], [], [], [row, column] => |body, least, most, seed, old| {
        let number = random_float(body, least, most, seed)?;
        body.cast_like(number, old)
    };
}

crate::structures!(@op ElementwiseFnHandle, Space::Mapped, apply_kind);

fn skip_self_copy(op: CopyElementsHandle, builder: &mut Builder) -> bool {
    let is_idle = op.inputs(builder) == op.outputs(builder) && is_implied(*op, builder);
    if is_idle {
        let same = op.outputs(builder)[..op.results(builder).len()].to_vec();
        builder.replace(*op, &same);
    }
    is_idle
}

fn apply_kind(body: &mut Body, scalars: &[Value]) -> Result<Value> {
    let kind = body
        .op()
        .attr(body.ir(), "kind")
        .and_then(|kind| ElementwiseKind::view(body.ir().ctx(), kind));
    let name = kind.ok_or_else(|| body.error("needs its `kind`"))?.spelling();
    match (UnaryFn::from_spelling(&name), BinaryFn::from_spelling(&name), scalars) {
        (Some(function), _, &[x, _]) => body.unary(function, x),
        (_, Some(function), &[x, y, _]) => body.binary(function, x, y),
        (None, None, &[condition, yes, no, _]) => body.select(condition, yes, no),
        (unary, binary, _) => {
            Err(body.wrong_count(unary.map(|_| 2).or(binary.map(|_| 3)).unwrap_or(4)))
        }
    }
}

/// Two steps of a linear congruential generator, one with each counter, scaled to the range from `least` to `most`.
fn random_float(body: &mut Body, least: Value, most: Value, seed: Value) -> Result<Value> {
    use BinaryFn::{Add, Mul, Sub};

    let constant = |body: &mut Body, value, ty| {
        let value = body.integer(Type::I64, value)?;
        body.cast(TypeFn::CastSigned, value, ty)
    };
    let counter = |body: &mut Body, position| {
        let index = body.index(position)?;
        body.cast(TypeFn::CastSigned, index, Type::I32)
    };
    let step = |body: &mut Body, counter, state| {
        let (state, factor) =
            (body.binary(Add, counter, state)?, constant(body, 1_103_515_245, Type::I32)?);
        let (state, increment) =
            (body.binary(Mul, state, factor)?, constant(body, 12_345, Type::I32)?);
        body.binary(Add, state, increment)
    };
    let (offset, column, row) =
        (constant(body, i32::MAX.into(), Type::F64)?, counter(body, 1)?, counter(body, 0)?);
    let state = step(body, row, seed)?;
    let state = step(body, column, state)?;
    let state = body.cast(TypeFn::CastSigned, state, Type::F64)?;
    let (unsigned, width) = (body.binary(Add, offset, state)?, body.binary(Sub, most, least)?);
    let unit = body.float(Type::F64, 2.328_306_4e-10)?;
    let scale = body.binary(Mul, width, unit)?;
    let scaled = body.binary(Mul, unsigned, scale)?;
    body.binary(Add, scaled, least)
}
