//! Reads affine maps and integer sets.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{Parser, Token, excerpt};
use crate::ir::narrow;
use crate::support::limits;
use crate::support::stack::with_stack;
use crate::{
    AffineConstraint, AffineExpr, AffineMap, AffineOp, Context, Error, IntegerSet, Operand, Result,
};

/// The dimensions and symbols that a map or set declares.
#[derive(Default)]
struct Scope<'a> {
    names: HashMap<&'a [u8], AffineExpr>,
    dims: u32,
    symbols: u32,
    /// How many parentheses and signs are open.
    depth: u32,
    /// Set where values stand for the dimensions and symbols.
    values: Option<Values<'a>>,
}

/// The values that have been named so far.
#[derive(Default)]
struct Values<'a> {
    dims: Vec<Operand>,
    symbols: Vec<Operand>,
    /// Most subscripts name so few that they are found without hashing.
    first: SmallVec<[(ValueName<'a>, AffineExpr); FEW_VALUES]>,
    later: HashMap<ValueName<'a>, AffineExpr>,
}

/// A name with its result number.
type ValueName<'a> = (&'a [u8], u32);

const FEW_VALUES: usize = 8;

impl<'a> Scope<'a> {
    fn of_values() -> Self {
        Self { values: Some(Values::default()), ..Self::default() }
    }

    fn into_map(self, ctx: &Context, results: &[AffineExpr]) -> Result<(AffineMap, Vec<Operand>)> {
        let Values { dims: mut operands, symbols, .. } = self.values.unwrap_or_default();
        let map = AffineMap::new(ctx, narrow(operands.len()), narrow(symbols.len()), results)?;
        operands.extend(symbols);
        Ok((map, operands))
    }
}

