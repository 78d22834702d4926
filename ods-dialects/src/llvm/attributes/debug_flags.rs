//! The flags of types and variables in debug information.
//!
//! They are no `#[derive(Enum)]`, because the two lowest bits are one field, and one bit has three names.

use std::ops::BitOr;

use ods_runtime::prelude::*;

/// The properties of a type or a variable. By default it has none.
#[derive(ods_runtime::Encode, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DiFlags(u32);

/// By the value of the two lowest bits.
const ACCESS: [&str; 4] = ["Zero", "Private", "Protected", "Public"];

/// The name of each bit.
#[rustfmt::skip]
const BITS: [(&str, u32); 30] = [
    ("Bit0", 0), ("Bit1", 1), ("FwdDecl", 2), ("AppleBlock", 3), ("ReservedBit4", 4), ("Virtual", 5),
    ("Artificial", 6), ("Explicit", 7), ("Prototyped", 8), ("ObjcClassComplete", 9), ("ObjectPointer", 10),
    ("Vector", 11), ("StaticMember", 12), ("LValueReference", 13), ("RValueReference", 14), ("ExportSymbols", 15),
    ("SingleInheritance", 16), ("MultipleInheritance", 16), ("VirtualInheritance", 16), ("IntroducedVirtual", 18),
    ("BitField", 19), ("NoReturn", 20), ("TypePassByValue", 22), ("TypePassByReference", 23), ("EnumClass", 24),
    ("Thunk", 25), ("NonTrivial", 26), ("BigEndian", 27), ("LittleEndian", 28), ("AllCallsDescribed", 29),
];

impl DiFlags {
    /// The flags of these names, such as `Public|Artificial`.
    pub fn named(names: &str) -> Option<Self> {
        let one = |name: &str| match ACCESS.iter().position(|known| *known == name) {
            Some(access) => Some(access as u32),
            None => BITS.iter().find(|known| known.0 == name).map(|known| 1 << known.1),
        };
        names.split('|').try_fold(0, |all, name| Some(all | one(name.trim_ascii())?)).map(Self)
    }

    /// The number that stands for them in LLVM.
    pub fn bits(self) -> u32 {
        self.0
    }
}

impl BitOr for DiFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Parameter for DiFlags {
    const SYNTAX: Syntax = Syntax::starts_with(&["Public"]);

    fn parse(parser: &mut Parser) -> Result<Self> {
        let mut all = Self::default();
        loop {
            let start = parser.offset();
            let flags = str::from_utf8(&parser.keyword_or_string()?).ok().and_then(Self::named);
            let wanted = "expected flags of debug information, such as `Public`";
            all = all | flags.ok_or_else(|| parser.error_at(start, wanted))?;
            // The three names of one bit are printed without quotes.
            if !parser.eat(Token::Pipe) {
                return Ok(all);
            }
        }
    }

    fn is_next(parser: &Parser) -> bool {
        matches!(parser.token(), Token::Keyword | Token::String)
    }

    fn print(&self, printer: &mut Printer) {
        let (access, rest) = (self.0 as usize & 3, self.0 & !3);
        let quote = if rest == 0 || self.0.is_power_of_two() { "" } else { "\"" };
        let first = (access != 0 || rest == 0).then_some(ACCESS[access]);
        let others = BITS.iter().filter(|(_, bit)| rest & (1 << bit) != 0).map(|known| known.0);
        for (position, name) in first.into_iter().chain(others).enumerate() {
            printer.text(if position == 0 { quote } else { "|" });
            printer.text(name);
        }
        printer.text(quote);
    }
}
