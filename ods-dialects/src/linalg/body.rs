//! The scalar body that the name of an op implies.

use ods_runtime::prelude::*;

use super::structured::{Few, scalar_type};
use super::{BinaryFn, TypeFn, UnaryFn};
use crate::arith::{FastMath, Overflow};

/// Makes the body of a named op, or compares the one that it has with what would be made.
///
/// Each method gives the scalar that it computes, or an error if the function is not defined for the types.
#[derive(Debug)]
pub struct Body<'b, 'c> {
    op: OpId,
    place: Place<'b, 'c>,
    has_constant: bool,
}

#[derive(Debug)]
enum Place<'b, 'c> {
    Making(&'b mut Ir<'c>, Block),
    /// With the op that must come next.
    Comparing(&'b Ir<'c>, Option<OpId>),
}

/// Computes the element of an op's output from an element of each operand, the output's own last.
pub(super) type Recipe = fn(&mut Body, &[Value]) -> Result<Value>;

/// Fills the empty region of `op`.
pub(super) fn make(op: OpId, ir: &mut Ir, recipe: Recipe) -> Result {
    let ctx = ir.ctx();
    let types =
        Few::from_iter(op.operands(ir).iter().map(|operand| scalar_type(ctx, operand.ty(ir))));
    let block = op.regions(ir)[0].add_block(ir, &types);
    let scalars = Few::from_slice(block.arguments(ir));
    scalars.iter().for_each(|scalar| scalar.set_location(ir, Location::UNKNOWN));
    Body { op, place: Place::Making(ir, block), has_constant: false }.run(recipe, &scalars)
}

/// Whether the region of `op` is what [`make`] would make. From the first constant on it is taken on trust, since
/// passes merge, fold and hoist those.
pub(super) fn is_made(op: OpId, ir: &Ir, recipe: Recipe) -> bool {
    let Some(block) = op.regions(ir)[0].single_block(ir) else { return false };
    let mut body =
        Body { op, place: Place::Comparing(ir, block.first_op(ir)), has_constant: false };
    body.run(recipe, block.arguments(ir)).is_ok() || body.has_constant
}

/// Whether an attribute is one that an op of a body gets by default.
fn is_default(ctx: &Context, value: Attribute) -> bool {
    FastMath::view(ctx, value) == Some(FastMath::NONE)
        || Overflow::view(ctx, value) == Some(Overflow::NONE)
}

