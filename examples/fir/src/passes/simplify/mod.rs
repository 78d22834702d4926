//! `--simplify-intrinsics`.

mod generate;
mod loops;
mod recognize;
mod routine;

use ods_dialects::func::{Func, FuncHandle, Return};
use ods_dialects::llvm::Linkage;
use ods_runtime::Visibility;
use ods_runtime::prelude::*;
use recognize::Site;
use routine::Routine;

use crate::ops::*;

/// Replaces calls of the runtime's reductions by calls of functions that are generated for their types and ranks.
///
/// # Errors
/// If the attribute that gives those functions their linkage cannot be made.
pub fn simplify_intrinsics(ir: &mut Ir, root: OpId) -> Result {
    let calls: Vec<CallHandle> = root.walk(ir).filter_map(|op| op.cast(ir)).collect();
    let mut symbols = SymbolTables::new();
    for call in calls {
        // In a nested pipeline there is no module to hold the functions.
        let table = call.nearest_symbol_table(ir).filter(|table| root.contains(ir, *table));
        if let Some((table, site)) = table.zip(Site::of(ir, call, &mut symbols)) {
            replace(
                &mut Builder::before(ir, *call),
                &mut Library { table, symbols: &mut symbols },
                call,
                site,
            )?;
        }
    }
    Ok(())
}

fn replace(b: &mut Builder, library: &mut Library, call: CallHandle, site: Site) -> Result {
    let Site { routine, arguments } = site;
    let function = library.function(b, &routine)?;
    let results =
        match arguments.last().filter(|mask| routine.mask.is_some() && may_be_absent(b, **mask)) {
            None => call_with(b, function, &arguments),
            Some(&mask) => {
                let unmasked = library.function(b, &Routine { mask: None, ..routine })?;
                let is_present = IsPresent::build(b, mask, Type::I1).result(b);
                let choice = If::build_with(
                    b,
                    is_present,
                    function.signature(b).1,
                    |b| call_with(b, function, &arguments),
                    |b| call_with(b, unmasked, &arguments[..arguments.len() - 1]),
                );
                choice.results(b).to_vec()
            }
        };
    b.replace(call, &results);
    Ok(())
}

fn may_be_absent(ir: &Ir, descriptor: Value) -> bool {
    !descriptor
        .defining_op(ir)
        .is_some_and(|op| op.is::<EmboxHandle>(ir) || op.is::<ReboxHandle>(ir))
}

fn call_with(b: &mut Builder, function: FuncHandle, arguments: &[Value]) -> Vec<Value> {
    let (inputs, outputs) = function.signature(b);
    let arguments: Vec<Value> =
        arguments.iter().zip(inputs).map(|(value, ty)| Convert::to(b, *ty, *value)).collect();
    Call::direct(b, Name::new(b.ctx(), function.sym_name(b)), &arguments, outputs)
        .results(b)
        .to_vec()
}

/// The generated functions of one module.
struct Library<'a> {
    table: OpId,
    symbols: &'a mut SymbolTables,
}

impl Library<'_> {
    /// The function for `routine`, which is generated when it is first asked for.
    fn function(&mut self, ir: &mut Ir, routine: &Routine) -> Result<FuncHandle> {
        let ctx = ir.ctx();
        let (name, (inputs, outputs)) = (routine.name(ctx), routine.signature(ctx));
        let ty = Type::function(ctx, &inputs, &outputs);
        let known = self
            .symbols
            .lookup(ir, self.table, Name::new(ctx, &name))
            .and_then(|op| op.cast::<FuncHandle>(ir));
        if let Some(known) = known.filter(|known| known.function_type(ir) == ty) {
            return Ok(known);
        }
        // Each file gets its own copy, of which the linker keeps one.
        let linkage = Linkage::LinkonceOdr.intern(ctx)?;
        let b = &mut Builder::new(ir);
        let function = Func::build(b, &name, ty);
        function.set_symbol_visibility(b, Visibility::Private);
        function.set_attr(b, "llvm.linkage", linkage);
        b.fill(function.body(b), &inputs, |b, arguments| {
            let results = generate::body(b, routine, arguments);
            Return::build(b, &results);
        });
        self.symbols.insert(ir, self.table, *function);
        Ok(function)
    }
}
