//! Buffers that live as long as the program.

use ods_runtime::prelude::*;

use super::Alignment;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Defines a named buffer. Without an initial value it only declares one; `unit` leaves it uninitialized.
    ///
    /// Its shape is static, and it lives as long as the program. `memref.get_global` gives it. To write to one that is
    /// `constant` is undefined behaviour.
    ///
    /// ```mlir
    /// memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
    /// memref.global @scratch : memref<64xf32> = uninitialized
    /// ```
    pub op Global("memref.global"): Symbol {
        attributes(
            sym_name: SymbolNameAttr,
            sym_visibility: Optional<StrAttr>,
            #[rename = "type"] ty: TypeAttrOf<AnyStaticShapeMemRef>,
            initial_value: Optional<AnyAttr>,
            constant: UnitAttr,
            alignment: Optional<Alignment>,
        );
        format = "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Initialized>($type, \
            $initial_value) attr-dict";
        verify = verify_global;
    }

    /// Gives the buffer that a `memref.global` names.
    ///
    /// The global is in the nearest symbol table, and the result has exactly its type.
    ///
    /// ```mlir
    /// %m = memref.get_global @primes : memref<3xi32>
    /// ```
    pub op GetGlobal("memref.get_global"): Pure {
        attributes(name: FlatSymbolRefAttr);
        results(result: AnyStaticShapeMemRef);
        interfaces(SymbolUserOpInterface);
        format = "$name `:` type($result) attr-dict";
    }
}

fn verify_global(op: GlobalHandle, ir: &Ir) -> Result {
    let (ctx, ty) = (ir.ctx(), op.ty(ir));
    let Some(value) = op.initial_value(ir).filter(|&value| value != Attribute::UNIT) else {
        return Ok(());
    };
    let contents = |ty: Type| (ty.shape(ctx), ty.element_type(ctx));
    let fits =
        ElementsAttr::matches(ctx, value) && value.ty(ctx).map(contents) == Some(contents(ty));
    ensure!(
        fits,
        op,
        ir,
        "needs `unit` or the elements of a '{}' as its initial value",
        ty.display(ctx)
    );
    Ok(())
}

#[cfg(feature = "affine")]
impl GetGlobalHandle {
    /// The initial value of the global, if that is constant.
    pub(crate) fn constant_contents(self, ir: &Ir) -> Option<Attribute> {
        let reference = FlatSymbolRefAttr::build(ir.ctx(), self.name(ir));
        let (ir, found) = SymbolTables::new().resolve_around(ir, *self, reference)?;
        let global = found.cast::<GlobalHandle>(ir)?;
        global.initial_value(ir).filter(|_| global.constant(ir))
    }
}

impl SymbolUserOpInterface for GetGlobalHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let (ctx, name) = (ir.ctx(), self.name(ir));
        let found = symbols.resolve(ir, (*self).into(), FlatSymbolRefAttr::build(ctx, name));
        let Some(global) = found.and_then(|found| found.cast::<GlobalHandle>(ir)) else {
            return Err(
                self.error(ir, format_args!("refers to @{name}, which is no 'memref.global'"))
            );
        };
        let ty = global.ty(ir);
        ensure!(
            ty == self.result(ir).ty(ir),
            self,
            ir,
            "must have the type of @{name}, '{}'",
            ty.display(ctx)
        );
        Ok(())
    }
}

/// `memref<2xi8>`, and then nothing, `= uninitialized` or `= dense<[1, 2]>`.
struct Initialized;

impl Initialized {
    fn parse(parser: &mut OpParser) -> Result<(Type, Option<Attribute>)> {
        let (ctx, start) = (parser.ctx(), parser.offset());
        let ty = parser.ty()?;
        let Some(shape) = ty.static_shape(ctx).filter(|_| ty.is_memref(ctx)) else {
            return Err(parser.error_at(start, "expected a memref of a static shape"));
        };
        if !parser.eat(Token::Equal) {
            return Ok((ty, None));
        } else if parser.eat_keyword("uninitialized") {
            return Ok((ty, Some(Attribute::UNIT)));
        } else if !ElementsAttr::is_next(parser) {
            return Err(parser.expected("`uninitialized` or elements, such as `dense<0>`"));
        }
        let tensor =
            parser.located(start, Type::tensor(ctx, shape, ty.element_type_or_self(ctx)))?;
        Ok((ty, Some(parser.attribute_of_type(tensor)?)))
    }

    fn print(printer: &mut OpPrinter, ty: Type, value: Option<Attribute>) {
        printer.ty(ty);
        match value {
            None => {}
            Some(Attribute::UNIT) => printer.text(" = uninitialized"),
            Some(elements) => {
                printer.text(" = ");
                printer.attribute_without_type(elements);
            }
        }
    }
}
