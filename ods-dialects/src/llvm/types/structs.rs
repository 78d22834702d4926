//! Structs: literal ones, which are their fields, and named ones, which may contain themselves.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use ods_runtime::prelude::*;
use ods_runtime::{Element, Replacements};

use super::{ShortType, check_member};
use crate::dlti::TypeLayout;

/// Fields of any types, one after the other.
///
/// Two literal structs with the same fields are the same type. A named one is known by its name alone, and gets its
/// fields once.
///
/// ```
/// use ods_dialects::llvm::{Pointer, StructType};
/// use ods_runtime::prelude::*;
///
/// let ctx = Context::new();
/// let pair = StructType::literal(&ctx, &[Type::I32, Pointer::of(&ctx, 0)])?;
/// let node = StructType::named(&ctx, "node", &[pair])?;
/// assert_eq!(node.display(&ctx).to_string(), r#"!llvm.struct<"node", (struct<(i32, ptr)>)>"#);
/// assert_eq!(StructType::fields_of(&ctx, node), Some(&[pair][..]));
/// assert!(StructType::named(&ctx, "node", &[]).is_err());
/// # Ok::<(), Error>(())
/// ```
#[derive(Type, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[ty(name = "llvm.struct", parse = Self::read, print = Self::write, verify = Self::check)]
#[ty(summary = "an LLVM struct", interfaces(TypeLayout))]
pub struct StructType {
    name: Option<Name>,
    literal_body: Option<Body>,
    named_body: RecursiveBody<Body>,
    pub(super) compatible: Verdict,
}

impl StructType {
    /// The literal struct of these fields.
    ///
    /// # Errors
    /// If a struct cannot hold one of them, such as `!llvm.void`.
    pub fn literal(ctx: &Context, fields: &[Type]) -> Result<Type> {
        Self::with(None, Body::Aligned(fields.into())).intern(ctx)
    }

    /// The struct of this name, which has these fields.
    ///
    /// # Errors
    /// If a struct cannot hold one of them, or the name was given another body.
    pub fn named(ctx: &Context, name: &str, fields: &[Type]) -> Result<Type> {
        Self::with(Some(Name::new(ctx, name)), Body::Aligned(fields.into())).intern(ctx)
    }

    /// A literal or named struct without padding between its fields.
    ///
    /// # Errors
    /// As for [`StructType::named`].
    pub fn packed(ctx: &Context, name: Option<&str>, fields: &[Type]) -> Result<Type> {
        Self::with(name.map(|name| Name::new(ctx, name)), Body::Packed(fields.into())).intern(ctx)
    }

    /// The struct of this name, whose fields will never be known.
    ///
    /// # Errors
    /// If the name was given fields.
    pub fn opaque(ctx: &Context, name: &str) -> Result<Type> {
        Self::with(Some(Name::new(ctx, name)), Body::Opaque).intern(ctx)
    }

    /// The struct of this name, for use in the fields that it is then given. Until that, it is opaque.
    pub fn declare(ctx: &Context, name: &str) -> Type {
        let declared = Self { name: Some(Name::new(ctx, name)), ..Self::default() };
        declared.intern(ctx).expect("there are no fields to refuse")
    }

    /// The fields of `ty`, if it is a struct. An opaque one has none.
    pub fn fields_of(ctx: &Context, ty: Type) -> Option<&[Type]> {
        ty.get::<Self>(ctx).map(Self::fields)
    }

    /// Its fields. An opaque struct has none.
    pub fn fields(&self) -> &[Type] {
        self.body().map_or(&[], Body::fields)
    }

    /// Its name, unless it is literal.
    pub fn name(&self) -> Option<Name> {
        self.name
    }

    /// Whether there is no padding between its fields.
    pub fn is_packed(&self) -> bool {
        matches!(self.body(), Some(Body::Packed(_)))
    }

    /// Whether its fields are not known.
    pub fn is_opaque(&self) -> bool {
        matches!(self.body(), None | Some(Body::Opaque))
    }

