//! The `complex` dialect: arithmetic on complex numbers.

use ods_runtime::FloatFormat;
use ods_runtime::prelude::*;

use crate::arith::{self, FastMath};

/// The `complex` dialect.
#[derive(Debug, Dialect)]
#[dialect(
    name = "complex",
    attrs(Number),
    depends(arith::ArithDialect),
    interfaces(Inliner, MaterializeConstant)
)]
#[dialect(ops(
    Constant, Create, Re, Im, Abs, Angle, Bitcast, Equal, NotEqual, Add, Sub, Mul, Div, Pow, Powi,
    Atan2
))]
#[dialect(ops(Conj, Neg, Cos, Sin, Tan, Tanh, Exp, Expm1, Log, Log1p, Sqrt, Rsqrt, Sign))]
pub struct ComplexDialect;

impl Inliner for ComplexDialect {}

impl MaterializeConstant for ComplexDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        match value.as_array(builder.ctx()).filter(|parts| are_parts_of(builder.ctx(), parts, ty)) {
            Some(parts) => Some(Constant::build(builder, parts, ty).complex(builder)),
            None => arith::materialize(builder, value, ty),
        }
    }
}

type ComplexFloat = Complex<AnyFloat>;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class OnComplex: Pure + Elementwise {
        attributes(fastmath: FastMath = FastMath::NONE);
    }
    class OneOperand: OnComplex {
        operands(complex: ComplexFloat);
        format = "$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)";
    }
    class Unary: OneOperand + SameOperandsAndResultType {
        results(result: ComplexFloat);
    }
    class ToFloat<NAME>: OneOperand + TypesMatchWith(complex, NAME, part_type) {
        results(NAME: AnyFloat);
    }
    class Binary: OnComplex + SameOperandsAndResultType {
        operands(lhs: ComplexFloat, rhs: ComplexFloat);
        results(result: ComplexFloat);
        format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
    }
    class Compare: Pure + Elementwise + AllTypesMatch(lhs, rhs) {
        operands(lhs: ComplexFloat, rhs: ComplexFloat);
        results(result: I1);
        format = "$lhs `,` $rhs attr-dict `:` type($lhs)";
    }

    /// A constant, as an array of its real and its imaginary part.
    ///
    /// Both are floats of the result's element type.
    ///
    /// ```mlir
    /// %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
    /// ```
    pub op Constant("complex.constant"): ConstantLike + Pure {
        attributes(value: ArrayAttr);
        results(complex: AnyComplex);
        format = "$value attr-dict `:` type($complex)";
        verify = verify_constant;
        result_names = |op, ir, namer| namer.value(op.complex(ir), "cst");
        fold = |op, ir| op.attr(ir, "value");
    }
    /// The number with the given parts.
    ///
    /// The operands are the real and the imaginary part, both of the result's element type.
    ///
    /// ```mlir
    /// %z = complex.create %re, %im : complex<f32>
    /// ```
    pub op Create("complex.create"):
        Pure + TypesMatchWith(complex, real, part_type) + TypesMatchWith(complex, imaginary, part_type)
    {
        operands(real: AnyFloat, imaginary: AnyFloat);
        results(complex: ComplexFloat);
        format = "$real `,` $imaginary attr-dict `:` type($complex)";
        fold = fold_create;
    }
    /// The real part of a complex number.
    ///
    /// The result is a float of the operand's element type.
    ///
    /// ```mlir
    /// %x = complex.re %z : complex<f32>
    /// ```
    pub op Re("complex.re"): ToFloat<real> { fold = part::<0>; }
    /// The imaginary part of a complex number.
    ///
    /// The result is a float of the operand's element type.
    ///
    /// ```mlir
    /// %x = complex.im %z : complex<f32>
    /// ```
    pub op Im("complex.im"): ToFloat<imaginary> { fold = part::<1>; }
    /// The distance of a complex number from zero.
    ///
    /// The result is a float of the operand's element type.
    ///
    /// ```mlir
    /// %x = complex.abs %z : complex<f32>
    /// ```
    pub op Abs("complex.abs"): ToFloat<result>;
    /// The angle of a complex number to the positive real axis, in radians from -π to π.
    ///
    /// The result is a float of the operand's element type.
    ///
    /// ```mlir
    /// %x = complex.angle %z : complex<f32>
    /// ```
    pub op Angle("complex.angle"): ToFloat<result>;
    /// Whether two complex numbers are equal in both parts.
    ///
    /// The operands have one complex type, and the result is an `i1`. It is false if any part is a NaN.
    pub op Equal("complex.eq"): Compare;
    /// Whether two complex numbers differ in either part.
    ///
    /// The operands have one complex type, and the result is an `i1`. It is true if any part is a NaN.
    pub op NotEqual("complex.neq"): Compare;
    /// The bits of a complex number as an integer or a float, or back.
    ///
    /// One side is complex, and the other is as wide as both its parts together.
    ///
    /// ```mlir
    /// %bits = complex.bitcast %z : complex<f32> to i64
    /// ```
    pub op Bitcast("complex.bitcast"): Pure {
        operands(operand: AnyType);
        results(result: AnyType);
        format = "$operand attr-dict `:` type($operand) `to` type($result)";
        verify = verify_bitcast;
        fold = |op, ir| Some(op.operand(ir)).filter(|operand| operand.ty(ir) == op.result(ir).ty(ir));
    }
    /// `lhs` to the power of a signed integer.
    ///
    /// The result has the complex type of `lhs`.
    ///
    /// ```mlir
    /// %r = complex.powi %z, %n : complex<f32>, i32
    /// ```
    pub op Powi("complex.powi"): Pure + Elementwise + SameOperandsAndResultShape + AllTypesMatch(lhs, result) {
        operands(lhs: ComplexFloat, rhs: AnySignlessInteger);
        attributes(fastmath: Optional<FastMath>);
        results(result: ComplexFloat);
        format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)";
    }

    /// Adds two complex numbers.
    ///
    /// The operands and the result have one complex type, whose parts are floats.
    pub op Add("complex.add"): Binary;
    /// Subtracts the complex number `rhs` from `lhs`.
    ///
    /// The operands and the result have one complex type, whose parts are floats.
    pub op Sub("complex.sub"): Binary;
    /// Multiplies two complex numbers.
    ///
    /// The operands and the result have one complex type, whose parts are floats.
    pub op Mul("complex.mul"): Binary;
    /// Divides the complex number `lhs` by `rhs`.
    ///
    /// The operands and the result have one complex type, whose parts are floats. Dividing by zero gives infinities or
    /// NaNs.
    pub op Div("complex.div"): Binary;
    /// `lhs` to the power of `rhs`.
    ///
    /// The operands and the result have one complex type, whose parts are floats. Of the many solutions, it gives the
    /// principal one.
    pub op Pow("complex.pow"): Binary;
    /// The arc tangent of `lhs / rhs`.
    ///
    /// The operands and the result have one complex type, whose parts are floats. Of the many solutions, it gives the
    /// principal one.
    pub op Atan2("complex.atan2"): Binary;
    /// A complex number with its imaginary part negated.
    ///
    /// The operand and the result have one complex type, whose parts are floats.
    pub op Conj("complex.conj"): Unary + Involution;
    /// A complex number with both its parts negated.
    ///
    /// The operand and the result have one complex type, whose parts are floats.
    pub op Neg("complex.neg"): Unary + Involution;
    /// The cosine of a complex number.
    ///
    /// The operand and the result have one complex type, whose parts are floats.
    pub op Cos("complex.cos"): Unary;
    /// The sine of a complex number.
    ///
    /// The operand and the result have one complex type, whose parts are floats.
    pub op Sin("complex.sin"): Unary;
    /// The tangent of a complex number.
    ///
    /// The operand and the result have one complex type, whose parts are floats.
    pub op Tan("complex.tan"): Unary;
    /// The hyperbolic tangent of a complex number.
    ///
    /// The operand and the result have one complex type, whose parts are floats.
    pub op Tanh("complex.tanh"): Unary;
    /// e to the power of the operand.
    ///
    /// The operand and the result have one complex type, whose parts are floats.
    pub op Exp("complex.exp"): Unary;
    /// e to the power of the operand, minus one.
    ///
    /// The operand and the result have one complex type, whose parts are floats. Near zero it is more precise than
    /// `complex.exp` and a subtraction.
    pub op Expm1("complex.expm1"): Unary;
    /// The natural logarithm of a complex number.
    ///
    /// The operand and the result have one complex type, whose parts are floats. The imaginary part of the result lies
    /// between -π and π.
    pub op Log("complex.log"): Unary;
    /// The natural logarithm of one plus the operand.
    ///
    /// The operand and the result have one complex type, whose parts are floats. Near zero it is more precise than an
    /// addition and `complex.log`.
    pub op Log1p("complex.log1p"): Unary;
    /// The square root of a complex number.
    ///
    /// The operand and the result have one complex type, whose parts are floats. It is the root whose real part is not
    /// negative.
    pub op Sqrt("complex.sqrt"): Unary;
    /// One over the square root of a complex number.
    ///
    /// The operand and the result have one complex type, whose parts are floats. It takes the root whose real part is
    /// not negative.
    pub op Rsqrt("complex.rsqrt"): Unary;
    /// The number of the same angle on the unit circle, or zero.
    ///
    /// The operand and the result have one complex type, whose parts are floats.
    pub op Sign("complex.sign"): Unary;
}

