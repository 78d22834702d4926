//! The numbers of DWARF, which are written by name.

use ods_runtime::prelude::*;

use super::dwarf_names::{CONVENTIONS, ENCODINGS, LANGUAGES, OPERATIONS, TAGS};

/// The names of one kind of number.
pub(super) struct Names {
    pub(super) prefix: &'static str,
    pub(super) runs: &'static [(u16, &'static [&'static str])],
}

impl Names {
    fn number(&self, name: &[u8]) -> Option<u16> {
        let name = name.strip_prefix(self.prefix.as_bytes())?;
        self.runs.iter().find_map(|(first, names)| {
            Some(first + names.iter().position(|known| known.as_bytes() == name)? as u16)
        })
    }

    fn name(&self, number: u16) -> Option<&'static str> {
        let (first, names) = self.runs.iter().take_while(|run| run.0 <= number).last()?;
        names.get(usize::from(number - first)).copied()
    }

    fn parse(&self, parser: &mut Parser) -> Result<u16> {
        let number = self.number(parser.spelling()).ok_or_else(|| {
            parser.expected(&format!("a name of DWARF that starts with `{}`", self.prefix))
        })?;
        parser.advance();
        Ok(number)
    }

    fn print(&self, printer: &mut Printer, number: u16) {
        if let Some(name) = self.name(number) {
            printer.text(self.prefix);
            printer.text(name);
        }
    }
}

macro_rules! numbers {
    ($($(#[$attr:meta])* $name:ident: $names:ident, $example:literal;)*) => {$(
        $(#[$attr])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(u16);

        impl $name {
            #[doc = concat!("The one of this name, such as `", $example, "`.")]
            pub fn named(name: &str) -> Option<Self> {
                $names.number(name.as_bytes()).map(Self)
            }

            /// The one of this number, if it has a name.
            pub fn new(number: u16) -> Option<Self> {
                $names.name(number).map(|_| Self(number))
            }

            /// Its number.
            pub fn number(self) -> u16 {
                self.0
            }
        }

        impl Parameter for $name {
            const SYNTAX: Syntax = Syntax::starts_with(&[$example]);

            fn parse(parser: &mut Parser) -> Result<Self> {
                $names.parse(parser).map(Self)
            }

            fn is_next(parser: &Parser) -> bool {
                parser.spelling().starts_with($names.prefix.as_bytes())
            }

            fn print(&self, printer: &mut Printer) {
                $names.print(printer, self.0);
            }
        }
    )*};
}

numbers! {
    /// The kind of an entry of debug information. By default it has none.
    #[derive(Default)]
    DwarfTag: TAGS, "DW_TAG_member";
    /// What the bits of a basic type mean. By default nothing is said.
    #[derive(Default)]
    DwarfEncoding: ENCODINGS, "DW_ATE_signed";
    /// How a function is called. By default nothing is said.
    #[derive(Default)]
    DwarfConvention: CONVENTIONS, "DW_CC_normal";
    /// A source language.
    DwarfLanguage: LANGUAGES, "DW_LANG_Rust";
    /// An instruction of the stack machine that a debugger runs.
    DwarfOperation: OPERATIONS, "DW_OP_deref";
}
