//! Debug information: the programs that tell a debugger where a value is.

use ods_runtime::prelude::*;

use super::{DwarfEncoding, DwarfOperation};

/// A program for the debugger's stack machine. The default is empty, and leaves its input as it is.
#[derive(Attr, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_expression", format = "`<` (`[` custom<Steps>($operations)^ `]`)? `>`")]
pub struct DiExpression {
    /// Its steps.
    #[param(optional)]
    pub operations: Vec<DiExpressionElem>,
}

/// A step of a [`DiExpression`].
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_expression_elem")]
#[attr(format = "$opcode (`(` custom<Arguments>(ref($opcode), $arguments)^ `)`)?")]
pub struct DiExpressionElem {
    /// What it does.
    pub opcode: DwarfOperation,
    /// The constants that it takes.
    #[param(optional)]
    pub arguments: Vec<u64>,
}

/// `DW_OP_deref, DW_OP_plus_uconst(8)`, without the space that parts a step from the name of its attribute.
struct Steps;

impl Steps {
    fn parse(parser: &mut Parser) -> Result<Vec<DiExpressionElem>> {
        let mut steps = Vec::new();
        parser.comma_separated(|parser| Parameter::parse(parser).map(|step| steps.push(step)))?;
        Ok(steps)
    }

    fn print(printer: &mut Printer, steps: &[DiExpressionElem]) {
        printer.comma_separated(steps, |printer, step| {
            step.opcode.print(printer);
            if !step.arguments.is_empty() {
                printer.text("(");
                Arguments::print(printer, &step.opcode, &step.arguments);
                printer.text(")");
            }
        });
    }
}

/// Numbers. After its first, a conversion has encodings, which go by name.
struct Arguments;

impl Arguments {
    fn is_encoding(opcode: DwarfOperation, position: usize) -> bool {
        const CONVERT: u16 = 0x1001;
        opcode.number() == CONVERT && position > 0
    }

    fn parse(parser: &mut Parser, &opcode: &DwarfOperation) -> Result<Vec<u64>> {
        let mut arguments = Vec::new();
        parser.comma_separated(|parser| {
            let is_named =
                Self::is_encoding(opcode, arguments.len()) && parser.token() == Token::Keyword;
            arguments.push(match is_named {
                true => DwarfEncoding::parse(parser)?.number().into(),
                false => parser.integer()?,
            });
            Ok(())
        })?;
        Ok(arguments)
    }

    fn print(printer: &mut Printer, &opcode: &DwarfOperation, arguments: &[u64]) {
        printer.comma_separated(arguments.iter().enumerate(), |printer, (position, &argument)| {
            let number = u16::try_from(argument).ok();
            match number
                .filter(|_| Self::is_encoding(opcode, position))
                .and_then(DwarfEncoding::new)
            {
                Some(encoding) => encoding.print(printer),
                None => printer.unsigned(argument),
            }
        });
    }
}
