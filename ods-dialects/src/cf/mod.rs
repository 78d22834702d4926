//! The `cf` dialect: branches between blocks.

mod simplify;
mod switch;

use ods_runtime::prelude::*;
use switch::CaseValue;

/// The `cf` dialect.
#[derive(Debug, Dialect)]
#[dialect(
    name = "cf",
    ops(Assert, Br, CondBr, Switch),
    depends(crate::arith::ArithDialect),
    interfaces(Inliner)
)]
pub struct CfDialect;

impl Inliner for CfDialect {}

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Branch: Pure + Terminator {
        interfaces(BranchOpInterface);
        rename_all = "camelCase";
        patterns(simplify::take_known_successor);
    }

    /// Stops the program with a message unless a condition holds.
    ///
    /// The condition is an `i1`. The message is for whoever runs the program.
    ///
    /// ```mlir
    /// cf.assert %in_bounds, "the index is too large"
    /// ```
    pub op Assert("cf.assert"): MemWrite {
        operands(arg: I1);
        attributes(msg: StrAttr);
        format = "$arg `,` $msg attr-dict";
        patterns(simplify::erase_true_assertion);
    }

    /// Ends a block by going to another.
    ///
    /// The block is in the same region, and is not its first. The operands become its arguments, and must have their
    /// types.
    ///
    /// ```mlir
    /// cf.br ^next(%a : i32)
    /// ```
    pub op Br("cf.br"): Branch {
        operands(dest_operands: Variadic<AnyType>);
        successors(dest);
        format = "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict";
        patterns(simplify::merge_blocks, simplify::skip_empty_blocks);
    }

    /// Ends a block by going to one of two others.
    ///
    /// It takes the first if the `i1` is true. Each block gets its own operands as its arguments. The two `weights` say
    /// how likely each is, relative to the other.
    ///
    /// ```mlir
    /// cf.cond_br %p weights([9, 1]), ^often(%a : i32), ^seldom
    /// ```
    pub op CondBr("cf.cond_br"): Branch {
        operands(condition: I1, true_dest_operands: Variadic<AnyType>, false_dest_operands: Variadic<AnyType>);
        attributes(#[rename = "branch_weights"] weights: Optional<DenseI32ArrayAttr>);
        successors(true_dest, false_dest);
        format = "$condition (`weights` `(` $weights^ `)`)?
            `,` $true_dest (`(` $true_dest_operands^ `:` type($true_dest_operands) `)`)?
            `,` $false_dest (`(` $false_dest_operands^ `:` type($false_dest_operands) `)`)? attr-dict";
        verify = verify_weights;
        patterns(simplify::skip_empty_blocks, simplify::select_operands);
        patterns(simplify::propagate_condition, simplify::avoid_unreachable);
    }

    /// Goes to the block of the case that equals an integer, or else to the default.
    ///
    /// Each block gets its own operands as its arguments. The cases are constants of the integer's type.
    ///
    /// ```mlir
    /// cf.switch %flag : i32, [
    ///   default: ^other,
    ///   7: ^seven(%a : f32)
    /// ]
    /// ```
    pub op Switch("cf.switch"): Branch {
        operands(flag: AnyInteger, default_operands: Variadic<AnyType>);
        operands(#[sizes = "case_operand_segments"] case_operands: VariadicOfVariadic<AnyType>);
        attributes(#[rename = "case_values"] case_values: Optional<AnyIntElementsAttr>);
        successors(default_destination, case_destinations: Variadic<AnySuccessor>);
        format = r"$flag `:` type($flag) `,` `[` `\n` ` ` ` `
            `default` `` `:` $default_destination (`(` $default_operands^ `:` type($default_operands) `)`)?
            (each<``>(`,` `\n` ` ` custom<CaseValue>(ref(type($flag)), $case_values) `` `:`
                $case_destinations (`(` $case_operands^ `:` type($case_operands) `)`)?)^ `\n`)?
            `]` attr-dict";
        can_print = switch::can_print;
        verify = switch::verify;
        patterns(simplify::take_same_case, simplify::simplify_cases);
    }
}

fn verify_weights(op: CondBrHandle, ir: &Ir) -> Result {
    let weights = op.weights(ir).unwrap_or_default();
    ensure!(
        matches!(weights.len(), 0 | 2),
        op,
        ir,
        "must have one weight for each of its 2 successors, but has {}",
        weights.len()
    );
    ensure!(weights != [0, 0], op, ir, "must have a weight that is not zero");
    Ok(())
}

impl BranchOpInterface for BrHandle {
    fn successor_operands(&self, ir: &Ir, _: usize) -> SuccessorOperands {
        self.operand_group_range(ir, 0).into()
    }
}

impl BranchOpInterface for CondBrHandle {
    fn successor_operands(&self, ir: &Ir, successor: usize) -> SuccessorOperands {
        self.operand_group_range(ir, 1 + successor).into()
    }

    fn taken_successor(&self, ir: &Ir) -> Option<usize> {
        let is_same = self.true_dest(ir) == self.false_dest(ir)
            && self.true_dest_operands(ir) == self.false_dest_operands(ir);
        if is_same {
            Some(0)
        } else {
            Some(usize::from(!self.condition(ir).constant(ir)?.as_bool(ir.ctx())?))
        }
    }
}
