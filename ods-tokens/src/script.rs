//! Scripts: the steps of an op's parser or printer as a string, which the macros write and the runtime follows.
//!
//! rustc would check and compile each step of a function, but has nothing to do for a string. Each step is a character of
//! [`step`], followed by its arguments. All the scripts of an op are in one string, and are known by their numbers.
//!
//! | Argument | Written as |
//! | --- | --- |
//! | Number | See [`write_number`]. Those below ten are their digits |
//! | Text | Its length in bytes, and then itself |
//! | Token | Its [`token_mark`] |
//! | Part | A character of [`part`], and a number |
//! | Slots | How many there are, and then each as a number |

/// The number of the script that is an op's whole parser. It is empty if a function calls other scripts instead.
pub const PARSER: usize = 0;
/// The same for its printer.
pub const PRINTER: usize = 1;

/// The characters of steps. Most are named after the method of `FormatParser` and `FormatPrinter` that they call, which
/// says what they do. Here is what follows each character.
pub mod step {
    /// Ends a script.
    pub const END: u8 = b';';
    /// Skips so many steps.
    pub const SKIP: u8 = b'>';
    /// Skips so many steps unless the test before it has held.
    pub const SKIP_UNLESS: u8 = b'?';

    /// Text, which the parser reads as a keyword.
    pub const TEXT: u8 = b'\'';
    /// The number of a group.
    pub const OPERAND: u8 = b'%';
    /// No arguments.
    pub const OPERANDS: u8 = b'O';
    /// The number of a subgroup.
    pub const SUBGROUP: u8 = b'u';
    /// The number of a subgroup.
    pub const ARGUMENT_LOCATION: u8 = b'l';
    /// The number of a slot.
    pub const ATTR: u8 = b'#';
    /// The number of a slot.
    pub const QUALIFIED_ATTR: u8 = b'q';
    /// The slots that are shown elsewhere. A parser needs none.
    pub const ATTR_DICT: u8 = b'd';
    /// As for [`ATTR_DICT`].
    pub const ATTR_DICT_WITH_KEYWORD: u8 = b'D';
    /// The slots that are shown elsewhere.
    pub const PROP_DICT: u8 = b'p';
    /// A part.
    pub const TYPES: u8 = b'!';
    /// A part.
    pub const QUALIFIED_TYPES: u8 = b'Q';
    /// Two parts.
    pub const FUNCTIONAL_TYPE: u8 = b'f';
    /// A part, and a number that is 1 for a list.
    pub const ARROW_TYPE: u8 = b'-';
    /// The number of a group.
    pub const REGION: u8 = b'{';
    /// No arguments.
    pub const REGIONS: u8 = b'R';
    /// The number of a group.
    pub const SUCCESSOR: u8 = b'^';
    /// No arguments.
    pub const SUCCESSORS: u8 = b'S';

    /// The steps that only a parser has.
    pub mod parser {
        /// A token.
        pub const TOKEN: u8 = b'`';
        /// The number of a slot.
        pub const FLAG: u8 = b'F';
        /// No arguments.
        pub const LEAVE_LAST_COMMA: u8 = b'L';
        /// A part. It is a test too.
        pub const BUILD_TYPE: u8 = b'B';
        /// A part.
        pub const DEFAULT_TYPE: u8 = b'T';
        /// A part.
        pub const SPREAD_TYPE: u8 = b'*';
        /// Two parts.
        pub const SAME_TYPE: u8 = b'=';
        /// A part, and the number of a tie.
        pub const MAP_TYPE: u8 = b'm';
        /// No arguments.
        pub const INFER_TYPES: u8 = b'I';
        /// A test, with a token.
        pub const EAT: u8 = b'e';
        /// A test, with text.
        pub const EAT_KEYWORD: u8 = b'E';
        /// A test, with a token.
        pub const AT: u8 = b'@';
        /// A test, with text.
        pub const AT_KEYWORD: u8 = b'K';
        /// A test, with the number of a slot.
        pub const AT_ATTR: u8 = b'A';
        /// A test without arguments.
        pub const AT_TYPE: u8 = b'Y';
    }

    /// The steps that only a printer has.
    pub mod printer {
        /// No arguments.
        pub const NEWLINE: u8 = b'n';
        /// A test, with a part. Of several in a row, one must hold.
        pub const HAS: u8 = b'h';
        /// A test, with a part.
        pub const HAS_OWN_TYPE: u8 = b'H';
    }
}

/// The characters for the kinds of an op's parts.
pub mod part {
    /// A group of operands.
    pub const OPERAND: u8 = b'o';
    /// A group of results.
    pub const RESULT: u8 = b'r';
    /// A subgroup.
    pub const SUBGROUP: u8 = b'u';
    /// An attribute or a property.
    pub const ATTR: u8 = b'a';
    /// A group of regions.
    pub const REGION: u8 = b'g';
    /// A group of successors.
    pub const SUCCESSOR: u8 = b's';
    /// All operands. The number is 0.
    pub const OPERANDS: u8 = b'O';
    /// All results. The number is 0.
    pub const RESULTS: u8 = b'R';
}

/// The [`token_mark`] of `->`, which starts like `-`.
pub const ARROW: u8 = b'~';

/// The character for punctuation, or for the sigil of a value or a block: as a rule, its first.
pub const fn token_mark(token: &str) -> u8 {
    match token.as_bytes() {
        b"->" => ARROW,
        other => other[0],
    }
}

/// Writes 0 to 74 as one character, from `0` to `z`. A larger number first sheds its lowest four bits, as a character from
/// the space to `/`, until it is that small.
pub fn write_number(script: &mut String, mut number: usize) {
    while number > usize::from(b'z' - b'0') {
        script.push(char::from(b' ' + (number % 16) as u8));
        number /= 16;
    }
    script.push(char::from(b'0' + number as u8));
}

/// Reads scripts. Only the macros write those, so it panics if one is malformed.
#[derive(Clone, Debug)]
pub struct Reader<'s> {
    script: &'s str,
    next: usize,
}

impl<'s> Reader<'s> {
    /// One at the start of `script`.
    pub fn new(script: &'s str) -> Self {
        Self { script, next: 0 }
    }

    /// The next step, unless the string has ended.
    pub fn step(&mut self) -> Option<u8> {
        let step = *self.script.as_bytes().get(self.next)?;
        self.next += 1;
        Some(step)
    }

    /// The character of a token or of a kind of part.
    pub fn mark(&mut self) -> u8 {
        let mark = self.script.as_bytes()[self.next];
        self.next += 1;
        mark
    }

    /// What [`write_number`] wrote.
    pub fn number(&mut self) -> usize {
        let (mut low, mut shift) = (0, 0);
        loop {
            let mark = usize::from(self.mark());
            match mark.checked_sub(usize::from(b'0')) {
                Some(rest) => return low | (rest << shift),
                None => (low, shift) = (low | ((mark % 16) << shift), shift + 4),
            }
        }
    }

    /// Text.
    pub fn text(&mut self) -> &'s str {
        let length = self.number();
        self.next += length;
        &self.script[self.next - length..self.next]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_back() {
        let (numbers, mut script) = ((0..5000).chain([usize::MAX]), String::new());
        numbers.clone().for_each(|number| write_number(&mut script, number));
        assert!(script.starts_with("0123456789"));
        let mut reader = Reader::new(&script);
        numbers.for_each(|number| assert_eq!(reader.number(), number));
        assert_eq!(reader.step(), None);
    }
}
