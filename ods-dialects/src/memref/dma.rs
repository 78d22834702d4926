//! Copies that go on while the program does.

use ods_runtime::prelude::*;

use crate::shapes::check_indices;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Starts a copy, which `memref.dma_wait` awaits through the same tag.
    ///
    /// Its operands are the source and its indices, the target and its indices, the number of elements, the tag
    /// and its indices, and perhaps a stride and the number of elements to each stride.
    pub op DmaStart("memref.dma_start") {
        operands(inputs: Variadic<AnyType>);
        parse = parse_start;
        print = print_start;
        verify = |op, ir| Transfer::of(op, ir).map(drop);
    }

    /// Waits until the copy with this tag has moved `count` elements.
    pub op DmaWait("memref.dma_wait") {
        operands(tag: AnyMemRef, indices: Variadic<Index>, count: Index);
        format = "$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)";
        verify = |op, ir| check_indices(op, ir, op.tag(ir), op.indices(ir));
    }
}

/// The operands of a `memref.dma_start`, which only the ranks of its memrefs divide.
struct Transfer<'i> {
    /// The source, the target and the tag, each with its indices.
    places: [(Value, &'i [Value]); 3],
    count: Value,
    stride: &'i [Value],
}

impl<'i> Transfer<'i> {
    fn of(op: DmaStartHandle, ir: &'i Ir) -> Result<Self> {
        let all_index = |values: &[Value]| values.iter().all(|value| value.ty(ir) == Type::INDEX);
        let place = |rest: &mut &'i [Value], what: &str| {
            let mut take = || {
                let memref = *rest.split_off_first()?;
                let rank =
                    memref.ty(ir).rank(ir.ctx()).filter(|_| memref.ty(ir).is_memref(ir.ctx()))?;
                Some((memref, rest.split_off(..rank).filter(|indices| all_index(indices))?))
            };
            take().ok_or_else(|| {
                op.error(
                    ir,
                    format_args!(
                        "needs a ranked memref as its {what}, and an index for each dimension"
                    ),
                )
            })
        };
        let mut rest = op.inputs(ir);
        let (source, target) = (place(&mut rest, "source")?, place(&mut rest, "target")?);
        let Some(&[count]) = rest.split_off(..1).filter(|count| all_index(count)) else {
            return Err(op.error(ir, "needs an index as the number of elements"));
        };
        let tag = place(&mut rest, "tag")?;
        ensure!(
            matches!(rest.len(), 0 | 2) && all_index(rest),
            op,
            ir,
            "takes nothing after its tag, or two indices for a stride"
        );
        Ok(Self { places: [source, target, tag], count, stride: rest })
    }
}

fn parse_start(parser: &mut OpParser, op: &mut OpState) -> Result {
    // Pairs each operand with the place of its type among the three after the colon, or `None` for an index.
    let mut operands = Vec::new();
    for place in 0..3 {
        operands.push((parser.operand()?, Some(place)));
        parser.expect(Token::LSquare)?;
        operands.extend(parser.operands()?.into_iter().map(|index| (index, None)));
        parser.expect(Token::RSquare)?;
        if place == 1 {
            parser.expect(Token::Comma)?;
            operands.push((parser.operand()?, None));
        }
        if place < 2 {
            parser.expect(Token::Comma)?;
        }
    }
    while parser.eat(Token::Comma) {
        operands.push((parser.operand()?, None));
    }
    parser.attr_dict(op)?;
    parser.expect(Token::Colon)?;
    let (start, types) = (parser.offset(), parser.types()?);
    if types.len() != 3 {
        return Err(
            parser.error_at(start, "expected three types: of the source, the target and the tag")
        );
    }
    for (operand, place) in operands {
        op.add_operands(&[
            parser.resolve(operand, place.map_or(Type::INDEX, |place| types[place]))?
        ]);
    }
    Ok(())
}

fn print_start(op: DmaStartHandle, printer: &mut OpPrinter) {
    let Ok(Transfer { places, count, stride }) = Transfer::of(op, printer.ir()) else { return };
    printer.text(" ");
    printer.comma_separated(
        places.into_iter().enumerate(),
        |printer, (place, (memref, indices))| {
            printer.value(memref);
            printer.text("[");
            printer.values(indices);
            printer.text("]");
            if place == 1 {
                printer.text(", ");
                printer.value(count);
            }
        },
    );
    printer.text(if stride.is_empty() { "" } else { ", " });
    printer.values(stride);
    printer.attr_dict(&[]);
    printer.text(" : ");
    printer.types_of(&places.map(|(memref, _)| memref));
}