    /// Whether it is still to get its body.
    pub(super) fn is_only_declared(&self) -> bool {
        self.body().is_none()
    }

    fn with(name: Option<Name>, body: Body) -> Self {
        match name {
            Some(_) => Self { name, named_body: RecursiveBody::new(body), ..Self::default() },
            None => Self { literal_body: Some(body), ..Self::default() },
        }
    }

    fn body(&self) -> Option<&Body> {
        self.literal_body.as_ref().or_else(|| self.named_body.get())
    }

    fn check(&self, ctx: &Context) -> Result {
        if self.name.is_none() && self.is_opaque() {
            return Err(Error::message("an opaque struct needs a name"));
        }
        self.fields().iter().try_for_each(|&field| check_member(ctx, field, "a struct"))
    }

    fn read(parser: &mut Parser) -> Result<Self> {
        parser.angled(|parser| {
            if parser.token() != Token::String {
                return Ok(Self::with(None, Body::parse(parser)?));
            }
            let start = parser.offset();
            let name = Name::parse(parser)?;
            match (parser.is_inside::<Self>(name), parser.eat(Token::Comma)) {
                (true, false) => Ok(Self { name: Some(name), ..Self::default() }),
                (false, true) => {
                    let body = parser.recursive_body::<Self, _>(name, Body::parse)?;
                    Ok(Self::with(Some(name), body))
                }
                (true, true) => {
                    Err(parser.error_at(start, "a struct around this one has its name"))
                }
                (false, false) => {
                    Err(parser
                        .error_at(start, "only inside itself can a struct go without its body"))
                }
            }
        })
    }

    fn write(&self, printer: &mut Printer) {
        printer.text("<");
        self.name.print(printer);
        self.literal_body.print(printer);
        if self.is_only_declared() {
            printer.text(", opaque");
        }
        printer.recursive_body(&self.named_body, |printer, body| {
            printer.text(", ");
            body.print(printer);
        });
        printer.text(">");
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Body {
    Opaque,
    Aligned(Vec<Type>),
    Packed(Vec<Type>),
}

impl Body {
    fn fields(&self) -> &[Type] {
        match self {
            Self::Opaque => &[],
            Self::Aligned(fields) | Self::Packed(fields) => fields,
        }
    }
}

impl Parameter for Body {
    fn parse(parser: &mut Parser) -> Result<Self> {
        if parser.eat_keyword("opaque") {
            return Ok(Self::Opaque);
        }
        let body = if parser.eat_keyword("packed") { Self::Packed } else { Self::Aligned };
        let mut fields = Vec::new();
        parser.delimited(Token::LParen, Token::RParen, |parser| {
            ShortType::parse(parser).map(|field| fields.push(field))
        })?;
        Ok(body(fields))
    }

    fn is_next(parser: &Parser) -> bool {
        parser.token() == Token::LParen
            || parser.at_keyword("packed")
            || parser.at_keyword("opaque")
    }

    fn print(&self, printer: &mut Printer) {
        match self {
            Self::Opaque => return printer.text("opaque"),
            Self::Aligned(_) => printer.text("("),
            Self::Packed(_) => printer.text("packed ("),
        }
        printer.comma_separated(self.fields(), ShortType::print);
        printer.text(")");
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        self.fields().iter().for_each(|&field| visit(field.into()));
    }

    fn replace_parts(&mut self, parts: &mut Replacements) {
        if let Self::Aligned(fields) | Self::Packed(fields) = self {
            fields.replace_parts(parts);
        }
    }
}

/// Remembers whether a struct is compatible with LLVM. It is no part of the type's identity.
#[derive(Debug, Default)]
pub(super) struct Verdict(pub(super) OnceLock<bool>);

/// A copy may be given other fields, and so knows nothing.
impl Clone for Verdict {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Verdict {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Verdict {}

impl Hash for Verdict {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
