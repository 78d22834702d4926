//! Global variables, and the tables of derived types.

use ods_runtime::prelude::*;

use super::parse_flag;
use crate::types::*;

const LINKAGES: [&str; 5] = ["common", "internal", "linkonce", "linkonce_odr", "weak"];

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
        parse = parse_global;
        print = print_global;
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

/// `linkage @name(value) {…} constant target : type {body}`.
fn parse_global(parser: &mut OpParser, op: &mut OpState) -> Result {
    let ctx = parser.ctx();
    if let Some(linkage) = LINKAGES.into_iter().find(|linkage| parser.eat_keyword(linkage)) {
        op.set_attr(ctx, "linkName", Attribute::string(ctx, linkage));
    }
    let name = parser.symbol_name()?;
    op.set_attr(ctx, "sym_name", Attribute::from_name(ctx, name));
    op.set_attr(ctx, "symref", Attribute::symbol(ctx, name));
    let has_value = parser.eat(Token::LParen);
    if has_value {
        op.set_attr(ctx, "initVal", parser.attribute()?);
        parser.expect(Token::RParen)?;
    }
    parser.attr_dict(op)?;
    parse_flag(parser, op, "constant");
    parse_flag(parser, op, "target");
    parser.expect(Token::Colon)?;
    op.set_attr(ctx, "type", Attribute::from_type(ctx, parser.ty()?));
    let has_body = !has_value && parser.token() == Token::LBrace;
    op.add_region(if has_body { parser.region(&[])? } else { Region::new(parser.ir()) });
    Ok(())
}

fn can_print_global(op: GlobalHandle, ir: &Ir) -> bool {
    op.symref(ir).as_flat_symbol(ir.ctx()) == op.symbol_name(ir)
        && op.linkage(ir).is_none_or(|linkage| LINKAGES.contains(&linkage))
        && (op.init_val(ir).is_none() || op.body(ir).is_empty(ir))
}

fn print_global(op: GlobalHandle, printer: &mut OpPrinter) {
    let ir = printer.ir();
    if let Some(linkage) = op.linkage(ir) {
        printer.text(" ");
        printer.text(linkage);
    }
    printer.text(" ");
    printer.attribute(op.symref(ir));
    if let Some(value) = op.init_val(ir) {
        printer.text("(");
        printer.attribute(value);
        printer.text(")");
    }
    printer.attr_dict(&["sym_name", "symref", "type", "initVal", "constant", "target", "linkName"]);
    printer.text(if op.constant(ir) { " constant" } else { "" });
    printer.text(if op.target(ir) { " target : " } else { " : " });
    printer.ty(op.ty(ir));
    if !op.body(ir).is_empty(ir) {
        printer.text(" ");
        printer.region(op.body(ir), RegionStyle::FULL);
    }
}

fn verify_type_info(op: TypeInfoHandle, ir: &Ir) -> Result {
    let stray = op
        .dispatch_table(ir)
        .ops(ir)
        .find(|op| !op.is::<DtEntryHandle>(ir) && !op.is::<EndHandle>(ir));
    stray.map_or(Ok(()), |stray| Err(stray.error(ir, "cannot stand in a dispatch table")))
}
