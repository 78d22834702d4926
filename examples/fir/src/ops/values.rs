//! Constants, conversions, and the parts of composite values.

use ods_dialects::llvm;
use ods_runtime::prelude::*;

use crate::constraints::*;
use crate::types::*;

define_ops! {
    class Filler: Pure {
        results(result: AnyType);
        format = "type($result) attr-dict";
    }

    /// A value of which nothing is known.
    pub op Undefined("fir.undefined"): Filler;
    /// The value whose bits are all zero.
    pub op ZeroBits("fir.zero_bits"): Filler;

    /// A constant string of `size` characters, which are a `value` or a list of codes.
    pub op StringLit("fir.string_lit"): Pure {
        attributes(#[in_dictionary] value: Optional<AnyAttr>, #[in_dictionary] size: I64Attr);
        attributes(#[in_dictionary] xlist: Optional<AnyAttrOf<(ArrayAttr, ElementsAttr)>>);
        results(result: CharType);
        format = "custom<Characters>($value, $xlist) `(` $size `)` attr-dict
            `:` custom<OfSize>(ref($size), type($result))";
        can_print = can_print_string;
        verify = verify_string;
    }

    /// Converts between numbers, logicals and addresses, or between descriptors.
    pub op Convert("fir.convert"): NoMemoryEffect {
        operands(value: AnyType);
        results(result: AnyType);
        format = "$value attr-dict `:` functional-type($value, results)";
        verify = verify_convert;
        fold = |op, ir| Some(op.value(ir)).filter(|value| value.ty(ir) == op.result(ir).ty(ir));
    }

    /// Fortran's parentheses: arithmetic may not be regrouped across it.
    pub op NoReassoc("fir.no_reassoc"): Pure + SameOperandsAndResultType {
        operands(value: AnyType);
        results(result: AnyType);
        format = "$value attr-dict `:` type($value)";
    }

    /// The part of a composite at a constant path.
    pub op ExtractValue("fir.extract_value"): Pure {
        operands(composite: Composite);
        attributes(coor: ArrayAttr);
        results(result: AnyType);
        format = "$composite `,` $coor attr-dict `:` functional-type(operands, results)";
    }

    /// A composite with the part at a constant path replaced.
    pub op InsertValue("fir.insert_value"): Pure {
        operands(composite: Composite, value: AnyType);
        attributes(coor: ArrayAttr);
        results(result: Composite);
        format = "$composite `,` $value `,` $coor attr-dict `:` functional-type(operands, results)";
    }

    /// An array with the same value at each element from one place to another, in Fortran's order.
    pub op InsertOnRange("fir.insert_on_range"): Pure {
        operands(array: ArrayType, value: AnyType);
        attributes(coor: IndexElementsAttr);
        results(result: ArrayType);
        format = "$array `,` $value custom<Range>($coor) attr-dict `:` functional-type(operands, results)";
        verify = verify_range;
    }
}

/// `from (0, 0) to (2, 3)`. The attribute holds the first and the last index of each dimension in turn.
struct Range;

impl Range {
    fn pairs(ctx: &Context, range: Attribute) -> Vec<[i64; 2]> {
        let indices = range.as_dense(ctx).into_iter().flat_map(|dense| dense.ints());
        indices.filter_map(|index| index.to_i64()).collect::<Vec<_>>().as_chunks().0.to_vec()
    }

    fn parse(parser: &mut OpParser) -> Result<Attribute> {
        let (ctx, start, mut ends) = (parser.ctx(), parser.offset(), [Vec::new(), Vec::new()]);
        for (word, end) in ["from", "to"].into_iter().zip(&mut ends) {
            parser.expect_keyword(word)?;
            parser.delimited(Token::LParen, Token::RParen, |parser| {
                parser.integer::<i64>().map(|index| end.push(index))
            })?;
        }
        if ends[0].len() != ends[1].len() {
            return Err(parser.error_at(start, "both ends of a range must have as many indices"));
        }
        let indices: Vec<i64> =
            ends[0].iter().zip(&ends[1]).flat_map(|(first, last)| [*first, *last]).collect();
        Attribute::dense_integers(
            ctx,
            Type::tensor(ctx, &[indices.len() as i64], Type::INDEX)?,
            &indices,
        )
    }

    fn print(printer: &mut OpPrinter, range: Attribute) {
        let pairs = Self::pairs(printer.ctx(), range);
        for (end, open) in ["from (", " to ("].into_iter().enumerate() {
            printer.text(open);
            printer.comma_separated(&pairs, |printer, pair| printer.integer(pair[end]));
            printer.text(")");
        }
    }
}

fn verify_range(op: InsertOnRangeHandle, ir: &Ir) -> Result {
    let (ctx, range) = (ir.ctx(), op.coor(ir));
    let Some(extents) = op.array(ir).ty(ir).get(ctx).and_then(ArrayType::static_extents) else {
        return Err(op.error(ir, "must be given an array whose extents are known"));
    };
    let list = Type::tensor(ctx, &[2 * extents.len() as i64], Type::INDEX)?;
    ensure!(
        range.ty(ctx) == Some(list),
        op,
        ir,
        "must have a first and a last index for each dimension"
    );
    let pairs = Range::pairs(ctx, range);
    ensure!(pairs.iter().flatten().all(|index| *index >= 0), op, ir, "has a negative index");
    let end = |end: usize| pairs.iter().rev().map(move |pair| pair[end]);
    ensure!(end(0).le(end(1)), op, ir, "has a range that ends before it starts");
    Ok(())
}

impl Convert {
    /// `value` as a `ty`, with a conversion only if it is not one already.
    pub fn to(builder: &mut Builder, ty: Type, value: Value) -> Value {
        if value.ty(builder) == ty {
            value
        } else {
            Self::build(builder, value, ty).result(builder)
        }
    }
}

/// The types whose values are addresses.
type Address = (AnyRef, TypeDescType, FunctionType, AnyMemRef, llvm::Pointer);

fn can_convert(ctx: &Context, from: Type, to: Type) -> bool {
    type Whole = (AnyInteger, Index, IntType);
    let both = |is: fn(Type, &Context) -> bool| is(from, ctx) && is(to, ctx);
    let is_polymorphic = |ty: Type| {
        let held = ty.pointee(ctx).unwrap_or(ty);
        held.is::<ClassType>(ctx)
            || (held.is::<BoxType>(ctx) && held.data(ctx).scalar(ctx) == Type::NONE)
    };
    let is_boxed_record = |ty: Type| {
        ty.pointee(ctx).unwrap_or(ty).is::<BoxType>(ctx)
            && ty.data(ctx).scalar(ctx).is::<RecordType>(ctx)
    };
    let components = |ty: Type| ty.get::<RecordType>(ctx).map(RecordType::components);
    from == to
        || [from, to].iter().any(|ty| ty.is_unregistered(ctx))
        || both(Type::is::<(Whole, LogicalType)>)
        || both(Type::is::<(Whole, AnyFloat)>)
        || both(Type::is::<(Whole, Address)>)
        || both(Type::is::<Complex<AnyFloat>>)
        || both(Type::is::<BoxType>)
        || both(Type::is::<BoxProcType>)
        || (is_polymorphic(to) && (is_polymorphic(from) || is_boxed_record(from)))
        || (is_polymorphic(from) && to.is::<BoxType>(ctx))
        || (components(from).is_some() && components(from) == components(to))
}

fn verify_convert(op: ConvertHandle, ir: &Ir) -> Result {
    let (ctx, from, to) = (ir.ctx(), op.value(ir).ty(ir), op.result(ir).ty(ir));
    ensure!(
        can_convert(ctx, from, to),
        op,
        ir,
        "cannot convert '{}' to '{}'",
        from.display(ctx),
        to.display(ctx)
    );
    Ok(())
}

impl StringLitHandle {
    /// The characters: a string, or a list of codes.
    pub fn contents(self, ir: &Ir) -> Option<Attribute> {
        self.value(ir).or(self.xlist(ir))
    }
}

/// `"text"`, which is the `value`, or any other attribute, which is the `xlist`.
struct Characters;

impl Characters {
    fn parse(parser: &mut Parser) -> Result<(Option<Attribute>, Option<Attribute>)> {
        let contents = parser.attribute()?;
        let is_string = StrAttr::matches(parser.ctx(), contents);
        Ok(if is_string { (Some(contents), None) } else { (None, Some(contents)) })
    }

    fn print(printer: &mut Printer, value: Option<Attribute>, xlist: Option<Attribute>) {
        value.or(xlist).into_iter().for_each(|contents| printer.attribute(contents));
    }
}

/// `!fir.char<1,4>`, whose length gives way to the size before it.
struct OfSize;

impl OfSize {
    fn parse(parser: &mut Parser, size: i64) -> Result<Type> {
        let (ctx, ty) = (parser.ctx(), parser.ty()?);
        Ok(ty.get::<CharType>(ctx).map_or(ty, |string| CharType::get(ctx, string.kind, size)))
    }

    fn print(printer: &mut Printer, _: i64, ty: Type) {
        printer.ty(ty);
    }
}

/// Flang's text has one kind of contents, and no other attributes.
fn can_print_string(op: StringLitHandle, ir: &Ir) -> bool {
    let string = op.result(ir).ty(ir).get::<CharType>(ir.ctx());
    string.is_some_and(|string| string.length == op.size(ir))
        && op
            .value(ir)
            .is_none_or(|value| StrAttr::matches(ir.ctx(), value) && op.xlist(ir).is_none())
        && op.discardable_attrs(ir).is_empty()
}

fn verify_string(op: StringLitHandle, ir: &Ir) -> Result {
    let ctx = ir.ctx();
    ensure!(op.size(ir) >= 0, op, ir, "must have a `size` that is not negative");
    ensure!(op.contents(ir).is_some(), op, ir, "must have a `value` or an `xlist`");
    let codes = op.xlist(ir).and_then(|codes| codes.as_array(ctx)).unwrap_or_default();
    let are_integers = codes.iter().all(|code| matches!(code.kind(ctx), AttrKind::Integer(..)));
    ensure!(are_integers, op, ir, "must hold a string or a list of integers");
    Ok(())
}
