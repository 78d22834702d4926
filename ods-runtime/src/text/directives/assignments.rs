//! `(%argument = %initial, …)`, with which a loop names what it carries.

use crate::{Argument, OpParser, OpPrinter, Operand, Result, Token, Type, Value};

impl OpParser<'_, '_> {
    /// Reads `(%argument = %initial, …)`, adds the arguments to `arguments`, and returns the initial values.
    /// [`OpParser::resolve_assignments`] then gives both their types.
    ///
    /// # Errors
    /// If something else comes next.
    pub fn assignments(&mut self, arguments: &mut Vec<Argument>) -> Result<Vec<Operand>> {
        let mut initial = Vec::new();
        self.delimited(Token::LParen, Token::RParen, |parser| {
            arguments.push(parser.argument(Type::NONE)?);
            parser.expect(Token::Equal)?;
            parser.operand().map(|operand| initial.push(operand))
        })?;
        Ok(initial)
    }

    /// Resolves `initial`, and gives the same `types` to the last of `arguments`.
    ///
    /// # Errors
    /// As [`OpParser::resolve_all`].
    pub fn resolve_assignments(
        &mut self,
        arguments: &mut [Argument],
        initial: &[Operand],
        types: &[Type],
    ) -> Result<Vec<Value>> {
        arguments
            .iter_mut()
            .rev()
            .zip(types.iter().rev())
            .for_each(|(argument, ty)| argument.ty = *ty);
        self.resolve_all(initial, types)
    }
}

impl OpPrinter<'_, '_> {
    /// Prints `prefix(%argument = %initial, …)`, unless there is nothing to assign.
    pub fn assignments(&mut self, prefix: &str, arguments: &[Value], initial: &[Value]) {
        if !initial.is_empty() {
            self.text(prefix);
            self.text("(");
            self.comma_separated(arguments.iter().zip(initial), |printer, (argument, value)| {
                printer.value(*argument);
                printer.text(" = ");
                printer.value(*value);
            });
            self.text(")");
        }
    }
}
