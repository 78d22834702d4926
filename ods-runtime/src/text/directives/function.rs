//! The syntax of `func.func`, for any op that is a function.

use smallvec::SmallVec;

use crate::define::interfaces::{FunctionOpInterface, check_function};
use crate::{
    Attribute, Context, Ir, OpId, OpParser, OpPrinter, OpState, Region, RegionStyle, Result, Token,
    Type, Visibility,
};

/// The attributes that the syntax shows by itself.
const SHOWN: [&str; 5] = ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

/// `private @name(%a: i32 {attrs}) -> (i32 {attrs}) attributes {…} {…}`.
///
/// Use it with `parse = FunctionSyntax::parse`, `print = FunctionSyntax::print` and
/// `can_print = FunctionSyntax::can_print` on a symbol with one region, whose type is in the attribute `function_type`.
#[derive(Debug)]
pub struct FunctionSyntax;

/// Types, each with its dictionary of attributes.
#[derive(Default)]
struct Annotated {
    types: SmallVec<[Type; 8]>,
    attrs: SmallVec<[Attribute; 8]>,
}

impl Annotated {
    fn parse_one(&mut self, parser: &mut OpParser) -> Result {
        self.types.push(parser.ty()?);
        self.attrs.push(parser.optional_dictionary()?);
        Ok(())
    }

    fn store(&self, ctx: &Context, op: &mut OpState, name: &str) {
        if self.attrs.iter().any(|attrs| *attrs != Attribute::EMPTY_DICTIONARY) {
            op.set_attr(ctx, name, Attribute::array(ctx, &self.attrs));
        }
    }
}

impl FunctionSyntax {
    /// Reads a function.
    ///
    /// # Errors
    /// If the text is not one.
    pub fn parse(parser: &mut OpParser, op: &mut OpState) -> Result {
        let ctx = parser.ctx();
        if let Some(visibility) =
            Visibility::KEYWORDS.into_iter().find(|keyword| parser.eat_keyword(keyword))
        {
            op.set_attr(ctx, "sym_visibility", Attribute::string(ctx, visibility));
        }
        op.set_attr(ctx, "sym_name", Attribute::from_name(ctx, parser.symbol_name()?));

        let (mut inputs, mut outputs, mut arguments) =
            (Annotated::default(), Annotated::default(), Vec::with_capacity(8));
        parser.expect(Token::LParen)?;
        let are_named = parser.token() == Token::Percent;
        parser.list_until(Token::RParen, |parser| {
            if !are_named {
                inputs.parse_one(parser)?;
                return parser.trailing_location().map(drop);
            }
            let argument = parser.typed_argument(true)?;
            inputs.types.push(argument.ty);
            inputs.attrs.push(argument.attrs);
            arguments.push(argument);
            Ok(())
        })?;
        if parser.eat(Token::Arrow) {
            if parser.eat(Token::LParen) {
                parser.list_until(Token::RParen, |parser| outputs.parse_one(parser))?;
            } else {
                outputs.types.push(parser.ty()?);
            }
        }
        op.set_attr(
            ctx,
            "function_type",
            Attribute::from_type(ctx, Type::function(ctx, &inputs.types, &outputs.types)),
        );
        inputs.store(ctx, op, "arg_attrs");
        outputs.store(ctx, op, "res_attrs");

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

    /// Whether the syntax can show the op. It cannot show a list of attributes in which all are empty, nor an op that
    /// the verifier of [`FunctionOpInterface`](crate::interfaces::FunctionOpInterface) would refuse.
    pub fn can_print(op: OpId, ir: &Ir) -> bool {
        if op.interface_ref::<dyn FunctionOpInterface>(ir).is_none()
            && signature(op, ir).is_none_or(|types| check_function(op, ir, types).is_err())
        {
            return false;
        }
        let lists = [op.attr(ir, "arg_attrs"), op.attr(ir, "res_attrs")];
        let mut lists = lists.into_iter().filter_map(|list| list?.as_array(ir.ctx()));
        lists.all(|list| list.iter().any(|attrs| *attrs != Attribute::EMPTY_DICTIONARY))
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

        let [input_attrs, output_attrs] =
            [op.attr(ir, "arg_attrs"), op.attr(ir, "res_attrs")].map(|list| {
                let list = list.and_then(|list| list.as_array(ctx)).unwrap_or_default();
                move |index: usize| list.get(index).copied().unwrap_or(Attribute::EMPTY_DICTIONARY)
            });
        let arguments = body.arguments(ir);
        let annotated = |printer: &mut OpPrinter, ty, attrs| {
            printer.ty(ty);
            printer.optional_dictionary(attrs);
        };
        printer.text("(");
        printer.comma_separated(inputs.iter().enumerate(), |printer, (index, ty)| match arguments
            .get(index)
        {
            Some(argument) => printer.typed_argument(*argument, input_attrs(index)),
            None => annotated(printer, *ty, input_attrs(index)),
        });
        printer.text(")");
        if let [first, rest @ ..] = outputs {
            let is_bare = rest.is_empty()
                && first.as_function(ctx).is_none()
                && output_attrs(0) == Attribute::EMPTY_DICTIONARY;
            printer.text(if is_bare { " -> " } else { " -> (" });
            printer.comma_separated(outputs.iter().enumerate(), |printer, (index, ty)| {
                annotated(printer, *ty, output_attrs(index))
            });
            printer.text(if is_bare { "" } else { ")" });
        }
        printer.attr_dict_with_keyword(&SHOWN);
        if !body.is_empty(ir) {
            printer.text(" ");
            printer.region(body, RegionStyle::WITHOUT_ARGUMENTS);
        }
    }
}

fn signature<'c>(op: OpId, ir: &Ir<'c>) -> Option<(&'c [Type], &'c [Type])> {
    op.attr(ir, "function_type")?.as_type(ir.ctx())?.as_function(ir.ctx())
}
