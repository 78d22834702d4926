//! The derives for types, attributes and enums, in a module that imports nothing and shadows much.

#![deny(warnings, clippy::pedantic)]

use ods_runtime as renamed;

#[allow(dead_code)]
mod shadows {
    pub struct Result;
    pub struct Option;
    pub struct Some;
    pub struct None;
    pub struct Ok;
    pub struct String;
    pub struct Box;
}
#[allow(unused_imports, clippy::wildcard_imports)]
use shadows::*;

trait Bits {
    fn bits(&self) -> u32;
}

#[derive(renamed::Dialect)]
#[dialect(name = "h", types(Word), attrs(Level), crate = renamed)]
struct H;

#[derive(renamed::Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "h.word", interfaces(Bits), crate = renamed)]
#[ty(
    format = r#"`<` $bytes (custom<Scaled>(ref($bytes), $p, "8")^ `bits`)? struct($ctx, $level) `>`"#
)]
struct Word {
    bytes: u32,
    #[param(optional)]
    p: u32,
    #[param(renamed::constraint::AnyInteger, default = renamed::Type::integer(ctx, 3))]
    ctx: renamed::Type,
    level: std::option::Option<Level>,
}

impl Bits for Word {
    fn bits(&self) -> u32 {
        self.bytes * 8 + self.p
    }
}

/// The whole number of bits, where the type has some beyond its bytes.
struct Scaled;

#[allow(clippy::trivially_copy_pass_by_ref)]
impl Scaled {
    fn parse(parser: &mut renamed::Parser, bytes: &u32, each: u32) -> renamed::Result<u32> {
        let all = if parser.at_integer() { parser.integer()? } else { bytes * each };
        std::result::Result::Ok(all - bytes * each)
    }

    fn print(printer: &mut renamed::Printer, bytes: &u32, extra: &u32, each: u32) {
        printer.unsigned((bytes * each + extra).into());
    }
}

#[derive(renamed::Enum, renamed::Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(crate = renamed)]
#[attr(name = "h.level", crate = renamed)]
enum Level {
    Low = -1,
    High,
}

#[derive(renamed::Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(a = 1, r#in = 2), crate = renamed)]
struct Flags(u64);

#[test]
fn generated_code_needs_no_imports() {
    let mut ctx = renamed::Context::new();
    ctx.register::<H>();
    for (text, bits) in [("!h.word<2>", 16), ("!h.word<1 11 bits ctx = i4, level = low>", 11)] {
        let ty = renamed::Type::parse(&ctx, text).unwrap();
        assert_eq!(ty.display(&ctx).to_string(), text);
        assert_eq!(ty.interface::<dyn Bits>(&ctx).unwrap().bits(), bits);
    }
    assert_eq!(renamed::Enum::spelling(Flags::A | Flags::IN), "a|in");
}

mod raw_names_and_self {
    use ods_runtime::prelude::*;

    /// A constraint of the user's own, whose name looks like a slip.
    type StringAttr = StrAttr;

    #[derive(Dialect)]
    #[dialect(name = "raw", types(Node), ops(Mark))]
    struct Raw;

    #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
    #[ty(name = "raw.node", format = "`<` $type `>`")]
    struct Node {
        #[param(AnyTypeOf<(Self, I32)>)]
        r#type: Type,
    }

    define_ops! {
        op Mark("raw.mark") { attributes(r#in: StringAttr); format = "$in attr-dict"; }
    }

    #[test]
    fn a_field_may_be_a_keyword_and_its_constraint_may_name_self() {
        let mut ctx = Context::new();
        ctx.register::<Raw>();
        assert!(Type::parse(&ctx, "!raw.node<!raw.node<i32>>").is_ok());
        assert!(Type::parse(&ctx, "!raw.node<i8>").is_err());
        assert!(Ir::new(&ctx).parse(r#"raw.mark "a""#).is_ok());
    }
}

/// What release 0.1.0 compiled.
#[forbid(unreachable_code)]
mod lenient_as_released {
    use ods_runtime::prelude::*;

    trait Measure<T> {
        fn measure(&self, thing: T) -> usize;
    }

    #[derive(Dialect)]
    #[dialect(name = "lenient", ops(Ruler))]
    struct Lenient;

    define_ops! {
        op Ruler("lenient.ruler"): Pure {
            attributes(unit: Optional<StrAttr>);
            interfaces(Measure<&str>);
            format = "($unit^)? `end` attr-dict";
        }
    }

    impl Measure<&str> for RulerHandle {
        fn measure(&self, thing: &str) -> usize {
            thing.len()
        }
    }

    #[test]
    fn an_interface_may_leave_out_a_lifetime() {
        let mut ctx = Context::new();
        ctx.register::<Lenient>();
        let mut ir = Ir::new(&ctx);
        let ruler = ir.parse("lenient.ruler end").unwrap().walk(&ir).last().unwrap();
        assert_eq!(ruler.interface::<dyn Measure<&str>>(&ir).unwrap().measure("four"), 4);
    }
}
