//! The types that a function or a call takes and gives.

use crate::define::constraint::{DictionaryAttr, Items};
use crate::define::interfaces::{CallOpInterface, FunctionOpInterface, check_function};
use crate::{
    Argument, Attribute, Ir, OpId, OpParser, OpPrinter, Operand, Result, Token, Type, Value,
};

/// What `parse` gives for an optional `DictArrayAttr`.
type Dictionaries = Option<Vec<Attribute>>;
/// What `print` takes for one.
type DictionariesView<'a> = Option<Items<'a, DictionaryAttr>>;

/// Types, and a dictionary of attributes for each once any has one.
#[derive(Default)]
struct Annotated {
    types: Vec<Type>,
    attrs: Dictionaries,
}

impl Annotated {
    fn push(&mut self, ty: Type, attrs: Attribute) {
        if attrs != Attribute::EMPTY_DICTIONARY || self.attrs.is_some() {
            self.attrs
                .get_or_insert_with(|| vec![Attribute::EMPTY_DICTIONARY; self.types.len()])
                .push(attrs);
        }
        self.types.push(ty);
    }

    /// Reads `type {attrs}`.
    fn parse_one(&mut self, parser: &mut OpParser) -> Result {
        let ty = parser.ty()?;
        parser.optional_dictionary().map(|attrs| self.push(ty, attrs))
    }

    /// Reads `(type {attrs}, type)`.
    fn parse_list(parser: &mut OpParser) -> Result<Self> {
        let mut list = Self::default();
        parser.delimited(Token::LParen, Token::RParen, |parser| list.parse_one(parser))?;
        Ok(list)
    }

    /// Reads such a list, or one type without attributes.
    fn parse_results(parser: &mut OpParser) -> Result<Self> {
        match parser.token() {
            Token::LParen => Self::parse_list(parser),
            _ => Ok(Self { types: vec![parser.ty()?], attrs: None }),
        }
    }
}

fn attrs_at(all: DictionariesView, index: usize) -> Attribute {
    all.and_then(|all| all.get(index)).unwrap_or(Attribute::EMPTY_DICTIONARY)
}

fn print_list(printer: &mut OpPrinter, types: &[Type], attrs: DictionariesView) {
    printer.text("(");
    print_types(printer, types, attrs);
    printer.text(")");
}

fn print_types(printer: &mut OpPrinter, types: &[Type], attrs: DictionariesView) {
    printer.comma_separated(types.iter().enumerate(), |printer, (index, ty)| {
        printer.ty(*ty);
        printer.optional_dictionary(attrs_at(attrs, index));
    });
}

fn print_results(printer: &mut OpPrinter, types: &[Type], attrs: DictionariesView) {
    printer.text(" -> ");
    match *types {
        [only]
            if only.as_function(printer.ctx()).is_none()
                && attrs_at(attrs, 0) == Attribute::EMPTY_DICTIONARY =>
        {
            printer.ty(only)
        }
        _ => print_list(printer, types, attrs),
    }
}

/// Whether the attribute `name` of `op` is absent, or has `count` dictionaries that are not all empty.
fn reads_back(op: OpId, ir: &Ir, name: &str, count: usize) -> bool {
    let list = op.attr(ir, name).and_then(|list| list.as_array(ir.ctx()));
    list.is_none_or(|list| {
        list.len() == count && list.iter().any(|attrs| *attrs != Attribute::EMPTY_DICTIONARY)
    })
}

/// The inputs and the outputs of the attribute `function_type`.
pub(super) fn signature<'c>(op: OpId, ir: &Ir<'c>) -> Option<(&'c [Type], &'c [Type])> {
    op.attr(ir, "function_type")?.as_type(ir.ctx())?.as_function(ir.ctx())
}

/// `custom<FunctionSignature>($inputs, type($inputs), $function_type, $arg_attrs, $res_attrs)` is written
/// `(%a: i32 {attrs} loc(…)) -> (f32 {attrs})`. A function without a body has no names.
///
/// `inputs` are the arguments of the body, `function_type` is a `TypeAttrOf<FunctionType>`, and the last two are
/// optional `DictArrayAttr`s. Give the op `can_print = FunctionSignature::can_print`.
#[derive(Debug)]
#[non_exhaustive]
pub struct FunctionSignature;

