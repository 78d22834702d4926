//! Calls that may unwind, and the places where that ends.

use ods_runtime::prelude::*;

use super::branches::verify_weights;
use super::calls::{Arguments, CallTypes, arguments, shows_call, target_of, verify_stated_type};
use super::syntax::Word;
use super::{AddressOfHandle, BitcastHandle, FuncHandle, ZeroHandle};
use crate::llvm::bundles::{OpBundles, verify_tags};
use crate::llvm::{ArrayType, CConv, LlvmType, Signature};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::calls::FunctionCall;

    /// Calls a function, and goes to one block if it returns and to another if it unwinds.
    ///
    /// The callee, `vararg` and the bundles are as for `llvm.call`. The second block starts with an `llvm.landingpad`,
    /// and the result has no value there.
    ///
    /// ```mlir
    /// %r = llvm.invoke @risky(%a) to ^done unwind ^failed : (i32) -> i32
    /// ```
    pub op Invoke("llvm.invoke"): FunctionCall + Terminator {
        operands(callee_operands: Variadic<LlvmType>);
        operands(normal_dest_operands: Variadic<LlvmType>, unwind_dest_operands: Variadic<LlvmType>);
        operands(#[sizes = "op_bundle_sizes"] op_bundle_operands: VariadicOfVariadic<LlvmType>);
        attributes(branch_weights: Optional<DenseI32ArrayAttr>);
        successors(normal_dest, unwind_dest);
        interfaces(BranchOpInterface);
        format = "`` custom<Word>($convention) ($callee^)? `` custom<Arguments>(ref($callee), $callee_operands)
            `to` $normal_dest (`(` $normal_dest_operands^ `:` type($normal_dest_operands) `)`)?
            `unwind` $unwind_dest (`(` $unwind_dest_operands^ `:` type($unwind_dest_operands) `)`)?
            (`vararg` `(` $var_callee_type^ `)`)?
            (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? attr-dict
            `:` custom<CallTypes>(ref($callee), type($callee_operands), type($result), $arg_attrs, $res_attrs)";
        can_print = |op, ir| {
            let attrs = [op.arg_attrs(ir), op.res_attrs(ir)];
            shows_call(ir, op.call_arguments(ir), op.result(ir), attrs, op.op_bundle_tags(ir))
        };
        verify = verify_invoke;
    }

    /// Starts a block that an `llvm.invoke` unwinds to, and gives the exception.
    ///
    /// It catches what its clauses name: a `catch` takes the address of a global or a null pointer, and a `filter` an
    /// array. With `cleanup` it is entered for every exception. Its function needs a `personality`, and all landing
    /// pads there have one type.
    ///
    /// ```mlir
    /// %e = llvm.landingpad cleanup (catch %kind : !llvm.ptr) : !llvm.struct<(ptr, i32)>
    /// ```
    pub op LandingPad("llvm.landingpad") {
        attributes(cleanup: UnitAttr);
        operands(clauses: Variadic<LlvmType>);
        results(res: LlvmType);
        format = "(`cleanup` $cleanup^)? `` custom<Clauses>($clauses, type($clauses)) attr-dict `:` type($res)";
        verify = verify_landing_pad;
    }

    /// Goes on unwinding with an exception that a landing pad has given.
    ///
    /// The operand has the type of the landing pads of its function.
    ///
    /// ```mlir
    /// llvm.resume %e : !llvm.struct<(ptr, i32)>
    /// ```
    pub op Resume("llvm.resume"): Terminator {
        operands(value: LlvmType);
        format = "$value attr-dict `:` type($value)";
    }
}

/// ` (catch %a : !llvm.ptr) (filter %b : !llvm.array<1 x ptr>)`. The type decides which word is printed.
struct Clauses;

impl Clauses {
    fn parse(parser: &mut OpParser) -> Result<(Vec<Operand>, Vec<Type>)> {
        let (mut operands, mut types) = (Vec::new(), Vec::new());
        while parser.eat(Token::LParen) {
            if !parser.eat_keyword("catch") && !parser.eat_keyword("filter") {
                return Err(parser.expected("`catch` or `filter`"));
            }
            operands.push(parser.operand()?);
            parser.expect(Token::Colon)?;
            types.push(parser.ty()?);
            parser.expect(Token::RParen)?;
        }
        Ok((operands, types))
    }

    fn print(printer: &mut OpPrinter, clauses: &[Value], types: &[Type]) {
        for (&clause, &ty) in clauses.iter().zip(types) {
            let is_filter = ty.is::<ArrayType>(printer.ctx());
            printer.text(if is_filter { " (filter " } else { " (catch " });
            printer.value(clause);
            printer.text(" : ");
            printer.ty(ty);
            printer.text(")");
        }
    }
}

fn verify_invoke(op: InvokeHandle, ir: &Ir) -> Result {
    let has_target = op.callee(ir).is_some() || !op.callee_operands(ir).is_empty();
    ensure!(has_target, op, ir, "needs a `callee`, or a pointer as its first operand");
    let lands =
        op.unwind_dest(ir).first_op(ir).is_some_and(|first| first.is::<LandingPadHandle>(ir));
    ensure!(lands, op, ir, "must unwind to a block that starts with 'llvm.landingpad'");
    verify_stated_type(*op, ir, op.call_arguments(ir), op.var_callee_type(ir))?;
    verify_tags(*op, ir, op.op_bundle_operands(ir).count(), op.op_bundle_tags(ir))?;
    verify_weights(*op, ir, op.branch_weights(ir))
}

fn verify_landing_pad(op: LandingPadHandle, ir: &Ir) -> Result {
    let can_unwind =
        FuncHandle::around(ir, *op).is_none_or(|function| function.personality(ir).is_some());
    ensure!(can_unwind, op, ir, "must be in a function that has a `personality`");
    ensure!(op.cleanup(ir) || !op.clauses(ir).is_empty(), op, ir, "needs a clause or `cleanup`");
    let is_address = |value: &Value| value.defined_by::<AddressOfHandle>(ir).is_some();
    for (index, clause) in op.clauses(ir).iter().enumerate() {
        let is_known = clause.ty(ir).is::<ArrayType>(ir.ctx())
            || is_address(clause)
            || clause.defined_by::<ZeroHandle>(ir).is_some()
            || clause
                .defined_by::<BitcastHandle>(ir)
                .is_some_and(|cast| cast.operands(ir).iter().all(is_address));
        ensure!(
            is_known,
            op,
            ir,
            "must catch the address of a global, or null, in clause #{index}"
        );
    }
    Ok(())
}

impl CallOpInterface for InvokeHandle {
    fn call_target(&self, ir: &Ir) -> Callee {
        target_of(**self, ir)
    }

    fn call_arguments<'i>(&self, ir: &'i Ir) -> &'i [Value] {
        arguments(self.callee(ir), self.callee_operands(ir))
    }
}

impl BranchOpInterface for InvokeHandle {
    fn successor_operands(&self, ir: &Ir, successor: usize) -> SuccessorOperands {
        self.operand_group_range(ir, 1 + successor).into()
    }
}
