//! Numbering lanes, asking for the scale of the machine, and printing.

use ods_runtime::interfaces::InferIntRangeInterface;
use ods_runtime::prelude::*;

use super::Punctuation;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Gives the indices 0, 1, 2 and so on, in a vector of rank 1.
    pub op Step("vector.step"): Pure {
        results(result: VectorOfRankAndType<Num<1>, Index>);
        interfaces(InferIntRangeInterface);
        format = "attr-dict `:` type($result)";
    }

    /// Gives the positive number that scalable sizes are multiplied by on the machine that runs the program.
    pub op VScale("vector.vscale"): Pure {
        results(result: Index);
        format = "attr-dict";
        result_names = "vscale";
    }

    /// Writes a scalar or a vector to standard output, and then `punctuation`, which by default ends the line. It can also
    /// write punctuation alone, or else a string. This is meant for tests and debugging.
    ///
    /// ```mlir
    /// vector.print str "sum: "
    /// vector.print %sum : f32 punctuation <comma>
    /// ```
    pub op Print("vector.print"): MemWrite {
        operands(source: Optional<(AnyVectorOfAnyRank, AnyInteger, Index, AnyFloat)>);
        attributes(punctuation: Punctuation = Punctuation::Newline, string_literal: Optional<StrAttr>);
        rename_all = "camelCase";
        format = "($source^ `:` type($source))? oilist(`str` $string_literal | `punctuation` $punctuation) attr-dict";
        allow(open_end);
        can_print = ends_clearly;
        verify = |op, ir| {
            let is_alone = op.source(ir).is_none() && op.punctuation(ir) == Punctuation::Newline;
            ensure!(is_alone || op.string_literal(ir).is_none(), op, ir, "cannot add a value or punctuation to a string");
            Ok(())
        };
    }
}

/// A bare `vector.print` would take the result of the next op for its operand.
fn ends_clearly(op: PrintHandle, ir: &Ir) -> bool {
    let is_bare = op.source(ir).is_none()
        && op.string_literal(ir).is_none()
        && op.punctuation(ir) == Punctuation::Newline
        && op.discardable_attrs(ir).is_empty();
    !is_bare || op.next(ir).is_none_or(|next| next.results(ir).is_empty())
}
