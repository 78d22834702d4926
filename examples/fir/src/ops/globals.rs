//! Global variables, and the tables of derived types.

use ods_runtime::prelude::*;

use crate::types::*;

define_ops! {
    /// A global variable. It starts with the value of an attribute or of its body, or is defined elsewhere.
    pub op Global("fir.global"): Symbol + IsolatedFromAbove {
        attributes(sym_name: StrAttr, symref: SymbolRefAttr, #[rename = "type"] ty: TypeAttr);
        attributes(#[rename = "initVal"] init_val: Optional<AnyAttr>, constant: UnitAttr, target: UnitAttr);
        attributes(
            #[rename = "linkName"] linkage: Optional<StrAttr>,
            data_attr: Optional<AnyAttr>,
            alignment: Optional<I64Attr>,
        );
        regions(body: MaxSizedRegion<1>);
        format = "(custom<Linkage>($linkage)^)? $symref implied<name_of>($sym_name, $symref) (`(` $init_val^ `)`)?
            attr-dict (`constant` $constant^)? (`target` $target^)? `:` $ty ($body^)?";
        can_print = can_print_global;
    }

    /// Ends the body of a global, with its first value.
    pub op HasValue("fir.has_value"): Terminator + HasParent<Global> {
        operands(value: AnyType);
        format = "$value attr-dict `:` type($value)";
    }

    /// The address of a global or a function.
    pub op AddressOf("fir.address_of"): Pure {
        attributes(symbol: SymbolRefAttr);
        results(result: AnyTypeOf<(RefType, FunctionType)>);
        format = "`(` $symbol `)` attr-dict `:` type($result)";
    }

    /// What else is known of a derived type: its parent, its bindings, and what its objects do not need.
    pub op TypeInfo("fir.type_info"): Symbol + IsolatedFromAbove + SingleBlockImplicitTerminator<End> {
        attributes(
            sym_name: SymbolNameAttr,
            #[rename = "type"] ty: TypeAttrOf<RecordType>,
            parent_type: Optional<TypeAttrOf<RecordType>>,
        );
        attributes(
            #[rename = "abstract"] is_abstract: UnitAttr,
            no_init: UnitAttr,
            no_destroy: UnitAttr,
            no_final: UnitAttr,
        );
        regions(dispatch_table: MaxSizedRegion<1>, component_info: MaxSizedRegion<1>);
        format = "$sym_name (`abstract` $is_abstract^)? (`noinit` $no_init^)? (`nodestroy` $no_destroy^)? \
            (`nofinal` $no_final^)? (`extends` $parent_type^)? attr-dict `:` $ty \
            (`dispatch_table` $dispatch_table^)? (`component_info` $component_info^)?";
        verify = verify_type_info;
    }

    /// Binds a method of a derived type to a procedure.
    pub op DtEntry("fir.dt_entry"): HasParent<TypeInfo> {
        attributes(method: StrAttr, proc: SymbolRefAttr, deferred: UnitAttr);
        format = "$method `,` $proc (`deferred` $deferred^)? attr-dict";
    }

    /// The lower bounds and the default value of a component.
    pub op DtComponent("fir.dt_component"): HasParent<TypeInfo> {
        attributes(name: StrAttr, lower_bounds: Optional<DenseI64ArrayAttr>, init_val: Optional<FlatSymbolRefAttr>);
        format = "$name (`lbs` $lower_bounds^)? (`init` $init_val^)? attr-dict";
    }

    /// Ends a region of a `fir.type_info`.
    pub op End("fir.end"): Pure + Terminator;
}

/// One of Flang's keywords, which it keeps as a string.
struct Linkage;

impl Linkage {
    const STARTS: &[&str] = &["common", "internal", "linkonce", "linkonce_odr", "weak"];

    fn is_next(parser: &Parser) -> bool {
        Self::STARTS.iter().any(|keyword| parser.at_keyword(keyword))
    }

    fn parse(parser: &mut Parser) -> Result<Option<String>> {
        Ok(Some(parser.keyword()?.to_owned()))
    }

    fn print(printer: &mut Printer, linkage: Option<&str>) {
        printer.text(linkage.unwrap_or_default());
    }
}

fn name_of(ctx: &Context, reference: Attribute) -> Result<String> {
    let name = reference.as_flat_symbol(ctx).map(|name| name.as_str(ctx).to_owned());
    name.ok_or_else(|| Error::message("the name of a global cannot be nested"))
}

/// Flang reads no body after a value.
fn can_print_global(op: GlobalHandle, ir: &Ir) -> bool {
    op.linkage(ir).is_none_or(|linkage| Linkage::STARTS.contains(&linkage))
        && (op.init_val(ir).is_none() || op.body(ir).is_empty(ir))
}

fn verify_type_info(op: TypeInfoHandle, ir: &Ir) -> Result {
    let stray = op
        .dispatch_table(ir)
        .ops(ir)
        .find(|op| !op.is::<DtEntryHandle>(ir) && !op.is::<EndHandle>(ir));
    stray.map_or(Ok(()), |stray| Err(stray.error(ir, "cannot stand in a dispatch table")))
}