fn part_type(ctx: &Context, ty: Type) -> Option<Type> {
    ty.as_complex(ctx)
}

fn are_parts_of(ctx: &Context, parts: &[Attribute], ty: Type) -> bool {
    let fits = |part: &Attribute| {
        matches!(part.kind(ctx), AttrKind::Float(_) | AttrKind::Integer(..))
            && part.ty(ctx) == ty.as_complex(ctx)
    };
    parts.len() == 2 && parts.iter().all(fits)
}

fn verify_constant(op: ConstantHandle, ir: &Ir) -> Result {
    let ty = op.complex(ir).ty(ir);
    ensure!(
        are_parts_of(ir.ctx(), op.value(ir), ty),
        op,
        ir,
        "must have two numbers of the element type of '{}'",
        ty.display(ir.ctx())
    );
    Ok(())
}

fn verify_bitcast(op: BitcastHandle, ir: &Ir) -> Result {
    let (ctx, from, to) = (ir.ctx(), op.operand(ir).ty(ir), op.result(ir).ty(ir));
    let (complex, plain) = if from.as_complex(ctx).is_some() { (from, to) } else { (to, from) };
    let bits = complex.as_complex(ctx).and_then(|part| part.bit_width(ctx)).map(|width| 2 * width);
    let fits = from == to || (bits.is_some() && bits == plain.bit_width(ctx));
    ensure!(
        fits,
        op,
        ir,
        "must go between a complex number and an integer or float of the same width"
    );
    Ok(())
}

