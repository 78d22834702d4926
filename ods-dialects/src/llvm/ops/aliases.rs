//! Other names for what a module defines, and the addresses of blocks.

use std::collections::HashSet;

use ods_runtime::prelude::*;

use super::globals::{returned, verify_no_effects, verify_stored_type};
use super::metadata::symbol_in_module;
use super::syntax::{OptionalWord, ShownWord, Word};
use super::{AddressOfHandle, FuncHandle, GlobalHandle, Return};
use crate::llvm::{
    BlockAddressAttr, BlockTagAttr, DsoLocalEquivalentAttr, Linkage, LlvmVisibility, Pointer,
    UnnamedAddr,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::globals::{Initialized, Linked};

    /// Gives a name to an address inside a global or a function.
    ///
    /// Its region returns the pointer, and has no effects. The type is that of what is there. The linkage is none of
    /// `appending`, `common` and `extern_weak`.
    ///
    /// ```mlir
    /// llvm.mlir.alias external @total : i32 {
    ///   %p = llvm.mlir.addressof @count : !llvm.ptr
    ///   llvm.return %p : !llvm.ptr
    /// }
    /// ```
    pub op Alias("llvm.mlir.alias"): Initialized {
        attributes(alias_type: TypeAttr);
        regions(initializer: SizedRegion<1>);
        format = "custom<ShownWord>($linkage) `` custom<Word>($visibility) (`thread_local` $thread_local^)?
            `` custom<OptionalWord>($unnamed_addr) $sym_name attr-dict `:` $alias_type with-terminator($initializer)";
        verify = verify_alias;
        verify_regions = verify_aliasee;
    }

    /// Declares a function whose address another one works out when the program is loaded.
    ///
    /// That resolver is defined in the module, and returns a pointer. The text has the type of the function, and then
    /// the type of the resolver's address and its name.
    ///
    /// ```mlir
    /// llvm.mlir.ifunc external @copy : !llvm.func<void (ptr, ptr)>, !llvm.ptr @pick_copy
    /// ```
    pub op IFunc("llvm.mlir.ifunc"): Linked {
        attributes(
            i_func_type: TypeAttr,
            resolver: FlatSymbolRefAttr,
            resolver_type: TypeAttr,
            address_space: ConfinedAttr<I32Attr, IntNonNegative> = 0,
            unnamed_addr: UnnamedAddr = UnnamedAddr::None,
        );
        interfaces(SymbolUserOpInterface);
        format = "custom<ShownWord>($linkage) ($visibility^)? ($unnamed_addr^)?
            $sym_name `:` $i_func_type `,` $resolver_type $resolver attr-dict";
        verify = verify_ifunc;
    }

    /// An address in this executable or library that acts as a function when it is called.
    ///
    /// It may be that of a stub. The symbol is a function or an alias of one, and is not `extern_weak`.
    ///
    /// ```mlir
    /// %f = llvm.dso_local_equivalent @scale : !llvm.ptr
    /// ```
    pub op DsoLocalEquivalent("llvm.dso_local_equivalent"): Pure + ConstantLike {
        attributes(function_name: FlatSymbolRefAttr);
        results(res: Pointer);
        interfaces(SymbolUserOpInterface);
        format = "$function_name attr-dict `:` qualified(type($res))";
        fold = |op, ir| DsoLocalEquivalentAttr { sym: op.attr(ir, "function_name")? }.intern(ir.ctx()).ok();
    }

    /// The address of a block, for `llvm.indirectbr`.
    ///
    /// It names a function of the module, and the tag of an `llvm.blocktag` in it.
    ///
    /// ```mlir
    /// %target = llvm.blockaddress <function = @run, tag = <id = 1>> : !llvm.ptr
    /// ```
    pub op BlockAddress("llvm.blockaddress"): Pure + ConstantLike {
        attributes(block_addr: BlockAddressAttr);
        results(res: Pointer);
        interfaces(SymbolUserOpInterface);
        format = "$block_addr attr-dict `:` qualified(type($res))";
        fold = |op, ir| op.attr(ir, "block_addr");
    }

    /// Marks its block, so that `llvm.blockaddress` can name it.
    ///
    /// No two in a function have the same tag. It does nothing when it runs.
    ///
    /// ```mlir
    /// llvm.blocktag <id = 1>
    /// ```
    pub op BlockTag("llvm.blocktag") {
        attributes(tag: BlockTagAttr);
        format = "$tag attr-dict";
    }
}

