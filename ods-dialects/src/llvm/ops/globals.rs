//! Variables that live as long as the program, and the addresses of symbols.

use ods_runtime::prelude::*;

use super::metadata::{symbol_in_module, verify_comdat, verify_in_module};
use super::syntax::{OptionalWord, ShownWord, Word};
use super::{AliasHandle, FuncHandle, IFuncHandle, Return};
use crate::llvm::{
    ArrayType, DiGlobalVariableExpression, LabelType, Linkage, LlvmType, LlvmVisibility,
    MetadataType, Pointer, TargetExtType, TokenType, UnnamedAddr, VoidType,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    pub(crate) class Linked: Symbol + IsolatedFromAbove {
        attributes(sym_name: SymbolNameAttr, linkage: Linkage, dso_local: UnitAttr);
        attributes(#[rename = "visibility_"] visibility: LlvmVisibility = LlvmVisibility::Default);
    }
    pub(crate) class Initialized: Linked + SingleBlockImplicitTerminator<Return> {
        attributes(#[rename = "thread_local_"] thread_local: UnitAttr, unnamed_addr: Optional<UnnamedAddr>);
    }

    /// Defines a variable or a constant that lives as long as the program, or declares one.
    ///
    /// Its first value is the attribute in parentheses, or what its region returns, whose ops have no effects. With
    /// neither, an `external` one is defined elsewhere, and any other is undefined at first. A string is an array of
    /// `i8` with no zero added, and needs no type. `llvm.mlir.addressof` gives the address.
    ///
    /// ```mlir
    /// llvm.mlir.global internal @count(0 : i32) : i32
    /// llvm.mlir.global private constant @greeting("hello\00")
    /// llvm.mlir.global @counter() : !llvm.ptr {
    ///   %p = llvm.mlir.addressof @count : !llvm.ptr
    ///   llvm.return %p : !llvm.ptr
    /// }
    /// ```
    pub op Global("llvm.mlir.global"): Initialized {
        attributes(
            global_type: TypeAttr,
            constant: UnitAttr,
            externally_initialized: UnitAttr,
            value: Optional<AnyAttr>,
            alignment: Optional<I64Attr>,
            addr_space: ConfinedAttr<I32Attr, IntNonNegative> = 0,
            section: Optional<StrAttr>,
            comdat: Optional<SymbolRefAttr>,
            dbg_exprs: Optional<TypedArrayAttrBase<DiGlobalVariableExpression>>,
            target_specific_attrs: Optional<ArrayAttr>,
        );
        regions(initializer);
        interfaces(SymbolUserOpInterface);
        format = "custom<ShownWord>($linkage) `` custom<Word>($visibility) (`thread_local` $thread_local^)?
            `` custom<OptionalWord>($unnamed_addr) (`constant` $constant^)? $sym_name `(` ($value^)? `)`
            (`comdat` `(` $comdat^ `)`)? `` custom<WithDefaults>(attr-dict)
            `` custom<Contents>(ref($value), $global_type, $initializer)";
        can_print = can_print;
        verify = verify;
        verify_regions = verify_initializer;
    }

    /// The address of a global, a function or an alias.
    ///
    /// The symbol is in the nearest module, and the result is in its address space.
    ///
    /// ```mlir
    /// %p = llvm.mlir.addressof @count : !llvm.ptr
    /// ```
    pub op AddressOf("llvm.mlir.addressof"): Pure + ConstantLike {
        attributes(global_name: FlatSymbolRefAttr);
        results(res: Pointer);
        interfaces(SymbolUserOpInterface);
        format = "$global_name attr-dict `:` qualified(type($res))";
        fold = |op, ir| op.attr(ir, "global_name");
    }
}

/// The `attr-dict` of a global, which shows `addr_space` even if that is 0.
struct WithDefaults;

impl WithDefaults {
    fn parse(parser: &mut OpParser) -> Result<Vec<(Name, Attribute)>> {
        Ok(parser.optional_dictionary()?.as_dictionary(parser.ctx()).unwrap_or_default().to_vec())
    }

    fn print(printer: &mut OpPrinter, _: &[(Name, Attribute)]) {
        printer.attr_dict(&[
            "linkage",
            "visibility_",
            "thread_local_",
            "unnamed_addr",
            "constant",
            "sym_name",
            "value",
            "comdat",
            "global_type",
        ]);
    }
}

/// ` : i32`, with the region if there is one. A string implies both.
struct Contents;

impl Contents {
    fn parse(parser: &mut OpParser, value: Option<Attribute>) -> Result<(Type, Region)> {
        let ctx = parser.ctx();
        if let Some(text) = text_of(ctx, value).filter(|_| parser.token() != Token::Colon) {
            return Ok((bytes_type(ctx, text)?, Region::new(parser.ir())));
        }
        parser.expect(Token::Colon)?;
        let ty = parser.ty()?;
        Ok((
            ty,
            if parser.token() == Token::LBrace {
                parser.region(&[])?
            } else {
                Region::new(parser.ir())
            },
        ))
    }

    fn print(printer: &mut OpPrinter, value: Option<Attribute>, ty: Type, initializer: Region) {
        if text_of(printer.ctx(), value).is_none() {
            printer.text(" : ");
            printer.ty(ty);
        }
        if !initializer.is_empty(printer.ir()) {
            printer.text(" ");
            printer.region(initializer, RegionStyle::WITHOUT_ARGUMENTS);
        }
    }
}

fn text_of(ctx: &Context, value: Option<Attribute>) -> Option<&[u8]> {
    Some(value?.as_name(ctx)?.as_bytes(ctx))
}

pub(super) fn bytes_type(ctx: &Context, text: &[u8]) -> Result<Type> {
    ArrayType { len: text.len() as u64, element: Type::I8 }.intern(ctx)
}

/// Whether `ty` is an array of as many bytes as `text` has.
pub(super) fn holds_text(ctx: &Context, ty: Type, text: &[u8]) -> bool {
    ty.get::<ArrayType>(ctx).is_some_and(|array| {
        array.len == text.len() as u64 && array.element.integer_width(ctx) == Some(8)
    })
}

fn can_print(op: GlobalHandle, ir: &Ir) -> bool {
    let ctx = ir.ctx();
    let has_plain_bytes =
        || op.global_type(ir).get::<ArrayType>(ctx).is_some_and(|array| array.element == Type::I8);
    op.initializer(ir).arguments(ir).is_empty()
        && (text_of(ctx, op.value(ir)).is_none() || has_plain_bytes())
}

pub(super) fn verify_stored_type(op: OpId, ir: &Ir, ty: Type) -> Result {
    let ctx = ir.ctx();
    let fits =
        ty.is::<LlvmType>(ctx) && !ty.is::<(VoidType, TokenType, MetadataType, LabelType)>(ctx);
    ensure!(fits, op, ir, "cannot have the type '{}'", ty.display(ctx));
    Ok(())
}

fn is_zero(ctx: &Context, value: Attribute) -> bool {
    match value.kind(ctx) {
        AttrKind::Integer(_, number) => number.is_zero(),
        AttrKind::Float(number) => number.is_zero(),
        AttrKind::Array(items) => items.iter().all(|&item| is_zero(ctx, item)),
        AttrKind::Sparse { values, .. } => is_zero(ctx, *values),
        AttrKind::Dense(elements) => {
            let stored = if elements.is_splat() { 1 } else { elements.element_count() };
            (0..stored).all(|index| {
                elements.element(ctx, index).is_none_or(|element| is_zero(ctx, element))
            })
        }
        _ => false,
    }
}

fn verify(op: GlobalHandle, ir: &Ir) -> Result {
    let (ctx, ty, value) = (ir.ctx(), op.global_type(ir), op.value(ir));
    verify_stored_type(*op, ir, ty)?;
    verify_in_module(*op, ir)?;
    if let Some(text) = text_of(ctx, value) {
        ensure!(
            holds_text(ctx, ty, text),
            op,
            ir,
            "must be an array of {} bytes to hold its string",
            text.len()
        );
    }
    if let Some(target) = ty.get::<TargetExtType>(ctx) {
        ensure!(target.can_be_global(ctx), op, ir, "cannot have the type '{}'", ty.display(ctx));
        ensure!(value.is_none(), op, ir, "has a type of the target, and so cannot have a value");
    }
    match op.linkage(ir) {
        Linkage::Common => {
            ensure!(
                value.is_none_or(|value| is_zero(ctx, value)),
                op,
                ir,
                "is `common`, and so must start as zero"
            );
        }
        Linkage::Appending => {
            ensure!(ty.is::<ArrayType>(ctx), op, ir, "is `appending`, and so must be an array")
        }
        _ => {}
    }
    let is_aligned = op.alignment(ir).is_none_or(|bytes| bytes.cast_unsigned().is_power_of_two());
    ensure!(is_aligned, op, ir, "needs a power of two as its alignment");
    Ok(())
}

/// What an initializer returns.
pub(super) fn returned(ir: &Ir, initializer: Region) -> Option<Value> {
    initializer.entry(ir)?.last_op(ir)?.operands(ir).first().copied()
}

pub(super) fn verify_no_effects(ir: &Ir, initializer: Region) -> Result {
    let acts = |op: &OpId| op.definition(ir).is_none() || op.effects(ir) != Effects::NONE;
    let first = initializer.ops(ir).find(acts);
    first.map_or(Ok(()), |op| {
        Err(op.error(ir, "may have effects, and so cannot be in an initializer"))
    })
}

fn verify_initializer(op: GlobalHandle, ir: &Ir) -> Result {
    let (initializer, ty) = (op.initializer(ir), op.global_type(ir));
    if initializer.is_empty(ir) {
        return Ok(());
    }
    ensure!(op.value(ir).is_none(), op, ir, "has a value, and so cannot have a region too");
    let fits = returned(ir, initializer).is_some_and(|value| value.ty(ir) == ty);
    ensure!(fits, op, ir, "must have a region that returns a '{}'", ty.display(ir.ctx()));
    verify_no_effects(ir, initializer)
}

impl SymbolUserOpInterface for GlobalHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        verify_comdat(**self, ir, self.comdat(ir), symbols)
    }
}

impl SymbolUserOpInterface for AddressOfHandle {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let space_of = |value: Value| Some(value.ty(ir).get::<Pointer>(ir.ctx())?.address_space);
        let symbol = symbol_in_module(**self, ir, "global_name", symbols);
        if symbol.is_some_and(|symbol| symbol.is::<FuncHandle>(ir) || symbol.is::<IFuncHandle>(ir))
        {
            return Ok(());
        }
        let space = symbol.and_then(|symbol| match symbol.cast::<GlobalHandle>(ir) {
            Some(global) => Some(global.addr_space(ir).cast_unsigned()),
            None => space_of(returned(ir, symbol.cast::<AliasHandle>(ir)?.initializer(ir))?),
        });
        let Some(space) = space else {
            let name = self.global_name(ir);
            return Err(self.error(
                ir,
                format_args!("refers to @{name}, which is no global, function or alias of `llvm`"),
            ));
        };
        ensure!(
            space_of(self.res(ir)) == Some(space),
            self,
            ir,
            "must give a pointer of the address space {space}"
        );
        Ok(())
    }
}
