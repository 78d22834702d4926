//! The scripts that the macros make of an op's format, as the steps that its parser and its printer take.

use ods_tokens::script::step::{self, parser, printer};
use ods_tokens::script::{ARROW, Reader, part};

use super::Slot;
use super::parts::{Part, Values};
use crate::Token;

/// The steps of one script.
pub(crate) type Script = Box<[Step]>;

/// Most steps call the method of their name, of the format's parser or printer.
#[repr(u8)] // A plain tag is quicker to branch on than a niche.
pub(crate) enum Step {
    Skip(usize),
    SkipUnless(usize),
    Text(&'static str),
    Operand(usize),
    Operands,
    Subgroup(usize),
    ArgumentLocation(usize),
    Attr(usize),
    QualifiedAttr(usize),
    AttrDict(Box<[usize]>),
    AttrDictWithKeyword(Box<[usize]>),
    PropDict(Box<[usize]>),
    Types(Values),
    QualifiedTypes(Values),
    FunctionalType(Values, Values),
    ArrowType { values: Values, is_list: bool },
    Region(usize),
    Regions,
    Successor(usize),
    Successors,

    // Only in a parser.
    Token(Token),
    Flag(usize),
    LeaveLastComma,
    BuildType(Values),
    DefaultType(Values),
    SpreadType(Values),
    SameType(Values, Slot),
    MapType(Values, usize),
    InferTypes,
    Eat(Token),
    EatKeyword(&'static str),
    At(Token),
    AtKeyword(&'static str),
    AtAttr(usize),
    AtType,

    // Only in a printer.
    Newline,
    Has(Part),
    HasOwnType(Values),
}

/// The scripts in `text`.
pub(super) fn decode(text: &'static str) -> Box<[Script]> {
    let (text, mut scripts, mut steps) = (&mut Reader::new(text), Vec::new(), Vec::new());
    while let Some(mark) = text.step() {
        match mark {
            step::END => scripts.push(std::mem::take(&mut steps).into()),
            _ => steps.push(step(mark, text)),
        }
    }
    scripts.into()
}

fn step(mark: u8, text: &mut Reader<'static>) -> Step {
    match mark {
        step::SKIP => Step::Skip(text.number()),
        step::SKIP_UNLESS => Step::SkipUnless(text.number()),
        step::TEXT => Step::Text(text.text()),
        step::OPERAND => Step::Operand(text.number()),
        step::OPERANDS => Step::Operands,
        step::SUBGROUP => Step::Subgroup(text.number()),
        step::ARGUMENT_LOCATION => Step::ArgumentLocation(text.number()),
        step::ATTR => Step::Attr(text.number()),
        step::QUALIFIED_ATTR => Step::QualifiedAttr(text.number()),
        step::ATTR_DICT => Step::AttrDict(slots(text)),
        step::ATTR_DICT_WITH_KEYWORD => Step::AttrDictWithKeyword(slots(text)),
        step::PROP_DICT => Step::PropDict(slots(text)),
        step::TYPES => Step::Types(values(text)),
        step::QUALIFIED_TYPES => Step::QualifiedTypes(values(text)),
        step::FUNCTIONAL_TYPE => Step::FunctionalType(values(text), values(text)),
        step::ARROW_TYPE => Step::ArrowType { values: values(text), is_list: text.number() == 1 },
        step::REGION => Step::Region(text.number()),
        step::REGIONS => Step::Regions,
        step::SUCCESSOR => Step::Successor(text.number()),
        step::SUCCESSORS => Step::Successors,
        parser::TOKEN => Step::Token(token(text.mark())),
        parser::FLAG => Step::Flag(text.number()),
        parser::LEAVE_LAST_COMMA => Step::LeaveLastComma,
        parser::BUILD_TYPE => Step::BuildType(values(text)),
        parser::DEFAULT_TYPE => Step::DefaultType(values(text)),
        parser::SPREAD_TYPE => Step::SpreadType(values(text)),
        parser::SAME_TYPE => Step::SameType(values(text), slot(text)),
        parser::MAP_TYPE => Step::MapType(values(text), text.number()),
        parser::INFER_TYPES => Step::InferTypes,
        parser::EAT => Step::Eat(token(text.mark())),
        parser::EAT_KEYWORD => Step::EatKeyword(text.text()),
        parser::AT => Step::At(token(text.mark())),
        parser::AT_KEYWORD => Step::AtKeyword(text.text()),
        parser::AT_ATTR => Step::AtAttr(text.number()),
        parser::AT_TYPE => Step::AtType,
        printer::NEWLINE => Step::Newline,
        printer::HAS => Step::Has(part(text)),
        printer::HAS_OWN_TYPE => Step::HasOwnType(values(text)),
        _ => malformed(),
    }
}

#[cold]
pub(crate) fn malformed() -> ! {
    unreachable!("the macros write only scripts that this runtime can follow")
}

fn slots(text: &mut Reader) -> Box<[usize]> {
    (0..text.number()).map(|_| text.number()).collect()
}

fn token(mark: u8) -> Token {
    match mark {
        b':' => Token::Colon,
        b',' => Token::Comma,
        b'=' => Token::Equal,
        b'<' => Token::Less,
        b'>' => Token::Greater,
        b'(' => Token::LParen,
        b')' => Token::RParen,
        b'[' => Token::LSquare,
        b']' => Token::RSquare,
        b'{' => Token::LBrace,
        b'}' => Token::RBrace,
        b'?' => Token::Question,
        b'+' => Token::Plus,
        b'-' => Token::Minus,
        b'*' => Token::Star,
        b'.' => Token::Ellipsis,
        b'%' => Token::Percent,
        b'^' => Token::Caret,
        ARROW => Token::Arrow,
        _ => malformed(),
    }
}

fn values(text: &mut Reader) -> Values {
    match (text.mark(), text.number()) {
        (part::OPERAND, group) => Values::Operand(group),
        (part::RESULT, group) => Values::Result(group),
        (part::SUBGROUP, index) => Values::Subgroup(index),
        (part::OPERANDS, _) => Values::Operands,
        (part::RESULTS, _) => Values::Results,
        _ => malformed(),
    }
}

fn slot(text: &mut Reader) -> Slot {
    match (text.mark(), text.number()) {
        (part::OPERAND, group) => Slot::Operand(group),
        (part::RESULT, group) => Slot::Result(group),
        (part::SUBGROUP, index) => Slot::Subgroup(index),
        (part::ATTR, slot) => Slot::Attr(slot),
        _ => malformed(),
    }
}

fn part(text: &mut Reader) -> Part {
    match (text.mark(), text.number()) {
        (part::OPERAND, group) => Part::Operand(group),
        (part::RESULT, group) => Part::Result(group),
        (part::SUBGROUP, index) => Part::Subgroup(index),
        (part::ATTR, slot) => Part::Attr(slot),
        (part::REGION, group) => Part::Region(group),
        (part::SUCCESSOR, group) => Part::Successor(group),
        _ => malformed(),
    }
}

#[cfg(test)]
mod tests {
    use ods_tokens::PUNCTUATION;
    use ods_tokens::script::token_mark;

    #[test]
    fn all_punctuation_has_a_mark() {
        for (text, name) in PUNCTUATION {
            assert_eq!(format!("{:?}", super::token(token_mark(text))), name);
        }
    }
}
