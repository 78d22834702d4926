//! The ops that end a block, other than those of exceptions.

use ods_runtime::Lists;
use ods_runtime::prelude::*;

use super::{FuncHandle, fold};
use crate::llvm::bundles::typed_operands;
use crate::llvm::{LlvmType, LoopAnnotation, Pointer};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Branch: Pure + Terminator { interfaces(BranchOpInterface); }

    /// Ends a block by going to another.
    ///
    /// The operands become its arguments, which take the place of LLVM's `phi`. On the branch that closes a loop,
    /// `loop_annotation` steers how that is optimized.
    ///
    /// ```mlir
    /// llvm.br ^next(%a : i32)
    /// ```
    pub op Br("llvm.br"): Branch {
        operands(dest_operands: Variadic<LlvmType>);
        attributes(loop_annotation: Optional<LoopAnnotation>);
        successors(dest);
        format = "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict";
    }

    /// Ends a block by going to one of two others.
    ///
    /// It takes the first if the `i1` is true. Each block gets its own operands as its arguments. The two `weights` say
    /// how likely each is, relative to the other.
    ///
    /// ```mlir
    /// llvm.cond_br %p weights([9, 1]), ^often(%a : i32), ^seldom
    /// ```
    pub op CondBr("llvm.cond_br"): Branch {
        operands(condition: I1, true_dest_operands: Variadic<LlvmType>, false_dest_operands: Variadic<LlvmType>);
        attributes(branch_weights: Optional<DenseI32ArrayAttr>, loop_annotation: Optional<LoopAnnotation>);
        successors(true_dest, false_dest);
        format = "$condition (`weights` `(` $branch_weights^ `)`)?
            `,` $true_dest (`(` $true_dest_operands^ `:` type($true_dest_operands) `)`)?
            `,` $false_dest (`(` $false_dest_operands^ `:` type($false_dest_operands) `)`)? attr-dict";
        verify = |op, ir| verify_weights(*op, ir, op.branch_weights(ir));
    }

    /// Goes to the block of the case that equals an integer, or else to the default.
    ///
    /// Each block gets its own operands as its arguments. `branch_weights` has a number for the default and one for
    /// each case.
    ///
    /// ```mlir
    /// llvm.switch %n : i32, ^other [
    ///   7: ^seven(%a : f32)
    /// ]
    /// ```
    pub op Switch("llvm.switch"): Branch {
        operands(value: AnySignlessInteger, default_operands: Variadic<AnyType>);
        operands(#[sizes = "case_operand_segments"] case_operands: VariadicOfVariadic<AnyType>);
        attributes(case_values: Optional<AnyIntElementsAttr>, branch_weights: Optional<DenseI32ArrayAttr>);
        successors(default_destination, case_destinations: Variadic<AnySuccessor>);
        format = "$value `:` type($value) `,`
            $default_destination (`(` $default_operands^ `:` type($default_operands) `)`)?
            custom<Cases>(ref(type($value)), $case_values, $case_destinations, $case_operands, type($case_operands))
            attr-dict";
        can_print = Cases::can_print;
        verify = verify_switch;
    }

    /// Goes to the block whose address it is given.
    ///
    /// The address comes from `llvm.blockaddress`, and must be that of one of the listed blocks.
    ///
    /// ```mlir
    /// llvm.indirectbr %target : !llvm.ptr, [^first(%a : i32), ^second]
    /// ```
    pub op IndirectBr("llvm.indirectbr"): Branch + SameVariadicOperandSize {
        operands(addr: Pointer, #[sizes = "indbr_operand_segments"] dest_operands: VariadicOfVariadic<AnyType>);
        successors(destinations: Variadic<AnySuccessor>);
        format = "$addr `:` type($addr) `,` custom<Destinations>($destinations, $dest_operands, type($dest_operands))
            attr-dict";
        verify = |op, ir| verify_lists(*op, ir, op.dest_operands(ir), op.destinations(ir));
    }

    /// Ends a function, or gives the value of a global's initializer.
    ///
    /// It has an operand of the function's result type, or none if that is `void`.
    ///
    /// ```mlir
    /// llvm.return %a : i32
    /// ```
    pub op Return("llvm.return"): Pure + Terminator + ReturnLike {
        operands(arg: Optional<LlvmType>);
        format = "attr-dict ($arg^ `:` type($arg))?";
        verify = verify_return;
    }

    /// Ends a block that control never reaches.
    ///
    /// If it is reached all the same, the behaviour is undefined. It often follows a call that does not return.
    pub op Unreachable("llvm.unreachable"): Terminator {
        format = "attr-dict";
    }
}

type Targets = (Vec<Block>, Vec<Vec<Operand>>, Vec<Vec<Type>>);

/// Reads `^block` or `^block(%a : i32)`.
fn parse_target(parser: &mut OpParser, (blocks, operands, types): &mut Targets) -> Result {
    blocks.push(parser.successor()?);
    let list = if parser.eat(Token::LParen) { typed_operands(parser)? } else { Default::default() };
    operands.push(list.0);
    types.push(list.1);
    Ok(())
}

/// `[1: ^a, 2: ^b(%x : i32)]`, with a line for each. A number is cut to the width of the value.
struct Cases;

impl Cases {
    #[expect(clippy::type_complexity, reason = "one member for each argument in the format")]
    fn parse(
        parser: &mut OpParser,
        ty: Type,
    ) -> Result<(Option<Attribute>, Vec<Block>, Vec<Vec<Operand>>, Vec<Vec<Type>>)> {
        let (ctx, mut numbers, mut targets) = (parser.ctx(), Vec::new(), Targets::default());
        if !ty.is_integer(ctx) {
            return Err(Error::message("a switch needs an integer"));
        }
        parser.delimited(Token::LSquare, Token::RSquare, |parser| {
            numbers.push(parser.integer()?);
            parser.expect(Token::Colon)?;
            parse_target(parser, &mut targets)
        })?;
        let values = || {
            Attribute::dense_integers(
                ctx,
                Type::vector(ctx, &[numbers.len() as i64], ty)?,
                &numbers,
            )
        };
        Ok(((!numbers.is_empty()).then(values).transpose()?, targets.0, targets.1, targets.2))
    }

    fn print(
        printer: &mut OpPrinter,
        _: Type,
        values: Option<Attribute>,
        blocks: &[Block],
        operands: &[Vec<Value>],
        _: &[Vec<Type>],
    ) {
        printer.text("[");
        printer.newline();
        for (index, number) in numbers(printer.ctx(), values).enumerate() {
            printer.text("  ");
            printer.integer(number.to_i64().unwrap_or_default());
            printer.text(": ");
            printer.successor_with_operands(blocks[index], &operands[index]);
            printer.text(if index + 1 < blocks.len() { "," } else { "" });
            printer.newline();
        }
        printer.text("]");
    }

    /// The text has a plain vector of numbers that fit 64 bits.
    fn can_print(op: SwitchHandle, ir: &Ir) -> bool {
        let (ctx, Some(values)) = (ir.ctx(), op.case_values(ir)) else { return true };
        let ty = Type::vector(ctx, &[op.case_destinations(ir).len() as i64], op.value(ir).ty(ir));
        values.as_dense(ctx).is_some_and(|values| {
            Some(values.ty()) == ty.ok() && values.ints().all(|number| number.to_i64().is_some())
        })
    }
}

fn numbers(ctx: &Context, values: Option<Attribute>) -> impl Iterator<Item = Int> {
    values.and_then(|values| values.as_dense(ctx)).into_iter().flat_map(|values| values.ints())
}

/// `[^a, ^b(%x : i32)]`, with a line for each.
struct Destinations;

impl Destinations {
    fn parse(parser: &mut OpParser) -> Result<Targets> {
        let mut targets = Targets::default();
        parser.delimited(Token::LSquare, Token::RSquare, |parser| {
            parse_target(parser, &mut targets)
        })?;
        Ok(targets)
    }

    fn print(printer: &mut OpPrinter, blocks: &[Block], operands: &[Vec<Value>], _: &[Vec<Type>]) {
        printer.text("[");
        for (index, (&block, operands)) in blocks.iter().zip(operands).enumerate() {
            printer.text(if index > 0 { "," } else { "" });
            printer.newline();
            printer.successor_with_operands(block, operands);
        }
        if !blocks.is_empty() {
            printer.newline();
        }
        printer.text("]");
    }
}

pub(super) fn verify_weights(op: OpId, ir: &Ir, weights: Option<&[i32]>) -> Result {
    let Some(weights) = weights.filter(|weights| !weights.is_empty()) else { return Ok(()) };
    let successors = op.successors(ir).len();
    ensure!(
        weights.len() == successors,
        op,
        ir,
        "has {} weights for {successors} successors",
        weights.len()
    );
    ensure!(
        weights.iter().any(|&weight| weight != 0),
        op,
        ir,
        "must have a weight that is not zero"
    );
    Ok(())
}

fn verify_lists(op: OpId, ir: &Ir, lists: Lists, blocks: &[Block]) -> Result {
    let lists = lists.count();
    ensure!(
        lists == blocks.len(),
        op,
        ir,
        "has {lists} lists of operands for {} destinations",
        blocks.len()
    );
    Ok(())
}

fn verify_switch(op: SwitchHandle, ir: &Ir) -> Result {
    let (ctx, wanted, cases) = (ir.ctx(), op.value(ir).ty(ir), op.case_destinations(ir));
    let ty = op.case_values(ir).and_then(|values| values.ty(ctx));
    let has_type = ty.is_none_or(|ty| ty.element_type(ctx) == Some(wanted));
    ensure!(has_type, op, ir, "must have case values of the type '{}'", wanted.display(ctx));
    let values = ty.and_then(|ty| ty.element_count(ctx)).unwrap_or(0);
    ensure!(
        values == cases.len() as u64,
        op,
        ir,
        "has {values} case values for {} destinations",
        cases.len()
    );
    verify_lists(*op, ir, op.case_operands(ir), cases)?;
    verify_weights(*op, ir, op.branch_weights(ir))
}

fn verify_return(op: ReturnHandle, ir: &Ir) -> Result {
    let Some(function) = FuncHandle::around(ir, *op) else { return Ok(()) };
    let (found, wanted) =
        (op.arg(ir).map(|value| value.ty(ir)), function.signature(ir).1.first().copied());
    if found == wanted {
        return Ok(());
    }
    let shown = |ty: Option<Type>| {
        ty.map_or("nothing".into(), |ty| format!("a '{}'", ty.display(ir.ctx())))
    };
    let error = op.error(
        ir,
        format_args!("returns {}, but its function declares {}", shown(found), shown(wanted)),
    );
    Err(error.with_note(function.location(ir), "the function is here"))
}

/// Where each of `lists` is among the operands, if the first is at `start`.
fn ranges(mut start: usize, lists: Lists) -> impl Iterator<Item = SuccessorOperands> {
    lists.map(move |list| {
        start += list.len();
        (start - list.len()..start).into()
    })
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
        Some(usize::from(fold::integer(ir, self.condition(ir))?.is_zero()))
    }
}

