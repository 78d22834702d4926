//! The ops that find the address of an element or a component.

use ods_runtime::prelude::*;

use super::{SliceHandle, rank_of, verify_lengths};
use crate::constraints::*;
use crate::types::*;

/// In the `field_indices` of a `fir.coordinate_of`, stands for the next operand.
pub const OPERAND_STEP: i32 = i32::MIN;

define_ops! {
    /// The address of an array's element. Indices count from the origins in the shape, or else from 1.
    pub op ArrayCoor("fir.array_coor"): NoMemoryEffect {
        operands(memref: Variable, shape: Optional<AnyBounds>, slice: Optional<SliceType>);
        operands(indices: Variadic<Coordinate>, typeparams: Variadic<AnyInt>);
        results(result: RefType);
        format = "$memref (`(` $shape^ `)`)? (`[` $slice^ `]`)? $indices (`typeparams` $typeparams^)? \
            attr-dict `:` functional-type(operands, results)";
        verify = verify_array_coor;
    }

    /// The address at the end of a path of components and of indices, which count from 0.
    pub op CoordinateOf("fir.coordinate_of"): NoMemoryEffect {
        operands(base: Variable, coor: Variadic<Coordinate>);
        attributes(#[rename = "baseType"] base_type: TypeAttr, field_indices: Optional<DenseI32ArrayAttr>);
        results(result: AnyTypeOf<(RefType, LlvmPtrType)>);
        format = "$base `,` custom<Path>($coor, $field_indices, later(type($base))) attr-dict
            `:` `(` type($base) (`,` type($coor)^)? `)` `->` qualified(type($result))
            implied<itself>($base_type, type($base))";
        can_print = |op, ir| {
            op.field_indices(ir) != Some(&[]) && op.path(ir).is_some_and(|path| !path.is_empty())
        };
        verify = verify_coordinate;
    }

    /// Names a component of a record, for a path.
    pub op FieldIndex("fir.field_index"): Pure {
        attributes(field_id: StrAttr, on_type: TypeAttrOf<RecordType>);
        operands(typeparams: Variadic<AnyInt>);
        results(result: FieldType);
        format = "custom<Word>($field_id) `,` qualified($on_type) (`(` $typeparams^ `)` `:` type($typeparams))? \
            attr-dict";
    }
}

fn verify_array_coor(op: ArrayCoorHandle, ir: &Ir) -> Result {
    let (ctx, memref) = (ir.ctx(), op.memref(ir).ty(ir));
    let described = memref.described(ctx);
    let Some(array) = described.or(memref.pointee(ctx)).and_then(|data| data.get::<ArrayType>(ctx))
    else {
        return Err(op.error(ir, "must be given the address or the descriptor of an array"));
    };
    let rank = array.extents.len();
    if let Some(shape) = op.shape(ir) {
        let (given, indices) = (rank_of(ir, shape), op.indices(ir).len());
        ensure!(
            described.is_some() || !shape.ty(ir).is::<ShiftType>(ctx),
            op,
            ir,
            "has no descriptor, and so needs extents, not a shift"
        );
        ensure!(
            array.rank().is_none_or(|rank| rank == given),
            op,
            ir,
            "has a shape of rank {given} for an array of rank {rank}"
        );
        ensure!(indices == given, op, ir, "has {indices} indices for a shape of rank {given}");
    }
    if let Some(slice) = op.slice(ir) {
        let given = rank_of(ir, slice);
        ensure!(given == rank, op, ir, "has a slice of rank {given} for an array of rank {rank}");
        let is_whole =
            slice.defined_by::<SliceHandle>(ir).is_none_or(|slice| slice.substr(ir).is_empty());
        ensure!(is_whole, op, ir, "cannot take a substring");
    }
    if described.is_none() {
        return verify_lengths(*op, ir, array.element, op.typeparams(ir));
    }
    ensure!(
        op.typeparams(ir).is_empty(),
        op,
        ir,
        "has a descriptor, and so takes no length parameters"
    );
    Ok(())
}

/// One step of the path of a `fir.coordinate_of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'c> {
    /// To the component of this name.
    Component(&'c str),
    /// To what an operand says.
    Operand(Value),
}

impl CoordinateOfHandle {
    /// The steps in order, unless `field_indices` does not fit the operands and the type.
    pub fn path<'c>(self, ir: &Ir<'c>) -> Option<Vec<Step<'c>>> {
        steps(ir.ctx(), self.base(ir).ty(ir), self.coor(ir), self.field_indices(ir))
    }
}

fn steps<'c>(
    ctx: &'c Context,
    mut inside: Type,
    operands: &[Value],
    indices: Option<&[i32]>,
) -> Option<Vec<Step<'c>>> {
    let (mut operands, mut path) = (operands.iter().copied().map(Step::Operand), Vec::new());
    for &index in indices.unwrap_or_default() {
        if index == OPERAND_STEP {
            path.push(operands.next()?);
        } else {
            let (name, ty) =
                record_in(ctx, inside)?.components().get(usize::try_from(index).ok()?)?;
            path.push(Step::Component(name));
            inside = *ty;
        }
    }
    path.extend(operands);
    Some(path)
}

