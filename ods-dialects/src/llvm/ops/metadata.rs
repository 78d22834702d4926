//! What a module tells the linker and the loader.

use ods_runtime::prelude::*;

use super::FuncHandle;
use crate::llvm::{Comdat, ModuleFlag, ZeroAttr};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Hooks {
        attributes(priorities: I32ArrayAttr, data: ArrayAttr);
        interfaces(SymbolUserOpInterface);
    }

    /// Lists the functions that run before `main`, the lowest priority first.
    ///
    /// Each is defined in the module. Its entry in `data` is `#llvm.zero`, or a symbol without which it does not run.
    ///
    /// ```mlir
    /// llvm.mlir.global_ctors ctors = [@set_up], priorities = [65535 : i32], data = [#llvm.zero]
    /// ```
    pub op GlobalCtors("llvm.mlir.global_ctors"): Hooks {
        attributes(ctors: FlatSymbolRefArrayAttr);
        format = "`ctors` `=` $ctors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict";
        verify = |op, ir| verify_hooks(*op, ir, [op.ctors(ir).len(), op.priorities(ir).len()], op.data(ir));
    }

    /// Lists the functions that run when the program ends, the highest priority first.
    ///
    /// Each is defined in the module. Its entry in `data` is `#llvm.zero`, or a symbol without which it does not run.
    ///
    /// ```mlir
    /// llvm.mlir.global_dtors dtors = [@clean_up], priorities = [65535 : i32], data = [#llvm.zero]
    /// ```
    pub op GlobalDtors("llvm.mlir.global_dtors"): Hooks {
        attributes(dtors: FlatSymbolRefArrayAttr);
        format = "`dtors` `=` $dtors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict";
        verify = |op, ir| verify_hooks(*op, ir, [op.dtors(ir).len(), op.priorities(ir).len()], op.data(ir));
    }

    /// Holds the groups of symbols that the linker keeps or drops together.
    ///
    /// Its region has only `llvm.comdat_selector`s. A function or a global joins one with `comdat(@groups::@one)`.
    ///
    /// ```mlir
    /// llvm.comdat @groups {
    ///   llvm.comdat_selector @one any
    /// }
    /// ```
    pub op ComdatTable("llvm.comdat"): Symbol + SymbolTable + NoTerminator + NoRegionArguments {
        attributes(sym_name: SymbolNameAttr);
        regions(body: SizedRegion<1>);
        format = "$sym_name $body attr-dict";
        verify_regions = verify_selectors;
    }

    /// Names a group of symbols, and says which one the linker keeps if several files have it.
    ///
    /// That is `any`, `largest`, or any if all are an `exactmatch` or of the `samesize`. `nodeduplicate` keeps all.
    ///
    /// ```mlir
    /// llvm.comdat_selector @one largest
    /// ```
    pub op ComdatSelector("llvm.comdat_selector"): Symbol {
        attributes(sym_name: SymbolNameAttr, comdat: Comdat);
        format = "$sym_name $comdat attr-dict";
    }

    /// Has the object file ask for an option of the linker.
    ///
    /// It stands directly in a module. The strings are the words of one option.
    ///
    /// ```mlir
    /// llvm.linker_options ["-framework", "Cocoa"]
    /// ```
    pub op LinkerOptions("llvm.linker_options") {
        attributes(options: StrArrayAttr);
        format = "$options attr-dict";
        verify = verify_in_module;
    }

    /// States settings of a whole module, and how to merge each when modules are linked.
    ///
    /// It stands directly in a module.
    ///
    /// ```mlir
    /// llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
    /// ```
    pub op ModuleFlags("llvm.module_flags") {
        attributes(flags: TypedArrayAttrBase<ModuleFlag>);
        format = "$flags attr-dict";
        verify = verify_in_module;
    }
}

fn is_module(op: OpId, ir: &Ir) -> bool {
    op.has_trait::<SymbolTable>(ir) && op.has_trait::<IsolatedFromAbove>(ir)
}

pub(super) fn verify_in_module(op: OpId, ir: &Ir) -> Result {
    let fits = op.parent_op(ir).is_none_or(|parent| is_module(parent, ir));
    ensure!(fits, op, ir, "must stand directly in a module");
    Ok(())
}

/// What the attribute `name` of `op` refers to in the nearest module.
pub(super) fn symbol_in_module(
    op: OpId,
    ir: &Ir,
    name: &str,
    symbols: &mut SymbolTables,
) -> Option<OpId> {
    let module = op.ancestors(ir).find(|&outer| is_module(outer, ir))?;
    symbols.lookup(ir, module, op.attr(ir, name)?.as_flat_symbol(ir.ctx())?)
}

pub(super) fn verify_comdat(
    op: OpId,
    ir: &Ir,
    comdat: Option<Attribute>,
    symbols: &mut SymbolTables,
) -> Result {
    let Some(comdat) = comdat else { return Ok(()) };
    let exists =
        symbols.resolve(ir, op, comdat).is_some_and(|symbol| symbol.is::<ComdatSelectorHandle>(ir));
    ensure!(
        exists,
        op,
        ir,
        "refers to {}, which is no 'llvm.comdat_selector'",
        comdat.display(ir.ctx())
    );
    Ok(())
}

fn verify_selectors(op: ComdatTableHandle, ir: &Ir) -> Result {
    let other = op.body(ir).ops(ir).find(|inner| !inner.is::<ComdatSelectorHandle>(ir));
    other.map_or(Ok(()), |other| {
        Err(other.error(ir, "cannot be in an 'llvm.comdat', which holds only selectors"))
    })
}

fn verify_hooks(op: OpId, ir: &Ir, lengths: [usize; 2], data: &[Attribute]) -> Result {
    let ctx = ir.ctx();
    ensure!(
        lengths == [data.len(); 2],
        op,
        ir,
        "needs one priority and one entry of `data` for each function"
    );
    let is_key = |entry: &Attribute| {
        entry.as_flat_symbol(ctx).is_some() || entry.get::<ZeroAttr>(ctx).is_some()
    };
    ensure!(data.iter().all(is_key), op, ir, "must have only symbols and `#llvm.zero` in `data`");
    Ok(())
}

/// Checks that the array `name` of `op` names functions that have bodies.
fn verify_defined(op: OpId, ir: &Ir, name: &str, symbols: &mut SymbolTables) -> Result {
    let ctx = ir.ctx();
    for &reference in op.attr(ir, name).and_then(|list| list.as_array(ctx)).unwrap_or_default() {
        let function =
            symbols.resolve(ir, op, reference).and_then(|symbol| symbol.cast::<FuncHandle>(ir));
        let is_defined = function.is_some_and(|function| !function.body(ir).is_empty(ir));
        ensure!(
            is_defined,
            op,
            ir,
            "refers to {}, which is no 'llvm.func' with a body",
            reference.display(ctx)
        );
    }
    Ok(())
}

impl SymbolUserOpInterface for GlobalCtorsHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        verify_defined(**self, ir, "ctors", symbols)
    }
}

impl SymbolUserOpInterface for GlobalDtorsHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        verify_defined(**self, ir, "dtors", symbols)
    }
}
