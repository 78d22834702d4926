//! What the generic inliner needs to know.

use ods_runtime::prelude::*;

use crate::{CallHandle, Cast, Fix, Number};

impl CallOpInterface for CallHandle {
    fn call_target(&self, ir: &Ir) -> Callee {
        Callee::Symbol(self.callee(ir))
    }

    fn call_arguments<'i>(&self, ir: &'i Ir) -> &'i [Value] {
        self.inputs(ir)
    }
}

impl SymbolUserOpInterface for CallHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let callee = symbols.resolve(ir, **self, self.callee(ir));
        let signature = callee
            .and_then(|op| op.interface::<dyn CallableOpInterface>(ir))
            .map(|op| op.signature(ir));
        let fits = |types: &[Type], values: &[Value]| {
            types.len() == values.len() && types.iter().all(|ty| Number::matches(ir.ctx(), *ty))
        };
        let matches = signature.is_some_and(|(inputs, outputs)| {
            fits(inputs, self.inputs(ir)) && fits(outputs, self.outputs(ir))
        });
        ensure!(matches, self, ir, "must call a function that takes and gives as many numbers");
        Ok(())
    }
}

impl Inliner for Fix {
    fn materialize_cast(&self, builder: &mut Builder, value: Value, ty: Type) -> Option<Value> {
        Some(Cast::build(builder, value, ty).output(builder))
    }
}
