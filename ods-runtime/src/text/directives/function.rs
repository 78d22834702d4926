//! The syntax of `func.func`, for any op that is a function.

use super::signatures::signature;
use super::{FunctionSignature, SymbolVisibility};
use crate::define::constraint::{AttrConstraint, DictArrayAttr};
use crate::{
    Attribute, Ir, OpId, OpParser, OpPrinter, OpState, Region, RegionStyle, Result, Token, Type,
};

/// The attributes that the syntax shows by itself.
const SHOWN: [&str; 5] = ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

/// `private @name(%a: i32 {attrs}) -> (i32 {attrs}) attributes {…} {…}`.
///
/// Use it with `parse = FunctionSyntax::parse`, `print = FunctionSyntax::print` and
/// `can_print = FunctionSyntax::can_print` on a symbol with one region, whose type is in the attribute `function_type`.
/// A format with [`FunctionSignature`] gives the same text, and can add to it.
#[derive(Debug)]
pub struct FunctionSyntax;

impl FunctionSyntax {
    /// Reads a function.
    ///
    /// # Errors
    /// If the text is not one.
    pub fn parse(parser: &mut OpParser, op: &mut OpState) -> Result {
        let ctx = parser.ctx();
        if let Some(visibility) = SymbolVisibility::parse(parser)? {
            op.set_attr(ctx, "sym_visibility", Attribute::string(ctx, &visibility));
        }
        op.set_attr(ctx, "sym_name", Attribute::from_name(ctx, parser.symbol_name()?));
        let (arguments, _, ty, arg_attrs, res_attrs) = FunctionSignature::parse(parser)?;
        op.set_attr(ctx, "function_type", Attribute::from_type(ctx, ty));
        for (name, attrs) in [("arg_attrs", arg_attrs), ("res_attrs", res_attrs)] {
            attrs
                .into_iter()
                .for_each(|attrs| _ = op.set_attr(ctx, name, Attribute::array(ctx, &attrs)));
        }

        let (offset, visibility) = (parser.offset(), op.attr("sym_visibility"));
        parser.attr_dict_with_keyword(op)?;
        if op.attr("sym_visibility") != visibility {
            return Err(
                parser.error_at(offset, "write the visibility in front of the function's name")
            );
        }

        let offset = parser.offset();
        let body = if parser.token() == Token::LBrace {
            parser.region(&arguments)?
        } else {
            Region::new(parser.ir())
        };
        if body.is_empty(parser.ir()) && parser.offset() != offset {
            return Err(parser.error_at(
                offset,
                "a function's body cannot be empty; a declaration has no braces",
            ));
        }
        op.add_region(body);
        Ok(())
    }

    /// Whether the syntax can show the op, as [`FunctionSignature::can_print`] tells.
    pub fn can_print(op: OpId, ir: &Ir) -> bool {
        FunctionSignature::can_print(op, ir)
    }

    /// Writes a function.
    pub fn print(op: OpId, printer: &mut OpPrinter) {
        let (ir, ctx) = (printer.ir(), printer.ctx());
        let ((inputs, outputs), body) = (signature(op, ir).unwrap_or_default(), op.regions(ir)[0]);
        printer.text(" ");
        if let Some(visibility) =
            op.attr(ir, "sym_visibility").and_then(|visibility| visibility.as_str(ctx))
        {
            printer.text(visibility);
            printer.text(" ");
        }
        op.symbol_name(ir).into_iter().for_each(|name| printer.symbol_name(name));

        let [arg_attrs, res_attrs] =
            ["arg_attrs", "res_attrs"].map(|name| DictArrayAttr::view(ctx, op.attr(ir, name)?));
        let ty = Type::function(ctx, inputs, outputs);
        FunctionSignature::print(printer, body.arguments(ir), inputs, ty, arg_attrs, res_attrs);
        printer.attr_dict_with_keyword(&SHOWN);
        if !body.is_empty(ir) {
            printer.text(" ");
            printer.region(body, RegionStyle::WITHOUT_ARGUMENTS);
        }
    }
}
