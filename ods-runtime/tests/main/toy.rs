//! A small dialect for the tests of transformations.

use std::cell::Cell;

use ods_runtime::inline::Transfer;
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(
    name = "toy",
    ops(Func, Call, Return, Jump, Constant, Add, Cast, Load, Store, Scope, Mark)
)]
#[dialect(interfaces(Inliner, MaterializeConstant))]
pub struct Toy;

define_ops! {
    pub op Func("toy.func"): Symbol + IsolatedFromAbove {
        attributes(
            sym_name: SymbolNameAttr,
            function_type: TypeAttrOf<FunctionType>,
            sym_visibility: Optional<StrAttr>,
        );
        attributes(arg_attrs: Optional<DictArrayAttr>, res_attrs: Optional<DictArrayAttr>);
        regions(body);
        interfaces(FunctionOpInterface, CallableOpInterface);
        default_dialect = "toy";
        parse = FunctionSyntax::parse;
        print = FunctionSyntax::print;
    }
    pub op Call("toy.call") {
        attributes(callee: SymbolRefAttr);
        operands(inputs: Variadic<AnyType>);
        results(outputs: Variadic<AnyType>);
        interfaces(CallOpInterface);
        format = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)";
    }
    pub op Return("toy.return"): Pure + Terminator + ReturnLike {
        operands(values: Variadic<AnyType>);
        format = "attr-dict ($values^ `:` type($values))?";
    }
    pub op Jump("toy.jump"): Pure + Terminator {
        operands(values: Variadic<AnyType>);
        successors(to);
        interfaces(BranchOpInterface);
        format = "$to (`(` $values^ `:` type($values) `)`)? attr-dict";
    }
    pub op Constant("toy.constant"): Pure + ConstantLike {
        attributes(value: I64Attr);
        results(result: I64);
        format = "$value attr-dict";
        fold = |op, ir| op.attr(ir, "value");
    }
    pub op Add("toy.add"): Pure + Commutative {
        operands(lhs: I64, rhs: I64);
        results(result: I64);
        format = "$lhs `,` $rhs attr-dict";
        fold = |op, ir| {
            Some(Attribute::integer(ir.ctx(), Type::I64, op.lhs(ir).constant_i64(ir)? + op.rhs(ir).constant_i64(ir)?))
        };
    }
    pub op Cast("toy.cast"): Pure {
        operands(input: AnyType);
        results(output: AnyType);
        format = "$input attr-dict `:` type($input) `to` type($output)";
    }
    pub op Load("toy.load"): MemRead {
        results(value: I64);
        format = "attr-dict";
    }
    pub op Store("toy.store"): MemWrite {
        operands(value: I64);
        format = "$value attr-dict";
    }
    pub op Scope("toy.scope"): SingleBlock + NoTerminator + RecursiveMemoryEffects {
        regions(body);
        default_dialect = "toy";
        format = "$body attr-dict";
    }
    pub op Mark("toy.mark") { format = "attr-dict"; }
}

impl FunctionOpInterface for FuncHandle {}

impl CallableOpInterface for FuncHandle {
    fn callable_region(&self, ir: &Ir) -> Option<Region> {
        Some(self.body(ir)).filter(|body| !body.is_empty(ir))
    }

    fn signature<'c>(&self, ir: &Ir<'c>) -> (&'c [Type], &'c [Type]) {
        self.function_type(ir).as_function(ir.ctx()).unwrap()
    }
}

impl CallOpInterface for CallHandle {
    fn call_target(&self, ir: &Ir) -> Callee {
        Callee::Symbol(self.callee(ir))
    }

    fn call_arguments<'i>(&self, ir: &'i Ir) -> &'i [Value] {
        self.inputs(ir)
    }
}

impl BranchOpInterface for JumpHandle {
    fn successor_operands(&self, ir: &Ir, _: usize) -> SuccessorOperands {
        self.operand_group_range(ir, 0).into()
    }
}

impl MaterializeConstant for Toy {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        _: Type,
    ) -> Option<Value> {
        Some(Constant::build(builder, value.as_i64(builder.ctx())?).result(builder))
    }
}