impl BranchOpInterface for SwitchHandle {
    fn successor_operands(&self, ir: &Ir, successor: usize) -> SuccessorOperands {
        let cases = self.operand_group_range(ir, 2);
        match successor.checked_sub(1) {
            None => self.operand_group_range(ir, 1).into(),
            // Adding up the lengths is linear in the cases, and most large switches pass nothing.
            Some(_) if cases.is_empty() => cases.into(),
            Some(case) => {
                ranges(cases.start, self.case_operands(ir)).nth(case).unwrap_or((0..0).into())
            }
        }
    }

    fn all_successor_operands(&self, ir: &Ir, _: usize) -> Vec<SuccessorOperands> {
        let default = self.operand_group_range(ir, 1);
        let cases = ranges(default.end, self.case_operands(ir));
        std::iter::once(default.into()).chain(cases).collect()
    }

    fn taken_successor(&self, ir: &Ir) -> Option<usize> {
        let Some(values) = self.case_values(ir) else { return Some(0) };
        let value = fold::integer(ir, self.value(ir))?;
        let case = values.as_dense(ir.ctx())?.ints().position(|number| number == *value);
        Some(case.map_or(0, |case| case + 1))
    }
}

impl BranchOpInterface for IndirectBrHandle {
    fn successor_operands(&self, ir: &Ir, successor: usize) -> SuccessorOperands {
        ranges(1, self.dest_operands(ir)).nth(successor).unwrap_or((0..0).into())
    }

    fn all_successor_operands(&self, ir: &Ir, _: usize) -> Vec<SuccessorOperands> {
        ranges(1, self.dest_operands(ir)).collect()
    }
}