impl FunctionSignature {
    /// What a signature starts with.
    pub const STARTS: &[&str] = &["("];

    /// Reads a signature.
    ///
    /// # Errors
    /// If it is malformed.
    #[expect(clippy::type_complexity, reason = "one member for each argument in the format")]
    pub fn parse(
        parser: &mut OpParser,
    ) -> Result<(Vec<Argument>, Vec<Type>, Type, Dictionaries, Dictionaries)> {
        let VariadicSignature { arguments, mut inputs, results, arg_attrs, res_attrs, .. } =
            VariadicSignature::read(parser, false)?;
        let ty = Type::function(parser.ctx(), &inputs, &results);
        inputs.truncate(arguments.len());
        Ok((arguments, inputs, ty, arg_attrs, res_attrs))
    }

    /// Writes it.
    pub fn print(
        printer: &mut OpPrinter,
        arguments: &[Value],
        _: &[Type],
        function_type: Type,
        arg_attrs: DictionariesView,
        res_attrs: DictionariesView,
    ) {
        let types = function_type.as_function(printer.ctx()).unwrap_or_default();
        VariadicSignature::print(printer, arguments, types, false, arg_attrs, res_attrs);
    }

    /// Whether the text can show an op whose attributes have those names. It cannot show a list of attributes in which
    /// all are empty, nor an op that the verifier of [`FunctionOpInterface`](crate::interfaces::FunctionOpInterface)
    /// would refuse.
    pub fn can_print(op: OpId, ir: &Ir) -> bool {
        let is_verified = op.interface_ref::<dyn FunctionOpInterface>(ir).is_some();
        if is_verified && op.attr(ir, "arg_attrs").or(op.attr(ir, "res_attrs")).is_none() {
            return op.attr(ir, "function_type").is_some();
        }
        let Some((inputs, outputs)) = signature(op, ir) else { return false };
        (is_verified || check_function(op, ir, (inputs, outputs)).is_ok())
            && reads_back(op, ir, "arg_attrs", inputs.len())
            && reads_back(op, ir, "res_attrs", outputs.len())
    }
}

/// The text of a [`FunctionSignature`] whose arguments may end in `...`, in its parts.
///
/// It serves the custom directive of a dialect that has its own type for functions.
#[derive(Debug)]
#[non_exhaustive]
pub struct VariadicSignature {
    /// The names of the arguments. A function without a body has none.
    pub arguments: Vec<Argument>,
    /// The types of the arguments.
    pub inputs: Vec<Type>,
    /// Whether `...` follows them.
    pub is_variadic: bool,
    /// The types of the results.
    pub results: Vec<Type>,
    /// A dictionary for each argument, unless all are empty.
    pub arg_attrs: Option<Vec<Attribute>>,
    /// The same for the results.
    pub res_attrs: Option<Vec<Attribute>>,
}

impl VariadicSignature {
    /// Reads a signature.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn parse(parser: &mut OpParser) -> Result<Self> {
        Self::read(parser, true)
    }

    fn read(parser: &mut OpParser, may_be_variadic: bool) -> Result<Self> {
        let (mut inputs, mut arguments, mut is_variadic) =
            (Annotated::default(), Vec::new(), false);
        parser.expect(Token::LParen)?;
        let are_named = parser.token() == Token::Percent;
        parser.list_until(Token::RParen, |parser| {
            if is_variadic {
                return Err(parser.error("no argument can follow `...`"));
            } else if may_be_variadic && parser.eat(Token::Ellipsis) {
                is_variadic = true;
                return Ok(());
            } else if !are_named {
                inputs.parse_one(parser)?;
                return parser.trailing_location().map(drop);
            }
            let argument = parser.typed_argument(true)?;
            inputs.push(argument.ty, argument.attrs);
            arguments.push(argument);
            Ok(())
        })?;
        let outputs = if parser.eat(Token::Arrow) {
            Annotated::parse_results(parser)?
        } else {
            Annotated::default()
        };
        Ok(Self {
            arguments,
            inputs: inputs.types,
            is_variadic,
            results: outputs.types,
            arg_attrs: inputs.attrs,
            res_attrs: outputs.attrs,
        })
    }

    /// Writes one. `arguments` are those of the body, if there is one.
    pub fn print(
        printer: &mut OpPrinter,
        arguments: &[Value],
        (inputs, outputs): (&[Type], &[Type]),
        is_variadic: bool,
        arg_attrs: DictionariesView,
        res_attrs: DictionariesView,
    ) {
        printer.text("(");
        if arguments.is_empty() {
            print_types(printer, inputs, arg_attrs);
        } else {
            printer.comma_separated(arguments.iter().enumerate(), |printer, (index, argument)| {
                printer.typed_argument(*argument, attrs_at(arg_attrs, index))
            });
        }
        if is_variadic {
            printer.text(if inputs.is_empty() { "..." } else { ", ..." });
        }
        printer.text(")");
        if !outputs.is_empty() {
            print_results(printer, outputs, res_attrs);
        }
    }
}