impl<'a> Parser<'a> {
    /// Reads `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let mut scope = self.affine_scope()?;
        self.expect(Token::Arrow)?;
        let mut results = Vec::new();
        self.delimited(Token::LParen, Token::RParen, |parser| {
            parser.affine_sum(&mut scope).map(|result| results.push(result))
        })?;
        AffineMap::new(self.ctx, scope.dims, scope.symbols, &results)
    }

    /// Reads `(d0)[s0] : (d0 >= s0)`.
    pub fn integer_set(&mut self) -> Result<IntegerSet> {
        let mut scope = self.affine_scope()?;
        self.expect(Token::Colon)?;
        let mut constraints = Vec::new();
        self.delimited(Token::LParen, Token::RParen, |parser| {
            let left = parser.affine_sum(&mut scope)?;
            let relation = parser.token();
            let known = matches!(relation, Token::Greater | Token::Less | Token::Equal);
            if !known || parser.peek() != Token::Equal {
                return Err(parser.expected("`>=`, `<=` or `==`"));
            }
            parser.advance();
            parser.advance();
            let right = parser.affine_sum(&mut scope)?;
            let (more, less) = if relation == Token::Less { (right, left) } else { (left, right) };
            let expr = more.minus(parser.ctx, less);
            parser.check_affine_depth(expr)?;
            constraints.push(AffineConstraint { expr, is_equality: relation == Token::Equal });
            Ok(())
        })?;
        IntegerSet::new(self.ctx, scope.dims, scope.symbols, &constraints)
    }

    /// Reads a list such as `[%i + 1, symbol(%n)]` between `open` and `close`. It gives a map with a result for each
    /// item, and the values for its dimensions and then for its symbols. A value keeps the role of its first mention.
    pub fn affine_map_of_values(
        &mut self,
        open: Token,
        close: Token,
    ) -> Result<(AffineMap, Vec<Operand>)> {
        let (mut scope, mut results) = (Scope::of_values(), SmallVec::<[AffineExpr; 8]>::new());
        self.delimited(open, close, |parser| {
            parser.affine_sum(&mut scope).map(|result| results.push(result))
        })?;
        scope.into_map(self.ctx, &results)
    }

    /// Like [`Parser::affine_map_of_values`], for one expression without brackets.
    pub fn affine_expr_of_values(&mut self) -> Result<(AffineMap, Vec<Operand>)> {
        let mut scope = Scope::of_values();
        let result = self.affine_sum(&mut scope)?;
        scope.into_map(self.ctx, &[result])
    }

    fn affine_value(&mut self, values: &mut Values<'a>, is_symbol: bool) -> Result<AffineExpr> {
        let (name, operand) = (self.token_text(), self.value_use()?);
        let key = (name, operand.number);
        let known = values.first.iter().find(|(other, _)| *other == key).map(|(_, expr)| expr);
        if let Some(&expr) = known.or_else(|| values.later.get(&key)) {
            return Ok(expr);
        }
        let list = if is_symbol { &mut values.symbols } else { &mut values.dims };
        let make = if is_symbol { AffineExpr::symbol } else { AffineExpr::dim };
        let expr = make(self.ctx, narrow(list.len()));
        list.push(operand);
        if values.first.len() < FEW_VALUES {
            values.first.push((key, expr));
        } else {
            values.later.insert(key, expr);
        }
        Ok(expr)
    }

    fn affine_scope(&mut self) -> Result<Scope<'a>> {
        let mut scope = Scope::default();
        let mut declare = |parser: &mut Self, count: &mut u32, make: fn(_, _) -> AffineExpr| {
            if parser.token() != Token::Keyword {
                return Err(parser.expected("a name, such as `d0`"));
            } else if scope.names.insert(parser.token_text(), make(parser.ctx, *count)).is_some() {
                return Err(
                    parser.error(format!("`{}` is declared twice", excerpt(parser.token_text())))
                );
            }
            *count += 1;
            parser.advance();
            Ok(())
        };
        self.delimited(Token::LParen, Token::RParen, |p| {
            declare(p, &mut scope.dims, AffineExpr::dim)
        })?;
        if self.token() == Token::LSquare {
            self.delimited(Token::LSquare, Token::RSquare, |parser| {
                declare(parser, &mut scope.symbols, AffineExpr::symbol)
            })?;
        }
        Ok(scope)
    }

    fn affine_sum(&mut self, scope: &mut Scope<'a>) -> Result<AffineExpr> {
        let mut sum = self.affine_product(scope)?;
        loop {
            sum = if self.eat(Token::Plus) {
                sum.plus(self.ctx, self.affine_product(scope)?)
            } else if self.eat(Token::Minus) {
                sum.minus(self.ctx, self.affine_product(scope)?)
            } else {
                return Ok(sum);
            };
            self.check_affine_depth(sum)?;
        }
    }

    fn affine_product(&mut self, scope: &mut Scope<'a>) -> Result<AffineExpr> {
        let ctx = self.ctx;
        let mut left = self.affine_operand(scope)?;
        loop {
            let op = match self.token_text() {
                b"*" => AffineOp::Mul,
                b"mod" => AffineOp::Mod,
                b"floordiv" => AffineOp::FloorDiv,
                b"ceildiv" => AffineOp::CeilDiv,
                _ => return Ok(left),
            };
            let at = self.offset();
            self.advance();
            let right = self.affine_operand(scope)?;
            if !(right.is_symbolic(ctx) || op == AffineOp::Mul && left.is_symbolic(ctx)) {
                let side = if op == AffineOp::Mul { "one side" } else { "the right side" };
                let message = format!(
                    "this is not affine: {side} of `{}` must use no dimension",
                    op.spelling()
                );
                return Err(self.error_at(at, message));
            }
            if op == AffineOp::FloorDiv && left.as_binary(ctx, AffineOp::Add).is_some() {
                // Dividing a sum may rebuild every term of it.
                self.expand(at, 8 * u64::from(left.extent(ctx).size))?;
            }
            left = AffineExpr::binary(ctx, op, left, right);
            self.check_affine_depth(left)?;
        }
    }

    fn affine_operand(&mut self, scope: &mut Scope<'a>) -> Result<AffineExpr> {
        if let Some(values) = &mut scope.values {
            if self.token() == Token::Percent {
                return self.affine_value(values, false);
            } else if self.eat_keyword("symbol") {
                self.expect(Token::LParen)?;
                let symbol = self.affine_value(values, true)?;
                return self.expect(Token::RParen).map(|()| symbol);
            }
        }
        match self.token() {
            Token::Keyword if scope.values.is_none() => {
                let Some(&expr) = scope.names.get(self.token_text()) else {
                    let name = excerpt(self.token_text());
                    return Err(self.error(format!("`{name}` is neither a dimension nor a symbol")));
                };
                self.advance();
                Ok(expr)
            }
            Token::Integer => {
                Ok(AffineExpr::constant(self.ctx, self.natural("a constant that fits 63 bits")?))
            }
            Token::LParen => self.affine_nested(scope, |parser, scope| {
                parser.advance();
                let inner = parser.affine_sum(scope)?;
                parser.expect(Token::RParen).map(|()| inner)
            }),
            Token::Minus => self.affine_nested(scope, |parser, scope| {
                parser.advance();
                // The least constant prints like this, though its digits alone are too large.
                if parser.token_text() == b"9223372036854775808" {
                    parser.advance();
                    return Ok(AffineExpr::constant(parser.ctx, i64::MIN));
                }
                let negated = parser.affine_operand(scope)?.scaled(parser.ctx, -1);
                parser.check_affine_depth(negated).map(|()| negated)
            }),
            _ => Err(self.expected("an affine expression")),
        }
    }

    /// Reads what follows a `(` or a `-`. The printer may write both for one level of an expression.
    fn affine_nested(
        &mut self,
        scope: &mut Scope<'a>,
        inside: impl FnOnce(&mut Self, &mut Scope<'a>) -> Result<AffineExpr> + Send,
    ) -> Result<AffineExpr> {
        if scope.depth >= 2 * limits::AFFINE_DEPTH {
            return Err(self.affine_too_deep());
        }
        scope.depth += 1;
        let expr = with_stack(|| inside(self, scope));
        scope.depth -= 1;
        expr
    }

    fn check_affine_depth(&self, expr: AffineExpr) -> Result {
        if expr.extent(self.ctx).depth <= limits::AFFINE_DEPTH {
            Ok(())
        } else {
            Err(self.affine_too_deep())
        }
    }

    fn affine_too_deep(&self) -> Error {
        let limit = limits::AFFINE_DEPTH;
        self.error(format!(
            "this affine expression is past the limit of {limit} chained operations"
        ))
    }
}