thread_local! {
    /// The names of the inliner's hooks that depart from the usual in this test.
    pub static ODD_HOOKS: Cell<&'static [&'static str]> = const { Cell::new(&[]) };
}

fn is_odd(hook: &str) -> bool {
    ODD_HOOKS.get().contains(&hook)
}

fn doubled_if(condition: bool, builder: &mut Builder, value: Value) -> Value {
    if condition { Add::build(builder, value, value).result(builder) } else { value }
}

impl Inliner for Toy {
    fn can_inline_call(&self, _: &Ir, _: OpId, _: OpId, _: Transfer) -> bool {
        !is_odd("can_inline_call")
    }

    fn can_inline_region(&self, _: &Ir, _: Region, _: Region, _: Transfer) -> bool {
        !is_odd("can_inline_region")
    }

    fn can_inline_op(&self, ir: &Ir, op: OpId, _: Region, _: Transfer) -> bool {
        !(is_odd("can_inline_op") && op.is::<MarkHandle>(ir))
    }

    fn looks_inside(&self, _: &Ir, _: OpId) -> bool {
        !is_odd("looks_inside")
    }

    fn allows_single_block(&self, _: &Ir, _: OpId) -> bool {
        !is_odd("allows_single_block")
    }

    fn returned_values(&self, builder: &mut Builder, terminator: OpId) -> Vec<Value> {
        terminator
            .operands(builder)
            .to_vec()
            .into_iter()
            .map(|value| doubled_if(is_odd("returned_values"), builder, value))
            .collect()
    }

    fn can_branch(&self, _: &Ir, _: OpId) -> bool {
        !is_odd("can_branch")
    }

    fn branch_from_terminator(&self, builder: &mut Builder, terminator: OpId, after: Block) {
        if let Some(Return { values }) =
            terminator.cast::<ReturnHandle>(builder).map(|op| op.read(builder))
        {
            let values: Vec<Value> = values
                .into_iter()
                .map(|value| doubled_if(is_odd("branch_from_terminator"), builder, value))
                .collect();
            Jump::build(builder, &values, after);
            builder.erase(terminator);
        }
    }

    fn adjust_argument(
        &self,
        builder: &mut Builder,
        _: OpId,
        _: OpId,
        argument: Value,
        attrs: Attribute,
    ) -> Value {
        doubled_if(attrs.entry(builder.ctx(), "toy.double").is_some(), builder, argument)
    }

    fn adjust_result(
        &self,
        builder: &mut Builder,
        _: OpId,
        _: OpId,
        result: Value,
        attrs: Attribute,
    ) -> Value {
        doubled_if(attrs.entry(builder.ctx(), "toy.double").is_some(), builder, result)
    }

    fn post_process(&self, ir: &mut Ir, _: OpId, blocks: &[Block]) {
        for block in blocks.iter().filter(|_| is_odd("post_process")) {
            block.first_op(ir).unwrap().set_attr(ir, "inlined", Attribute::UNIT);
        }
    }

    fn materialize_cast(&self, builder: &mut Builder, value: Value, ty: Type) -> Option<Value> {
        (ty != Type::NONE && !is_odd("materialize_cast"))
            .then(|| Cast::build(builder, value, ty).output(builder))
    }
}

pub fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true).register::<Toy>();
    ctx
}

/// The text of `module`, which must be valid, on one line and without the module around it.
#[track_caller]
pub fn flat(ir: &Ir, module: OpId) -> String {
    module.verify(ir).unwrap();
    let text = module.print(ir);
    let words: Vec<&str> =
        text.lines().flat_map(|line| line.split("//").next().unwrap().split_whitespace()).collect();
    words[2..words.len() - 1].join(" ")
}

/// The [`flat`] text of `text` after `edit`.
#[track_caller]
pub fn edited(text: &str, edit: impl FnOnce(&mut Ir, OpId)) -> String {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(text).unwrap();
    edit(&mut ir, module);
    flat(&ir, module)
}

/// The last op called `name` inside `root`.
pub fn find(ir: &Ir, root: OpId, name: &str) -> OpId {
    root.walk(ir).filter(|op| op.name(ir) == name).last().unwrap()
}
