//! Calls of functions, of intrinsics by their names, and of assembly.

use ods_runtime::LocationKind;
use ods_runtime::directives::CallSignature;
use ods_runtime::prelude::*;

use super::syntax::{Word, shows_attrs};
use super::{FuncHandle, IFuncHandle};
use crate::llvm::bundles::{OpBundles, verify_tags};
use crate::llvm::{
    AsmDialect, CConv, DiSubprogram, FastmathFlags, LlvmType, Pointer, Signature, TailCallKind,
    VoidType,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::memory::MemoryAccess;

    pub(crate) class CallSite {
        attributes(op_bundle_tags: Optional<ArrayAttr>);
        attributes(arg_attrs: Optional<DictArrayAttr>, res_attrs: Optional<DictArrayAttr>);
        results(result: Optional<LlvmType>);
    }
    pub(crate) class FunctionCall: CallSite {
        attributes(callee: Optional<FlatSymbolRefAttr>, var_callee_type: Optional<TypeAttrOf<Signature>>);
        attributes(#[rename = "CConv"] convention: CConv = CConv::C);
        interfaces(CallOpInterface);
    }

    /// Calls a function, by its name or through a pointer.
    ///
    /// A name is that of an `llvm.func` or an `llvm.mlir.ifunc`, whose types the operands and the result have. Without
    /// one, the first operand is the pointer. A call of a variadic function states its type with `vararg`. A calling
    /// convention, and then `tail`, `musttail` or `notail`, may come first. Bundles, in square brackets, carry further
    /// values under tags.
    ///
    /// ```mlir
    /// %r = llvm.call @scale(%x, %n) : (f32, i32) -> f32
    /// llvm.call fastcc tail %f(%x) : !llvm.ptr, (f32) -> ()
    /// %n = llvm.call @printf(%text, %n) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
    /// ```
    pub op Call("llvm.call"): FunctionCall + MemoryAccess {
        operands(callee_operands: Variadic<LlvmType>);
        operands(#[sizes = "op_bundle_sizes"] op_bundle_operands: VariadicOfVariadic<LlvmType>);
        attributes(
            #[rename = "fastmathFlags"] fastmath: FastmathFlags = FastmathFlags::NONE,
            #[rename = "TailCallKind"] tail_call_kind: TailCallKind = TailCallKind::None,
            memory_effects: Optional<crate::llvm::LlvmMemoryEffects>,
            convergent: UnitAttr,
            no_unwind: UnitAttr,
            will_return: UnitAttr,
            no_inline: UnitAttr,
            always_inline: UnitAttr,
            inline_hint: UnitAttr,
        );
        interfaces(SymbolUserOpInterface);
        format = "`` custom<Word>($convention) `` custom<Word>($tail_call_kind)
            ($callee^)? `` custom<Arguments>(ref($callee), $callee_operands) (`vararg` `(` $var_callee_type^ `)`)?
            (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? attr-dict
            `:` custom<CallTypes>(ref($callee), type($callee_operands), type($result), $arg_attrs, $res_attrs)";
        can_print = |op, ir| {
            let attrs = [op.arg_attrs(ir), op.res_attrs(ir)];
            shows_call(ir, op.call_arguments(ir), op.result(ir), attrs, op.op_bundle_tags(ir))
        };
        verify = verify_call;
    }

    /// Calls an intrinsic of LLVM that has no op of its own.
    ///
    /// Its name starts with `llvm.`. Only the translation to LLVM IR checks that it exists and takes these types.
    ///
    /// ```mlir
    /// %r = llvm.call_intrinsic "llvm.x86.sse41.round.ss"(%a, %b, %mode) : (vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    /// ```
    pub op CallIntrinsic("llvm.call_intrinsic"): CallSite {
        attributes(intrin: StrAttr, #[rename = "fastmathFlags"] fastmath: FastmathFlags = FastmathFlags::NONE);
        operands(args: Variadic<LlvmType>);
        operands(#[sizes = "op_bundle_sizes"] op_bundle_operands: VariadicOfVariadic<LlvmType>);
        format = r#"$intrin `(` $args `)`
            (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? attr-dict
            `:` custom<CallTypes>("Some(())", type($args), type($result), $arg_attrs, $res_attrs)"#;
        can_print = |op, ir| {
            let attrs = [op.arg_attrs(ir), op.res_attrs(ir)];
            shows_call(ir, op.args(ir), op.result(ir), attrs, op.op_bundle_tags(ir))
        };
        verify = verify_intrinsic;
    }

    /// Runs a piece of assembly.
    ///
    /// The first string is the code, and the second lists the constraints on its results and operands, as LLVM writes
    /// them. Several results come as one struct. Without `has_side_effects` it is taken to touch no memory, and is
    /// removed if its result is not used.
    ///
    /// ```mlir
    /// %r = llvm.inline_asm "bswap $0", "=r,0" %a : (i32) -> i32
    /// ```
    pub op InlineAsm("llvm.inline_asm") {
        operands(inputs: Variadic<LlvmType>);
        attributes(
            asm_string: StrAttr,
            constraints: StrAttr,
            has_side_effects: UnitAttr,
            is_align_stack: UnitAttr,
            tail_call_kind: TailCallKind = TailCallKind::None,
            asm_dialect: Optional<AsmDialect>,
            operand_attrs: Optional<ArrayAttr>,
        );
        results(res: Optional<LlvmType>);
        interfaces(MemoryEffectsOpInterface);
        format = "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
            (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)?
            (`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints
            operands `:` functional-type(operands, results)";
        verify = verify_assembly;
    }

    /// Takes the next variadic argument of a function.
    ///
    /// The operand points at a list that `llvm.intr.vastart` has set up, and this advances it.
    ///
    /// ```mlir
    /// %n = llvm.va_arg %list : (!llvm.ptr) -> i32
    /// ```
    pub op VaArg("llvm.va_arg") {
        operands(arg: Pointer);
        results(res: LlvmType);
        format = "$arg attr-dict `:` functional-type($arg, $res)";
    }
}

/// `(%a, %b)` after the name of a callee, and ` %pointer(%a, %b)` without one.
pub(super) struct Arguments;

impl Arguments {
    pub(super) fn parse(parser: &mut OpParser, callee: Option<&str>) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        if callee.is_none() {
            operands.push(parser.operand()?);
        }
        parser.delimited(Token::LParen, Token::RParen, |parser| {
            parser.operand().map(|operand| operands.push(operand))
        })?;
        Ok(operands)
    }

    pub(super) fn print(printer: &mut OpPrinter, callee: Option<&str>, operands: &[Value]) {
        if let (None, Some(&pointer)) = (callee, operands.first()) {
            printer.text(" ");
            printer.value(pointer);
        }
        printer.text("(");
        printer.values(arguments(callee, operands));
        printer.text(")");
    }
}

/// `(i32 {attrs}) -> f32`, after the type of the pointer if the callee has no name.
pub(super) struct CallTypes;

type Dictionaries = Option<Vec<Attribute>>;

impl CallTypes {
    pub(super) fn parse<T>(
        parser: &mut OpParser,
        callee: Option<T>,
    ) -> Result<(Vec<Type>, Option<Type>, Dictionaries, Dictionaries)> {
        let pointer = callee.is_none().then(|| parser.ty()).transpose()?;
        if pointer.is_some() {
            parser.expect(Token::Comma)?;
        }
        let (mut inputs, outputs, arg_attrs, res_attrs) = CallSignature::parse(parser)?;
        pointer.into_iter().for_each(|pointer| inputs.insert(0, pointer));
        match outputs[..] {
            [_, _, ..] => Err(Error::message("a call has at most one result")),
            [only] if only.is::<VoidType>(parser.ctx()) => {
                Err(Error::message("a call that gives nothing has the result type `()`"))
            }
            _ => Ok((inputs, outputs.first().copied(), arg_attrs, res_attrs)),
        }
    }

    pub(super) fn print<T>(
        printer: &mut OpPrinter,
        callee: Option<T>,
        inputs: &[Type],
        result: Option<Type>,
        arg_attrs: Option<Items<DictionaryAttr>>,
        res_attrs: Option<Items<DictionaryAttr>>,
    ) {
        if let (None, Some(&pointer)) = (&callee, inputs.first()) {
            printer.ty(pointer);
            printer.text(", ");
        }
        CallSignature::print(
            printer,
            arguments(callee, inputs),
            result.as_slice(),
            arg_attrs,
            res_attrs,
        );
    }
}

/// Leaves out the pointer that a call without a `callee` has first.
pub(super) fn arguments<C, T>(callee: Option<C>, operands: &[T]) -> &[T] {
    operands.get(usize::from(callee.is_none())..).unwrap_or_default()
}

/// Whether the text of a call can show these parts.
pub(super) fn shows_call(
    ir: &Ir,
    arguments: &[Value],
    result: Option<Value>,
    [arg_attrs, res_attrs]: [Option<Items<DictionaryAttr>>; 2],
    tags: Option<&[Attribute]>,
) -> bool {
    shows_attrs(arg_attrs, arguments.len())
        && shows_attrs(res_attrs, result.as_slice().len())
        && tags.is_none_or(|tags| !tags.is_empty())
        && result.is_none_or(|result| !result.ty(ir).is::<VoidType>(ir.ctx()))
}

/// Checks the arguments and the result of the call `op` against the type of its callee.
fn match_signature(op: OpId, ir: &Ir, arguments: &[Value], callee: &Signature) -> Result {
    let (ctx, given, wanted) = (ir.ctx(), arguments.len(), callee.params.len());
    let has_enough = given == wanted || (given > wanted && callee.variadic);
    ensure!(has_enough, op, ir, "passes {given} arguments, but its callee takes {wanted}");
    for (index, (argument, &wanted)) in arguments.iter().zip(&callee.params).enumerate() {
        let given = argument.ty(ir);
        ensure!(
            given == wanted,
            op,
            ir,
            "passes a '{}' as argument #{index}, but its callee takes a '{}'",
            given.display(ctx),
            wanted.display(ctx)
        );
    }
    let gives_nothing = callee.result.is::<VoidType>(ctx);
    let fits = op
        .results(ir)
        .first()
        .map_or(gives_nothing, |result| !gives_nothing && result.ty(ir) == callee.result);
    ensure!(
        fits,
        op,
        ir,
        "must have the result of its callee, which returns '{}'",
        callee.result.display(ctx)
    );
    Ok(())
}

/// Checks the type that a call states with `vararg`.
pub(super) fn verify_stated_type(
    op: OpId,
    ir: &Ir,
    arguments: &[Value],
    ty: Option<Type>,
) -> Result {
    let Some(callee) = ty.and_then(|ty| ty.get::<Signature>(ir.ctx())) else { return Ok(()) };
    ensure!(callee.variadic, op, ir, "must have a type that ends in `...` as its `vararg`");
    match_signature(op, ir, arguments, callee)
}

fn verify_call(op: CallHandle, ir: &Ir) -> Result {
    verify_tags(*op, ir, op.op_bundle_operands(ir).count(), op.op_bundle_tags(ir))?;
    let (callee, operands) = (op.callee(ir), op.callee_operands(ir));
    let has_target = callee.is_some()
        || operands.first().is_some_and(|first| first.ty(ir).is::<Pointer>(ir.ctx()));
    ensure!(has_target, op, ir, "needs a `callee`, or a pointer as its first operand");
    verify_stated_type(*op, ir, arguments(callee, operands), op.var_callee_type(ir))
}

fn has_subprogram(ctx: &Context, location: Location) -> bool {
    // Locations share their parts, so each is looked at once.
    let (mut pending, mut seen) = (vec![location], std::collections::HashSet::new());
    while let Some(location) = pending.pop() {
        match location.kind(ctx) {
            LocationKind::Fused { metadata: Some(scope), .. }
                if scope.get::<DiSubprogram>(ctx).is_some() =>
            {
                return true;
            }
            _ if !seen.insert(location) => {}
            LocationKind::Fused { parts, .. } => pending.extend(parts),
            LocationKind::Named { child, .. } => pending.push(child),
            LocationKind::CallSite { callee, caller } => pending.extend([callee, caller]),
            _ => {}
        }
    }
    false
}

/// LLVM could not place the debug information of what it inlines at a call that has no location.
fn verify_location(op: CallHandle, ir: &Ir, callee: FuncHandle) -> Result {
    let is_described = |function: OpId| has_subprogram(ir.ctx(), function.location(ir));
    let is_function = |op: &OpId| op.interface_ref::<dyn FunctionOpInterface>(ir).is_some();
    let is_lost = op.location(ir) == Location::UNKNOWN
        && !callee.body(ir).is_empty(ir)
        && is_described(*callee)
        && op.ancestors(ir).find(is_function).is_some_and(is_described);
    ensure!(
        !is_lost,
        op,
        ir,
        "needs a location, as its function and its callee have debug information"
    );
    Ok(())
}

impl SymbolUserOpInterface for CallHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let (ctx, Some(name)) = (ir.ctx(), self.attr(ir, "callee")) else { return Ok(()) };
        let symbol = symbols.resolve(ir, **self, name);
        let ty = match symbol.and_then(|symbol| symbol.cast::<FuncHandle>(ir)) {
            Some(function) => {
                verify_location(*self, ir, function).map(|()| Some(function.function_type(ir)))?
            }
            None => symbol
                .and_then(|symbol| symbol.cast::<IFuncHandle>(ir))
                .map(|ifunc| ifunc.i_func_type(ir)),
        };
        let Some(callee) = ty.and_then(|ty| ty.get::<Signature>(ctx)) else {
            return Err(self.error(
                ir,
                format_args!("calls {}, which is no function of `llvm`", name.display(ctx)),
            ));
        };
        let is_stated = !callee.variadic || self.var_callee_type(ir).is_some();
        ensure!(
            is_stated,
            self,
            ir,
            "calls a variadic function, and so must state its type with `vararg`"
        );
        match_signature(**self, ir, self.callee_operands(ir), callee)
    }
}

pub(super) fn target_of(op: OpId, ir: &Ir) -> Callee {
    op.attr(ir, "callee").map_or_else(|| Callee::Value(op.operands(ir)[0]), Callee::Symbol)
}

impl CallOpInterface for CallHandle {
    fn call_target(&self, ir: &Ir) -> Callee {
        target_of(**self, ir)
    }

    fn call_arguments<'i>(&self, ir: &'i Ir) -> &'i [Value] {
        arguments(self.callee(ir), self.callee_operands(ir))
    }
}

fn verify_intrinsic(op: CallIntrinsicHandle, ir: &Ir) -> Result {
    ensure!(op.intrin(ir).starts_with("llvm."), op, ir, "needs a name that starts with \"llvm.\"");
    crate::llvm::bundles::verify(*op, ir)
}

fn verify_assembly(op: InlineAsmHandle, ir: &Ir) -> Result {
    ensure!(op.tail_call_kind(ir) != TailCallKind::MustTail, op, ir, "cannot be `musttail`");
    Ok(())
}

impl MemoryEffectsOpInterface for InlineAsmHandle {
    fn memory_effects(&self, ir: &Ir) -> Effects {
        if self.has_side_effects(ir) { Effects::READ | Effects::WRITE } else { Effects::NONE }
    }
}
