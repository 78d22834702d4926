//! Declaring functions, which `func` and `llvm` do alike.

use ods_runtime::prelude::*;

/// The function `name` of the symbol table `table`, which must have the type `ty`. If there is none, `build` makes it.
pub(crate) fn declare_function<H: OpHandle>(
    ir: &mut Ir,
    table: OpId,
    name: &str,
    ty: Type,
    build: impl FnOnce(&mut Builder) -> H,
) -> Result<H> {
    let (ctx, mut symbols) = (ir.ctx(), SymbolTables::new());
    ensure!(table.has_trait::<SymbolTable>(ir), table, ir, "is not a symbol table");
    if let Some(known) = symbols.lookup(ir, table, Name::new(ctx, name)) {
        let has_type =
            known.attr(ir, "function_type").and_then(|attr| attr.as_type(ctx)) == Some(ty);
        let wanted = ty.display(ctx);
        return known.cast(ir).filter(|_| has_type).ok_or_else(|| {
            known.error(ir, format_args!("has the name @{name}, but is no function '{wanted}'"))
        });
    }
    let location = table.location(ir);
    let function = build(Builder::new(ir).set_location(location));
    symbols.insert(ir, table, function.into());
    Ok(function)
}