fn verify_defining_linkage(op: OpId, ir: &Ir, linkage: Linkage) -> Result {
    let defines = !matches!(linkage, Linkage::Appending | Linkage::Common | Linkage::ExternWeak);
    ensure!(defines, op, ir, "cannot have the linkage `{}`", linkage.spelling());
    Ok(())
}

fn verify_alias(op: AliasHandle, ir: &Ir) -> Result {
    verify_stored_type(*op, ir, op.alias_type(ir))?;
    verify_defining_linkage(*op, ir, op.linkage(ir))
}

fn verify_aliasee(op: AliasHandle, ir: &Ir) -> Result {
    let is_address =
        returned(ir, op.initializer(ir)).is_some_and(|value| value.ty(ir).is::<Pointer>(ir.ctx()));
    ensure!(is_address, op, ir, "must have a region that returns a pointer");
    verify_no_effects(ir, op.initializer(ir))
}

fn verify_ifunc(op: IFuncHandle, ir: &Ir) -> Result {
    let is_here = op.linkage(ir) != Linkage::AvailableExternally;
    ensure!(is_here, op, ir, "cannot have the linkage `available_externally`");
    verify_defining_linkage(*op, ir, op.linkage(ir))
}

impl SymbolUserOpInterface for IFuncHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let (ctx, mut seen) = (ir.ctx(), HashSet::new());
        let mut symbol = symbol_in_module(**self, ir, "resolver", symbols);
        while let Some(alias) = symbol.and_then(|symbol| symbol.cast::<AliasHandle>(ir)) {
            ensure!(seen.insert(*alias), self, ir, "has a resolver that is an alias of itself");
            let aliasee = returned(ir, alias.initializer(ir));
            // Where an address that is computed leads is not known here.
            let Some(address) = aliasee.and_then(|value| value.defined_by::<AddressOfHandle>(ir))
            else {
                return Ok(());
            };
            symbol = symbol_in_module(*address, ir, "global_name", symbols);
        }
        let is_defined = |function: &FuncHandle| {
            !function.body(ir).is_empty(ir) && function.linkage(ir) != Linkage::AvailableExternally
        };
        let Some(resolver) = symbol.and_then(|symbol| symbol.cast(ir)).filter(is_defined) else {
            return Err(self.error(ir, "needs a function that the module defines as its resolver"));
        };
        let gives_address =
            matches!(resolver.signature(ir).1, [result] if result.is::<Pointer>(ctx));
        ensure!(gives_address, self, ir, "needs a resolver that returns a pointer");
        let space = self.address_space(ir).cast_unsigned();
        let fits = self
            .resolver_type(ir)
            .get::<Pointer>(ctx)
            .is_some_and(|pointer| pointer.address_space == space);
        ensure!(
            fits,
            self,
            ir,
            "needs a pointer of the address space {space} as the type of its resolver"
        );
        Ok(())
    }
}

impl SymbolUserOpInterface for DsoLocalEquivalentHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let symbol = symbol_in_module(**self, ir, "function_name", symbols);
        let is_function = match symbol.and_then(|symbol| symbol.cast::<AliasHandle>(ir)) {
            Some(alias) => !(alias.walk(ir).filter(|op| op.is::<AddressOfHandle>(ir)))
                .filter_map(|address| symbol_in_module(address, ir, "global_name", symbols))
                .any(|aliasee| aliasee.is::<GlobalHandle>(ir)),
            None => (symbol.and_then(|symbol| symbol.cast::<FuncHandle>(ir)))
                .is_some_and(|function| function.linkage(ir) != Linkage::ExternWeak),
        };
        ensure!(
            is_function,
            self,
            ir,
            "must name a function that is not `extern_weak`, or an alias of one"
        );
        Ok(())
    }
}

impl SymbolUserOpInterface for BlockAddressHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let (ctx, &BlockAddressAttr { function, tag }) = (ir.ctx(), self.block_addr(ir));
        let (name, tag) = (function.display(ctx), tag.get::<BlockTagAttr>(ctx));
        let symbol = symbols.resolve(ir, **self, function);
        let Some(function) = symbol.filter(|symbol| symbol.is::<FuncHandle>(ir)) else {
            return Err(self.error(ir, format_args!("refers to {name}, which is no 'llvm.func'")));
        };
        let mut marks = function.walk(ir).filter_map(|op| op.cast::<BlockTagHandle>(ir));
        ensure!(
            marks.any(|mark| Some(mark.tag(ir)) == tag),
            self,
            ir,
            "names a tag that no block of {name} has"
        );
        Ok(())
    }
}
