//! `fir.call`.

use ods_dialects::arith::FastMath;
use ods_runtime::directives::CallSignature;
use ods_runtime::prelude::*;

use crate::attributes::{InlineFlags, ProcedureFlags};

define_ops! {
    /// Calls the procedure named by `callee` or, without one, its first operand.
    pub op Call("fir.call") {
        attributes(
            callee: Optional<SymbolRefAttr>,
            arg_attrs: Optional<DictArrayAttr>,
            res_attrs: Optional<DictArrayAttr>,
        );
        attributes(procedure_attrs: Optional<ProcedureFlags>, inline_attr: Optional<InlineFlags>);
        attributes(#[rename = "accessGroups"] access_groups: Optional<ArrayAttr>, fastmath: FastMath = FastMath::NONE);
        operands(args(
            #[length = |op, ir| op.callee(ir).is_none().into()] target: Optional<AnyType>,
            arguments: Variadic<AnyType>,
        ): Variadic<AnyType>);
        results(results: Variadic<AnyType>);
        interfaces(CallOpInterface);
        format = "($target^):($callee)? `(` $arguments `)`
            (`proc_attrs` `` $procedure_attrs^)? (`fastmath` `` $fastmath^)? attr-dict
            `:` custom<CallSignature>(type($arguments), type($results), $arg_attrs, $res_attrs)
            implied<target_type>(type($target), type($arguments), type($results))";
        can_print = |op, ir| op.procedure_attrs(ir) != Some(ProcedureFlags::NONE) && CallSignature::can_print(*op, ir);
    }
}

impl Call {
    /// Builds a call of the function `name`.
    pub fn direct(
        builder: &mut Builder,
        name: Name,
        arguments: &[Value],
        results: &[Type],
    ) -> CallHandle {
        Self::build(builder, arguments, results)
            .set_callee(builder, Some(Attribute::symbol(builder.ctx(), name)))
    }
}

impl CallOpInterface for CallHandle {
    fn call_target(&self, ir: &Ir) -> Callee {
        self.callee(ir).map_or_else(|| Callee::Value(self.args(ir)[0]), Callee::Symbol)
    }

    fn call_arguments<'i>(&self, ir: &'i Ir) -> &'i [Value] {
        self.arguments(ir)
    }
}

fn target_type(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> Result<Type> {
    Ok(Type::function(ctx, inputs, outputs))
}