fn record_in(ctx: &Context, ty: Type) -> Option<&RecordType> {
    ty.data(ctx).scalar(ctx).get(ctx)
}

fn itself(_: &Context, ty: Type) -> Result<Type> {
    Ok(ty)
}

/// `%index, component`. Only the type of the base tells the numbers of the components.
struct Path;

/// Each step's operand, or else its place and the name of its component.
type Written = Vec<std::result::Result<Operand, (usize, String)>>;

impl Path {
    fn parse(parser: &mut OpParser) -> Result<Written> {
        let mut steps = Vec::new();
        parser.comma_separated(|parser| {
            let is_operand = parser.token() == Token::Percent;
            steps.push(if is_operand {
                Ok(parser.operand()?)
            } else {
                Err((parser.offset(), Word::parse(parser)?))
            });
            Ok(())
        })?;
        Ok(steps)
    }

    fn resolve(
        parser: &mut OpParser,
        steps: Written,
        mut inside: Type,
    ) -> Result<(Vec<Operand>, Option<Vec<i32>>)> {
        let (ctx, mut indices) = (parser.ctx(), vec![OPERAND_STEP; steps.len()]);
        for (index, step) in indices.iter_mut().zip(&steps) {
            let Err((offset, name)) = step else { continue };
            let found = record_in(ctx, inside).and_then(|record| record.component(name));
            let missing = || {
                parser.error_at(
                    *offset,
                    format!("'{}' has no component `{name}`", inside.display(ctx)),
                )
            };
            (*index, inside) = found
                .and_then(|(position, ty)| Some((position.try_into().ok()?, ty)))
                .ok_or_else(missing)?;
        }
        let operands: Vec<_> = steps.into_iter().flatten().collect();
        let has_components = operands.len() < indices.len();
        Ok((operands, has_components.then_some(indices)))
    }

    fn print(printer: &mut OpPrinter, operands: &[Value], indices: Option<&[i32]>, base: Type) {
        let path = steps(printer.ctx(), base, operands, indices);
        printer.comma_separated(path.unwrap_or_default(), |printer, step| match step {
            Step::Component(name) => Word::print(printer, name),
            Step::Operand(value) => printer.value(value),
        });
    }
}

fn verify_coordinate(op: CoordinateOfHandle, ir: &Ir) -> Result {
    let (ctx, base) = (ir.ctx(), op.base(ir).ty(ir));
    ensure!(
        op.path(ir).is_some(),
        op,
        ir,
        "has `field_indices` that do not fit its operands and its type"
    );
    if let Some(data) = base.pointee(ctx) {
        let is_one_character = data.get::<CharType>(ctx).is_some_and(|string| string.length == 1);
        ensure!(
            data.is::<Composite>(ctx) && !is_one_character || data.is_unregistered(ctx),
            op,
            ir,
            "cannot look inside '{}'",
            data.display(ctx)
        );
        let has_strides = |array: &ArrayType| {
            array.extents.split_last().is_some_and(|(_, inner)| !inner.contains(&DYNAMIC))
        };
        ensure!(
            data.get(ctx).is_none_or(has_strides),
            op,
            ir,
            "has no descriptor, and so must know all extents but the last"
        );
    }
    let (mut inside, mut steps) =
        (base.pointee(ctx).or(base.described(ctx)).unwrap_or(base), op.coor(ir));
    while let [step, ..] = steps {
        let mut taken = 1;
        if let Some(field) = step.defined_by::<FieldIndexHandle>(ir) {
            let (name, record) = (
                field.field_id(ir),
                inside.get::<RecordType>(ctx).filter(|_| inside == field.on_type(ir)),
            );
            let Some((_, component)) = record.and_then(|record| record.component(name)) else {
                return Err(op.error(
                    ir,
                    format_args!(
                        "is given a field `{name}` that is not one of '{}'",
                        inside.display(ctx)
                    ),
                ));
            };
            inside = component;
        } else if let Some(array) = inside.get::<ArrayType>(ctx) {
            taken = array
                .rank()
                .ok_or_else(|| op.error(ir, "cannot index an array of assumed rank"))?;
            inside = array.element;
        } else if let Some(string) = inside.get::<CharType>(ctx).filter(|string| string.length != 1)
        {
            inside = CharType::get(ctx, string.kind, 1);
            ensure!(
                op.result(ir).ty(ir).pointee(ctx) == Some(inside),
                op,
                ir,
                "must give the address of a '{}'",
                inside.display(ctx)
            );
        } else if let Some(part) = inside.as_complex(ctx) {
            inside = part;
        } else {
            // The member is picked by an operand, so its type is not known before the program runs.
            ensure!(
                inside.is::<(RecordType, AnyTuple)>(ctx) || inside.is_unregistered(ctx),
                op,
                ir,
                "has a path that goes on past '{}'",
                inside.display(ctx)
            );
            break;
        }
        steps = steps.get(taken..).unwrap_or_default();
    }
    Ok(())
}
