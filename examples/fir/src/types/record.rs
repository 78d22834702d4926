//! Derived types, which may contain themselves.

use ods_runtime::{Element, Replacements};

use super::*;

/// A derived type: `!fir.type<name(length:i32){first:f32,next:!fir.box<!fir.ptr<!fir.type<name>>>}>`.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.type", format = "`<` custom<Word>($name) (`` $members^)? `>`")]
pub struct RecordType {
    /// Its mangled name, which alone identifies it.
    pub name: String,
    /// What it holds.
    pub members: RecursiveBody<Members>,
}

/// The length parameters and components of a derived type.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Members {
    /// The names and types of the length parameters.
    pub lengths: Vec<(String, Type)>,
    /// The names and types of the components.
    pub components: Vec<(String, Type)>,
    /// Whether there is no padding between the components.
    pub packed: bool,
}

impl RecordType {
    /// The length parameters.
    pub fn lengths(&self) -> &[(String, Type)] {
        self.members.get().map_or(&[], |members| &members.lengths)
    }

    /// The components.
    pub fn components(&self) -> &[(String, Type)] {
        self.members.get().map_or(&[], |members| &members.components)
    }

    /// The position and type of the component called `name`.
    pub fn component(&self, name: &str) -> Option<(usize, Type)> {
        self.components()
            .iter()
            .enumerate()
            .find_map(|(index, (known, ty))| (known == name).then_some((index, *ty)))
    }
}

impl Parameter for Members {
    fn is_next(parser: &Parser) -> bool {
        matches!(parser.token(), Token::LParen | Token::Less | Token::LBrace)
    }

    fn parse(parser: &mut Parser) -> Result<Self> {
        let lengths =
            parse_list::<(AnyInteger, Index, IntType)>(parser, Token::LParen, Token::RParen)?;
        let packed = parser.eat(Token::Less);
        let components = parse_list::<NotType<NoComponent>>(parser, Token::LBrace, Token::RBrace)?;
        if packed {
            parser.expect(Token::Greater)?;
        }
        // Without components, nothing is printed that could say so.
        Ok(Self { lengths, packed: packed && !components.is_empty(), components })
    }

    fn print(&self, printer: &mut Printer) {
        print_list(printer, "(", &self.lengths, ")");
        let (open, close) = if self.packed { ("<{", "}>") } else { ("{", "}") };
        print_list(printer, open, &self.components, close);
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        self.lengths.iter().chain(&self.components).for_each(|(_, ty)| visit((*ty).into()));
    }

    fn replace_parts(&mut self, parts: &mut Replacements) {
        self.lengths.iter_mut().chain(&mut self.components).for_each(|(_, ty)| *ty = parts.ty(*ty));
    }
}

type NoComponent = (
    RefType,
    BoxCharType,
    ShapeType,
    ShapeShiftType,
    ShiftType,
    SliceType,
    FieldType,
    LenType,
    TypeDescType,
);

fn parse_list<Allowed: TypeConstraint>(
    parser: &mut Parser,
    open: Token,
    close: Token,
) -> Result<Vec<(String, Type)>> {
    let (mut members, mut names) = (Vec::new(), std::collections::HashSet::new());
    if parser.eat(open) {
        parser.comma_separated(|parser| {
            let (start, name) = (parser.offset(), Word::parse(parser)?);
            let ty = parser.expect(Token::Colon).and_then(|()| parser.ty())?;
            if !ty.is::<Allowed>(parser.ctx()) {
                return Err(parser.error_at(
                    start,
                    format!("the type of `{name}` must be {}", Allowed::summary()),
                ));
            } else if !names.insert(name.clone()) {
                return Err(parser.error_at(start, format!("`{name}` is declared twice")));
            }
            members.push((name, ty));
            Ok(())
        })?;
        parser.expect(close)?;
    }
    Ok(members)
}

fn print_list(printer: &mut Printer, open: &str, members: &[(String, Type)], close: &str) {
    for (index, (name, ty)) in members.iter().enumerate() {
        printer.text(if index == 0 { open } else { "," });
        Word::print(printer, name);
        printer.text(":");
        printer.ty(*ty);
    }
    if !members.is_empty() {
        printer.text(close);
    }
}

/// A name, in quotes only if it is no keyword.
pub(crate) struct Word;

impl Word {
    pub(crate) fn parse(parser: &mut Parser) -> Result<String> {
        let start = parser.offset();
        String::from_utf8(parser.keyword_or_string()?.into_owned())
            .map_err(|_| parser.error_at(start, "this name is not UTF-8"))
    }

    pub(crate) fn print(printer: &mut Printer, name: &str) {
        printer.keyword_or_string(name.as_bytes());
    }
}