fn part<const INDEX: usize>(op: OpId, ir: &Ir) -> Option<Folded> {
    let number = op.operands(ir)[0];
    let created =
        number.defined_by::<CreateHandle>(ir).map(|create| create.operands(ir)[INDEX].into());
    created.or_else(|| Some((*number.constant(ir)?.as_array(ir.ctx())?.get(INDEX)?).into()))
}

fn fold_create(op: CreateHandle, ir: &Ir) -> Option<Value> {
    let whole = op.real(ir).defined_by::<ReHandle>(ir)?.complex(ir);
    (op.imaginary(ir).defined_by::<ImHandle>(ir)?.complex(ir) == whole).then_some(whole)
}

/// A complex number as an attribute: `#complex.number<:f32 1.0, 0.5>`.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "complex.number", parse = Self::parse_parts, print = Self::print_parts, verify = Self::check)]
pub struct Number {
    /// The real part.
    pub real: Float,
    /// The imaginary part.
    pub imaginary: Float,
    /// The complex type.
    #[param(self_type)]
    pub ty: Type,
}

impl Number {
    fn parse_parts(parser: &mut Parser, _: Option<Type>) -> Result<Self> {
        parser.angled(|parser| {
            parser.expect(Token::Colon)?;
            let (offset, part) = (parser.offset(), parser.ty()?);
            let format = part
                .as_float(parser.ctx())
                .ok_or_else(|| parser.error_at(offset, "expected a float type"))?;
            let real = parse_part(parser, format)?;
            parser.expect(Token::Comma)?;
            Ok(Self {
                real,
                imaginary: parse_part(parser, format)?,
                ty: Type::complex(parser.ctx(), part)?,
            })
        })
    }

    fn print_parts(&self, printer: &mut Printer) {
        printer.text("<:");
        printer.ty(self.ty.as_complex(printer.ctx()).unwrap_or(self.ty));
        printer.text(" ");
        print_part(printer, self.real);
        printer.text(", ");
        print_part(printer, self.imaginary);
        printer.text(">");
    }

    fn check(&self, ctx: &Context) -> Result {
        let format = self.ty.as_complex(ctx).and_then(|part| part.as_float(ctx));
        let fits = [self.real, self.imaginary].iter().all(|part| Some(part.format()) == format);
        if fits {
            Ok(())
        } else {
            Err(Error::message("the parts of a complex number must have its element type"))
        }
    }
}

/// MLIR writes the bits of the element type, but reads those of an `f64`. Their number tells the two apart.
fn parse_part(parser: &mut Parser, format: FloatFormat) -> Result<Float> {
    let has_bits_of_f64 = parser.spelling().strip_prefix(b"0x").is_some_and(|digits| {
        let significant = digits.iter().skip_while(|&&digit| digit == b'0').count();
        match format.width() {
            64 => false,
            65.. => digits.len() <= 16,
            width => significant > width.div_ceil(4) as usize,
        }
    });
    if has_bits_of_f64 {
        return Ok(Float::new(format, parser.float(FloatFormat::F64)?.to_f64()));
    }
    parser.float(format)
}

fn print_part(printer: &mut Printer, part: Float) {
    // A hex literal of at most 64 bits is read as an `f64`, so a tiny value of a wider format is padded with zeros.
    if part.format().width() > 64 && (1..=u64::MAX.into()).contains(&part.to_bits()) {
        return printer.text(&format!("0x{:020X}", part.to_bits()));
    }
    printer.float(part);
}