impl<'c> Body<'_, 'c> {
    fn run(&mut self, recipe: Recipe, scalars: &[Value]) -> Result {
        let element = recipe(self, scalars)?;
        self.emit("linalg.yield", &[element], &[], None).map(drop)
    }

    /// The IR that holds the op.
    pub fn ir(&self) -> &Ir<'c> {
        match &self.place {
            Place::Making(ir, _) => ir,
            Place::Comparing(ir, _) => ir,
        }
    }

    /// The named op, whose attributes may choose what its body does.
    pub fn op(&self) -> OpId {
        self.op
    }

    /// The type of a scalar.
    pub fn type_of(&self, scalar: Value) -> Type {
        scalar.ty(self.ir())
    }

    /// An error at the named op.
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        self.op.error(self.ir(), message)
    }

    fn emit(
        &mut self,
        name: &str,
        operands: &[Value],
        types: &[Type],
        attribute: Option<(&str, Attribute)>,
    ) -> Result<OpId> {
        match &mut self.place {
            Place::Making(ir, block) => {
                let mut state = OpState::new(ir.ctx().op_kind(name), Location::UNKNOWN);
                state.add_operands(operands).add_results(types);
                attribute.map(|(name, value)| state.set_attr(ir.ctx(), name, value));
                Ok(Builder::at_end(ir, *block).create(state))
            }
            Place::Comparing(ir, next) => {
                let is_same = |op: &OpId| {
                    let mut held = op
                        .inherent_attrs(ir)
                        .map(|(_, value)| value)
                        .filter(|&value| !is_default(ir.ctx(), value));
                    op.name(ir) == name
                        && op.operands(ir) == operands
                        && op
                            .results(ir)
                            .iter()
                            .map(|result| result.ty(ir))
                            .eq(types.iter().copied())
                        && op.discardable_attrs(ir).is_empty()
                        && held.by_ref().eq(attribute.map(|(_, value)| value))
                };
                let op =
                    next.filter(is_same).ok_or_else(|| Error::message("the body is another"))?;
                *next = op.next(ir);
                Ok(op)
            }
        }
    }

    /// The result of any op that has no attributes, such as `math.sin`.
    ///
    /// # Errors
    /// If the body that is being compared has another op.
    pub fn apply(&mut self, name: &str, operands: &[Value], ty: Type) -> Result<Value> {
        Ok(self.emit(name, operands, &[ty], None)?.results(self.ir())[0])
    }

    fn holding(&mut self, name: &str, attribute: (&str, Attribute), ty: Type) -> Result<Value> {
        self.has_constant |= name == "arith.constant";
        Ok(self.emit(name, &[], &[ty], Some(attribute))?.results(self.ir())[0])
    }

    /// A constant of an integer type.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply).
    pub fn integer(&mut self, ty: Type, value: i64) -> Result<Value> {
        self.holding(
            "arith.constant",
            ("value", Attribute::integer(self.ir().ctx(), ty, value)),
            ty,
        )
    }

    /// A constant of a float type.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply).
    pub fn float(&mut self, ty: Type, value: f64) -> Result<Value> {
        self.holding("arith.constant", ("value", Attribute::float(self.ir().ctx(), ty, value)), ty)
    }

    /// The counter of the loop at `position`.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply).
    pub fn index(&mut self, position: i64) -> Result<Value> {
        self.holding(
            "linalg.index",
            ("dim", Attribute::integer(self.ir().ctx(), Type::I64, position)),
            Type::INDEX,
        )
    }

    /// `scalar` converted to the type of `model`, as the op's attribute `cast` says, or else as signed.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply).
    pub fn cast_like(&mut self, scalar: Value, model: Value) -> Result<Value> {
        let how =
            self.op.attr(self.ir(), "cast").and_then(|how| TypeFn::view(self.ir().ctx(), how));
        self.cast(how.unwrap_or(TypeFn::CastSigned), scalar, self.type_of(model))
    }

    /// `scalar` converted to the type `to`. Where no op does that it stays as it is, for the verifier to object to.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply).
    pub fn cast(&mut self, how: TypeFn, scalar: Value, to: Type) -> Result<Value> {
        let (ctx, from) = (self.ir().ctx(), self.type_of(scalar));
        let either = |signed, unsigned| if how == TypeFn::CastSigned { signed } else { unsigned };
        let resized = |wider, narrower| match from.bit_width(ctx).cmp(&to.bit_width(ctx)) {
            std::cmp::Ordering::Less => Some(wider),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => Some(narrower),
        };
        let name = match to.as_complex(ctx) {
            _ if from == to => None,
            Some(part) if part.is_float(ctx) => return self.cast_to_complex(how, scalar, to, part),
            _ if to.is_integer(ctx) && from.is_float(ctx) => {
                Some(either("arith.fptosi", "arith.fptoui"))
            }
            _ if to.is_integer(ctx) && from == Type::INDEX => Some("arith.index_cast"),
            _ if to.is_integer(ctx) && from.is_integer(ctx) => {
                resized(either("arith.extsi", "arith.extui"), "arith.trunci")
            }
            _ if to.is_float(ctx) && from.is_integer(ctx) => {
                Some(either("arith.sitofp", "arith.uitofp"))
            }
            _ if to.is_float(ctx) && from.is_float(ctx) => resized("arith.extf", "arith.truncf"),
            _ => None,
        };
        name.map_or(Ok(scalar), |name| self.apply(name, &[scalar], to))
    }

    fn cast_to_complex(
        &mut self,
        how: TypeFn,
        scalar: Value,
        to: Type,
        part: Type,
    ) -> Result<Value> {
        let (ctx, from) = (self.ir().ctx(), self.type_of(scalar));
        let parts = match from.as_complex(ctx) {
            Some(own) if own.is_float(ctx) => {
                let (real, imaginary) = (
                    self.apply("complex.re", &[scalar], own)?,
                    self.apply("complex.im", &[scalar], own)?,
                );
                [self.cast(how, real, part)?, self.cast(how, imaginary, part)?]
            }
            None if from.is_float(ctx) || from.is_integer(ctx) => {
                [self.cast(how, scalar, part)?, self.float(part, 0.0)?]
            }
            _ => return Ok(scalar),
        };
        self.apply("complex.create", &parts, to)
    }

    /// A function of a float.
    ///
    /// # Errors
    /// If `x` is none.
    pub fn unary(&mut self, function: UnaryFn, x: Value) -> Result<Value> {
        let ty = self.type_of(x);
        if !ty.is_float(self.ir().ctx()) {
            return Err(self.undefined(&function.spelling(), &[x]));
        }
        let name = match function {
            UnaryFn::Exp => "math.exp",
            UnaryFn::Log => "math.log",
            UnaryFn::Abs => "math.absf",
            UnaryFn::Ceil => "math.ceil",
            UnaryFn::Floor => "math.floor",
            UnaryFn::NegF => "arith.negf",
            UnaryFn::Round => "math.round",
            UnaryFn::Sqrt => "math.sqrt",
            UnaryFn::Rsqrt => "math.rsqrt",
            UnaryFn::Tanh => "math.tanh",
            UnaryFn::Erf => "math.erf",
            UnaryFn::Square => return self.binary(BinaryFn::Mul, x, x),
            UnaryFn::Reciprocal => {
                let one = self.float(ty, 1.0)?;
                return self.binary(BinaryFn::Div, one, x);
            }
        };
        self.apply(name, &[x], ty)
    }

    /// A function of two integers, floats or complex numbers.
    ///
    /// # Errors
    /// If it is not defined for them.
    pub fn binary(&mut self, function: BinaryFn, x: Value, y: Value) -> Result<Value> {
        // For complex numbers, floats, single bits and other integers.
        let names = match function {
            BinaryFn::Add => ["complex.add", "arith.addf", "arith.ori", "arith.addi"],
            BinaryFn::Sub => ["complex.sub", "arith.subf", "", "arith.subi"],
            BinaryFn::Mul => ["complex.mul", "arith.mulf", "arith.andi", "arith.muli"],
            BinaryFn::Div => ["complex.div", "arith.divf", "", "arith.divsi"],
            BinaryFn::DivUnsigned => ["", "", "", "arith.divui"],
            BinaryFn::MaxSigned => ["", "arith.maximumf", "arith.maxsi", "arith.maxsi"],
            BinaryFn::MinSigned => ["", "arith.minimumf", "arith.minsi", "arith.minsi"],
            BinaryFn::MaxUnsigned => ["", "", "", "arith.maxui"],
            BinaryFn::MinUnsigned => ["", "", "", "arith.minui"],
            BinaryFn::PowF => ["", "math.powf", "", ""],
        };
        let ctx = self.ir().ctx();
        let kind = |ty: Type| {
            let tests = [
                ty.as_complex(ctx).is_some(),
                ty.is_float(ctx),
                ty.integer_width(ctx) == Some(1),
                ty.is_integer(ctx),
            ];
            tests.iter().position(|&holds| holds)
        };
        let ty = self.type_of(x);
        match kind(ty).filter(|&own| Some(own) == kind(self.type_of(y))).map(|kind| names[kind]) {
            None | Some("") => Err(self.undefined(&function.spelling(), &[x, y])),
            Some(name) => self.apply(name, &[x, y], ty),
        }
    }

    /// `yes` if `condition` is true, and else `no`.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply).
    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Result<Value> {
        self.apply("arith.select", &[condition, yes, no], self.type_of(yes))
    }

    /// `sum + x * y`, with `x` and `y` converted to the type of `sum`.
    ///
    /// # Errors
    /// If they are no numbers.
    pub fn multiply_add(&mut self, x: Value, y: Value, sum: Value) -> Result<Value> {
        let (x, y) = (self.cast_like(x, sum)?, self.cast_like(y, sum)?);
        let product = self.binary(BinaryFn::Mul, x, y)?;
        self.binary(BinaryFn::Add, sum, product)
    }

    /// The same for quantized numbers, each given with the one that stands for zero.
    pub(super) fn multiply_add_quantized(
        &mut self,
        x: [Value; 2],
        y: [Value; 2],
        sum: Value,
    ) -> Result<Value> {
        let mut offset = |[number, zero]: [Value; 2]| {
            let (number, zero) = (self.cast_like(number, sum)?, self.cast_like(zero, sum)?);
            self.binary(BinaryFn::Sub, number, zero)
        };
        let (x, y) = (offset(x)?, offset(y)?);
        self.multiply_add(x, y, sum)
    }

    /// `function(so_far, x)`, with `x` converted to the type of `so_far`.
    pub(super) fn accumulate(
        &mut self,
        function: BinaryFn,
        x: Value,
        so_far: Value,
    ) -> Result<Value> {
        let is_unsigned = matches!(function, BinaryFn::MaxUnsigned | BinaryFn::MinUnsigned);
        let x = self.cast(
            if is_unsigned { TypeFn::CastUnsigned } else { TypeFn::CastSigned },
            x,
            self.type_of(so_far),
        )?;
        self.binary(function, so_far, x)
    }

    fn undefined(&self, function: &str, scalars: &[Value]) -> Error {
        let types = scalars
            .iter()
            .map(|&scalar| format!("'{}'", self.type_of(scalar).display(self.ir().ctx())));
        self.error(format_args!(
            "cannot compute `{function}` of {}",
            Vec::from_iter(types).join(" and ")
        ))
    }
}
