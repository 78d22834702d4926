//! The ops that stand for several loop nests, and so are not structured.

use ods_runtime::prelude::*;

use super::WinogradSizes;
use super::structured::is_buffer;
use crate::destination::{DestinationStyleOpInterface, inits_in_group};
use crate::shapes::{compatible, shape, show};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Turns each line of `input` along `dimension` into weights that add up to one: `exp(x)` over the sum of `exp` in
    /// that line. `output` has the same shape.
    pub op Softmax("linalg.softmax"): AllElementTypesMatch(input, output) {
        operands(input: AnyShaped, output: AnyShaped);
        attributes(dimension: I64Attr);
        results(result: Variadic<AnyRankedTensor>);
        interfaces(DestinationStyleOpInterface, MemoryEffectsOpInterface);
        format = "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
            `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?";
        verify = verify_softmax;
    }

    class Winograd<From, To>: AllElementTypesMatch(input, output) {
        operands(input: TensorRankOf<AnyType, From>, output: TensorRankOf<AnyType, To>);
        attributes(fmr: WinogradSizes);
        results(result: TensorRankOf<AnyType, To>);
        interfaces(DestinationStyleOpInterface);
        format = "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)`
            `outs` `(` $output `:` type($output) `)` `->` type($result)";
    }

    /// The step of a Winograd convolution that prepares the filter.
    ///
    /// With the tile size `m` and the filter size `r` of `fmr`, it turns filters × r × r × channels into
    /// (m + r − 1) × (m + r − 1) × channels × filters. One side of the filter may be 1, and stays so.
    pub op WinogradFilterTransform("linalg.winograd_filter_transform"): Winograd<Num<4>, Num<4>> {
        verify = verify_filter;
    }

    /// The step of a Winograd convolution that cuts the images into overlapping tiles and prepares those.
    ///
    /// It turns batch × height × width × channels into the two sides of a tile, the number of tiles down and across,
    /// the batch and the channels.
    pub op WinogradInputTransform("linalg.winograd_input_transform"): Winograd<Num<4>, Num<6>> {
        verify = verify_input;
    }

    /// The last step of a Winograd convolution, which turns the multiplied tiles into images:
    /// batch × height × width × filters.
    pub op WinogradOutputTransform("linalg.winograd_output_transform"): Winograd<Num<6>, Num<4>> {
        verify = verify_output;
    }
}

inits_in_group!(1: SoftmaxHandle, WinogradFilterTransformHandle, WinogradInputTransformHandle, WinogradOutputTransformHandle);

impl MemoryEffectsOpInterface for SoftmaxHandle {
    fn list_effects(&self, ir: &Ir) -> Option<Vec<Effect>> {
        let buffer = |value: &Value| is_buffer(*value, ir);
        let reads = self
            .operands(ir)
            .iter()
            .copied()
            .filter(buffer)
            .map(|value| MemRead.on_value(value).full());
        Some(
            reads
                .chain(
                    Some(self.output(ir))
                        .filter(buffer)
                        .map(|value| MemWrite.on_value(value).full()),
                )
                .collect(),
        )
    }
}

fn check_output(op: OpId, ir: &Ir, wanted: &[i64]) -> Result {
    let sizes = shape(op.operands(ir)[1], ir);
    let fits =
        sizes.len() == wanted.len() && sizes.iter().zip(wanted).all(|(&a, &b)| compatible(a, b));
    ensure!(fits, op, ir, "needs an output of the sizes {}", show(wanted));
    Ok(())
}

fn verify_softmax(op: SoftmaxHandle, ir: &Ir) -> Result {
    let (sizes, dimension) = (shape(op.input(ir), ir), op.dimension(ir));
    ensure!(
        (0..sizes.len() as i64).contains(&dimension),
        op,
        ir,
        "has no dimension {dimension} in its input"
    );
    check_output(*op, ir, sizes)
}

impl WinogradSizes {
    /// The side of a tile of the result, and of the filter.
    fn sides(self) -> (i64, i64) {
        match self {
            WinogradSizes::F2By3 => (2, 3),
            WinogradSizes::F4By3 => (4, 3),
            WinogradSizes::F2By5 => (2, 5),
        }
    }
}

fn verify_filter(op: WinogradFilterTransformHandle, ir: &Ir) -> Result {
    let (sizes, (m, r)) = (shape(op.input(ir), ir), op.fmr(ir).sides());
    let is_filter = [[r, r], [r, 1], [1, r]].contains(&[sizes[1], sizes[2]]);
    ensure!(is_filter, op, ir, "needs a filter of {r} by {r}, or one with a side of 1");
    let side = |size| if size == r { m + r - 1 } else { 1 };
    check_output(*op, ir, &[side(sizes[1]), side(sizes[2]), sizes[3], sizes[0]])
}

fn verify_input(op: WinogradInputTransformHandle, ir: &Ir) -> Result {
    let (sizes, output, (m, r)) =
        (shape(op.input(ir), ir), shape(op.output(ir), ir), op.fmr(ir).sides());
    let [down, across] = [0, 1].map(|axis| match sizes[1 + axis] {
        DYNAMIC => (m + r - 1, DYNAMIC),
        size if output[axis] == 1 => (1, size),
        size => (m + r - 1, (size - (r - 1)) / m),
    });
    check_output(*op, ir, &[down.0, across.0, down.1, across.1, sizes[0], sizes[3]])
}

fn verify_output(op: WinogradOutputTransformHandle, ir: &Ir) -> Result {
    let (sizes, (m, r)) = (shape(op.input(ir), ir), op.fmr(ir).sides());
    let extent = |axis: usize| match (sizes[axis], sizes[2 + axis]) {
        (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
        (1, tiles) => Ok(tiles),
        (side, tiles) if side == m + r - 1 => Ok(tiles.saturating_mul(m)),
        _ => Err(op.error(ir, format_args!("needs tiles whose sides are {} or 1", m + r - 1))),
    };
    check_output(*op, ir, &[sizes[4], extent(0)?, extent(1)?, sizes[5]])
}
