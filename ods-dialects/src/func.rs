//! The `func` dialect: functions, calls and returns.

use ods_runtime::directives::{FunctionSignature, SymbolVisibility};
use ods_runtime::inline::Transfer;
use ods_runtime::prelude::*;
use ods_runtime::{Visibility, build, define_rules};

use crate::cf;

/// The `func` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "func", ops(Func, Return, Call, CallIndirect, Constant), depends(cf::CfDialect))]
#[dialect(interfaces(Inliner, MaterializeConstant))]
pub struct FuncDialect;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Annotated {
        attributes(arg_attrs: Optional<DictArrayAttr>, res_attrs: Optional<DictArrayAttr>);
    }

    /// Defines a function or, without a body, declares one.
    ///
    /// The body uses no value from outside. Its first block takes the arguments, and each `func.return` gives the
    /// results. A declaration cannot be public. Arguments and results may have attributes, whose names start with a
    /// dialect's. `no_inline` keeps the inliner away.
    ///
    /// ```mlir
    /// func.func private @log(i32)
    /// func.func @same(%x: i32) -> i32 {
    ///   return %x : i32
    /// }
    /// ```
    pub op Func("func.func"): Annotated + Symbol + IsolatedFromAbove + AffineScope + AutomaticAllocationScope {
        attributes(
            sym_name: SymbolNameAttr,
            function_type: TypeAttrOf<FunctionType>,
            sym_visibility: Optional<StrAttr>,
            no_inline: UnitAttr,
        );
        regions(body(parameters: Variadic<AnyType>));
        interfaces(SymbolOpInterface, FunctionOpInterface, CallableOpInterface);
        default_dialect = "func";
        format = "(custom<SymbolVisibility>($sym_visibility)^)? $sym_name ``
            custom<FunctionSignature>($parameters, type($parameters), $function_type, $arg_attrs, $res_attrs)
            attr-dict-with-keyword ($body^)?";
        can_print = FunctionSignature::can_print;
    }

    /// Ends a function, with its results.
    ///
    /// It stands directly in a `func.func`, and has one operand for each result of that, of the same type.
    ///
    /// ```mlir
    /// return %a, %b : i32, f32
    /// ```
    pub op Return("func.return"): Pure + Terminator + ReturnLike + HasParent<Func> + MemRefsNormalizable {
        operands(operands: Variadic<AnyType>);
        format = "attr-dict ($operands^ `:` type($operands))?";
        verify = verify_return;
    }

    /// Calls a function by its name.
    ///
    /// The callee is a `func.func` of the nearest symbol table. The operands and results have exactly the types of its
    /// signature. `no_inline` keeps this call from being inlined.
    ///
    /// ```mlir
    /// %r = func.call @scale(%x, %n) : (f32, i32) -> f32
    /// ```
    pub op Call("func.call"): Annotated + MemRefsNormalizable {
        attributes(callee: FlatSymbolRefAttr, no_inline: UnitAttr);
        operands(operands: Variadic<AnyType>);
        results(results: Variadic<AnyType>);
        interfaces(CallOpInterface, SymbolUserOpInterface);
        format = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
    }

    /// Calls a function that is a value.
    ///
    /// The first operand has a function type, and may come from `func.constant`. The others and the results have the
    /// types that this lists.
    ///
    /// ```mlir
    /// %r = func.call_indirect %f(%x) : (f32) -> f32
    /// ```
    pub op CallIndirect("func.call_indirect"): Annotated {
        operands(callee: FunctionType, callee_operands: Variadic<AnyType>);
        results(results: Variadic<AnyType>);
        traits(RangedTypesMatchWith(callee, callee_operands, inputs), RangedTypesMatchWith(callee, results, outputs));
        interfaces(CallOpInterface);
        format = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
        patterns(call_directly);
    }

    /// A function as a value.
    ///
    /// It names a `func.func` of the nearest symbol table, and has its type. `func.call_indirect` calls the result.
    ///
    /// ```mlir
    /// %f = func.constant @scale : (f32, i32) -> f32
    /// ```
    pub op Constant("func.constant"): ConstantLike + Pure {
        attributes(value: FlatSymbolRefAttr);
        results(result: AnyType);
        interfaces(SymbolUserOpInterface);
        format = "attr-dict $value `:` type(results)";
        result_names = |op, ir, namer| namer.value(op.result(ir), "f");
        fold = |op, ir| op.attr(ir, "value");
    }
}

fn inputs(ctx: &Context, callee: &[Type]) -> Option<Vec<Type>> {
    Some(callee.first()?.as_function(ctx)?.0.to_vec())
}

fn outputs(ctx: &Context, callee: &[Type]) -> Option<Vec<Type>> {
    Some(callee.first()?.as_function(ctx)?.1.to_vec())
}

impl Func {
    /// Builds a function with its body. `body` gets the arguments, and returns the results.
    pub fn build_with(
        builder: &mut Builder,
        name: &str,
        inputs: &[Type],
        body: impl FnOnce(&mut Builder, &[Value]) -> Vec<Value>,
    ) -> FuncHandle {
        let ctx = builder.ctx();
        let function = Self::build(builder, name, Type::function(ctx, inputs, &[]));
        let results = builder.fill(function.body(builder), inputs, |inside, arguments| {
            let results = body(inside, arguments);
            Return::build(inside, &results);
            inside.types_of(&results)
        });
        function.set_function_type(builder, Type::function(ctx, inputs, &results))
    }