/// `custom<CallSignature>(type($arguments), type($results), $arg_attrs, $res_attrs)` is written
/// `(i32 {attrs}, f32) -> (f32 {attrs})`.
///
/// The last two are optional `DictArrayAttr`s. Give the op `can_print = CallSignature::can_print`.
#[derive(Debug)]
#[non_exhaustive]
pub struct CallSignature;

impl CallSignature {
    /// What a signature starts with.
    pub const STARTS: &[&str] = &["("];

    /// Reads a signature.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn parse(
        parser: &mut OpParser,
    ) -> Result<(Vec<Type>, Vec<Type>, Dictionaries, Dictionaries)> {
        let inputs = Annotated::parse_list(parser)?;
        parser.expect(Token::Arrow)?;
        let outputs = Annotated::parse_results(parser)?;
        Ok((inputs.types, outputs.types, inputs.attrs, outputs.attrs))
    }

    /// Writes it.
    pub fn print(
        printer: &mut OpPrinter,
        inputs: &[Type],
        outputs: &[Type],
        arg_attrs: DictionariesView,
        res_attrs: DictionariesView,
    ) {
        print_list(printer, inputs, arg_attrs);
        print_results(printer, outputs, res_attrs);
    }

    /// Whether the text can show the op's `arg_attrs` and `res_attrs`: each must have a dictionary for every value, and
    /// not only empty ones. The arguments are those of its `CallOpInterface`, or else all operands.
    pub fn can_print(op: OpId, ir: &Ir) -> bool {
        let call = op.interface_ref::<dyn CallOpInterface>(ir);
        let arguments = call
            .map_or(op.operands(ir).len(), |call| call.with(|call| call.call_arguments(ir).len()));
        reads_back(op, ir, "arg_attrs", arguments)
            && reads_back(op, ir, "res_attrs", op.results(ir).len())
    }
}

/// `custom<SameOrFunctionalType>(ref(operands), type(operands), type(results))` is written `i32` if the op has one
/// result and all its types are equal, and `(i32, f32) -> i1` if not. It serves ops with any number of operands.
#[derive(Debug)]
#[non_exhaustive]
pub struct SameOrFunctionalType;

impl SameOrFunctionalType {
    /// What a type starts with.
    pub const STARTS: &[&str] = ods_tokens::Syntax::ANY_TYPE.starts.tokens;

    /// Reads the types of `operands`, and those of the results.
    ///
    /// # Errors
    /// If no type is next.
    pub fn parse(parser: &mut OpParser, operands: &[Operand]) -> Result<(Vec<Type>, Vec<Type>)> {
        let ty = parser.ty()?;
        Ok(match ty.as_function(parser.ctx()) {
            Some((inputs, outputs)) => (inputs.to_vec(), outputs.to_vec()),
            None => (vec![ty; operands.len()], vec![ty]),
        })
    }

    /// Writes them.
    pub fn print(printer: &mut OpPrinter, _: &[Value], inputs: &[Type], outputs: &[Type]) {
        match *outputs {
            [only]
                if inputs.iter().all(|&ty| ty == only)
                    && only.as_function(printer.ctx()).is_none() =>
            {
                printer.ty(only)
            }
            _ => printer.signature(inputs.iter().copied(), outputs.iter().copied()),
        }
    }
}