    /// The function `name` of the symbol table `table`. If there is none, this adds a private declaration at its end.
    ///
    /// # Errors
    /// If `table` is no symbol table, or the name belongs to anything but a function of this type.
    pub fn declare(
        ir: &mut Ir,
        table: OpId,
        name: &str,
        inputs: &[Type],
        results: &[Type],
    ) -> Result<FuncHandle> {
        let ty = Type::function(ir.ctx(), inputs, results);
        crate::symbols::declare_function(ir, table, name, ty, |builder| {
            let function = Self::build(builder, name, ty);
            function.set_symbol_visibility(builder, Visibility::Private);
            function
        })
    }
}

impl FuncHandle {
    /// Gives a declaration a body: an empty block with the arguments of its type.
    pub fn add_entry_block(self, ir: &mut Ir) -> Block {
        let inputs = self.signature(ir).0;
        self.body(ir).add_block(ir, inputs)
    }
}

impl SymbolOpInterface for FuncHandle {
    fn is_declaration(&self, ir: &Ir) -> bool {
        self.body(ir).is_empty(ir)
    }
}

impl FunctionOpInterface for FuncHandle {}

impl CallableOpInterface for FuncHandle {
    fn callable_region(&self, ir: &Ir) -> Option<Region> {
        Some(self.body(ir)).filter(|body| !body.is_empty(ir))
    }

    fn signature<'c>(&self, ir: &Ir<'c>) -> (&'c [Type], &'c [Type]) {
        self.function_type(ir).as_function(ir.ctx()).unwrap_or_default()
    }
}

impl CallOpInterface for CallHandle {
    fn call_target(&self, ir: &Ir) -> Callee {
        Callee::Symbol(self.attr(ir, "callee").expect("a call has a callee"))
    }

    fn call_arguments<'i>(&self, ir: &'i Ir) -> &'i [Value] {
        self.operands(ir)
    }
}

impl CallOpInterface for CallIndirectHandle {
    fn call_target(&self, ir: &Ir) -> Callee {
        Callee::Value(self.callee(ir))
    }

    fn call_arguments<'i>(&self, ir: &'i Ir) -> &'i [Value] {
        self.callee_operands(ir)
    }
}

/// Checks that `values`, which `op` has in the role of `noun`, have the types that `function` declares.
fn match_types(
    op: OpId,
    ir: &Ir,
    noun: &str,
    values: &[Value],
    declared: &[Type],
    function: FuncHandle,
) -> Result {
    let (ctx, name) = (ir.ctx(), || function.sym_name(ir));
    let error = match values.iter().zip(declared).position(|(value, ty)| value.ty(ir) != *ty) {
        _ if values.len() != declared.len() => op.error(
            ir,
            format_args!(
                "has {} {noun}s, but @{} declares {}",
                values.len(),
                name(),
                declared.len()
            ),
        ),
        Some(index) => {
            let (actual, wanted) =
                (values[index].ty(ir).display(ctx), declared[index].display(ctx));
            op.error(
                ir,
                format_args!("{noun} #{index} is '{actual}', but @{} declares '{wanted}'", name()),
            )
        }
        None => return Ok(()),
    };
    Err(error.with_note(function.location(ir), "the function is here"))
}

fn verify_return(op: ReturnHandle, ir: &Ir) -> Result {
    let Some(function) = op.parent_op(ir).and_then(|parent| parent.cast::<FuncHandle>(ir)) else {
        return Ok(());
    };
    match_types(*op, ir, "operand", op.operands(ir), function.signature(ir).1, function)
}

/// The function that the attribute `name` of `op` refers to.
fn referenced(op: OpId, ir: &Ir, name: &str, symbols: &mut SymbolTables) -> Result<FuncHandle> {
    let reference = op.attr(ir, name).unwrap_or(Attribute::UNIT);
    let function = symbols.resolve(ir, op, reference).and_then(|symbol| symbol.cast(ir));
    function.ok_or_else(|| {
        op.error(
            ir,
            format_args!(
                "refers to {}, but there is no such function",
                reference.display(ir.ctx())
            ),
        )
    })
}

impl SymbolUserOpInterface for CallHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let function = referenced(**self, ir, "callee", symbols)?;
        let (inputs, outputs) = function.signature(ir);
        match_types(**self, ir, "operand", self.operands(ir), inputs, function)?;
        match_types(**self, ir, "result", self.results(ir), outputs, function)
    }
}

impl SymbolUserOpInterface for ConstantHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let function = referenced(**self, ir, "value", symbols)?;
        match_types(
            **self,
            ir,
            "result",
            &[self.result(ir)],
            &[function.function_type(ir)],
            function,
        )
    }
}

define_rules! {
    rule call_directly: CallIndirect {
        callee: constant(callee is FlatSymbolRefAttr), callee_operands, arg_attrs, res_attrs,
    } => Call { callee: attr(callee), operands: callee_operands, arg_attrs, res_attrs };
}

impl Inliner for FuncDialect {
    fn can_inline_call(&self, ir: &Ir, call: OpId, callable: OpId, _: Transfer) -> bool {
        [call, callable].iter().all(|op| op.attr(ir, "no_inline").is_none())
    }

    fn can_branch(&self, _: &Ir, _: OpId) -> bool {
        true
    }

    fn branch_from_terminator(&self, builder: &mut Builder, terminator: OpId, after: Block) {
        build!(builder, cf::Br(terminator.operands(builder), after));
        builder.erase(terminator);
    }
}

impl MaterializeConstant for FuncDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        let ctx = builder.ctx();
        let name = value.as_flat_symbol(ctx).filter(|_| ty.as_function(ctx).is_some())?;
        Some(Constant::build(builder, name.as_str(ctx), ty).result(builder))
    }
}
