//! The types and attributes that random instances are made of.

use foldhash::HashMap;

use super::choices::Choices;
use crate::define::op::AttrSlot;
use crate::{Attribute, Context, DialectDef, Element, Ir, OpId, Parser, Result, Token, Type};

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "i32", "i1", "i8", "i16", "i64", "i128", "si8", "si32", "si64", "ui8", "ui32", "ui64", "index", "f32", "f16",
    "bf16", "f64", "none", "complex<f32>", "complex<f64>", "tuple<>", "tuple<i32, f32>", "() -> ()", "(i32) -> i32",
    "(i32, f32) -> (i1, i8)", "!other.type<4>",
];
const SHAPED: &[&str] = &[
    "vector<4x",
    "vector<2x4x",
    "vector<[4]x",
    "tensor<",
    "tensor<4x",
    "tensor<?x",
    "tensor<4x?x",
    "tensor<*x",
    "memref<",
    "memref<4x",
    "memref<?x",
    "memref<4x?x",
    "memref<*x",
];
const ELEMENTS: &[&str] = &["f32", "i32", "i1", "i8", "i64", "index", "f16", "f64"];
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "0", "1", "-7", "64", "0 : i32", "1 : i32", "-2 : i32", "4 : i8", "4 : i16", "0 : index", "3 : index",
    "5 : si32", "-5 : si64", "2 : ui32", "2 : ui64", "true", "false", "unit", "1.5 : f32", "0x7FC00000 : f32",
    "-0.25", "\"a\"", "\"two words\\0A\"", "\"private\"", "@a", "@\"b c\"", "@a::@b", "[]", "[1, 2]", "[1 : i32]",
    "[\"a\"]", "[1.0 : f32, 2.0 : f32]", "[[0]]", "[[0, 1]]", "[{}]", "[{other.a}]", "[@a]", "[i32]", "{}",
    "{a = 1}", "array<i64>", "array<i64: 0>", "array<i64: 1>", "array<i64: 1, 2>", "array<i32>", "array<i32: 3, 4>",
    "array<i1: true>", "array<i8: 1>", "array<f32: 0.5>", "dense<1> : tensor<2xi32>",
    "dense<[1, 2]> : vector<2xi64>", "dense<7> : vector<1xi32>", "dense<0.5> : tensor<4xf32>",
    "dense<1> : tensor<1xindex>", "affine_map<(d0) -> (d0)>", "affine_map<(d0, d1) -> (d1, d0)>",
    "affine_set<(d0) : (d0 >= 0)>", "loc(\"a\":1:2)",
];
/// What is offered to a parser whose syntax is unknown, besides the words that its errors name.
const PIECES: &[&str] = &[
    ">", ")", "]", "}", "<", "(", "[", "{", ",", "=", ":", "->", "?", "*", "x", "1", "4", "i32",
    "f32", "true", "\"a\"", "@a", "a",
];
/// How many texts are pieced together for such a parser.
const WALKS: usize = 12;
/// How many pieces one of them has at most.
const LONGEST_WALK: usize = 40;

pub(super) struct Samples {
    pub(super) types: Vec<Type>,
    pub(super) attributes: Vec<Attribute>,
    /// What the parser of each slot's constraint was found to accept, by the slot's address.
    accepted: HashMap<usize, Vec<Attribute>>,
}

impl Samples {
    pub(super) fn new(ctx: &Context, dialect: &DialectDef) -> Self {
        let shaped = ELEMENTS
            .iter()
            .flat_map(|element| SHAPED.iter().map(move |shape| format!("{shape}{element}>")));
        let builtin = TYPES
            .iter()
            .map(ToString::to_string)
            .chain(shaped)
            .filter_map(|text| Type::parse(ctx, &text).ok());
        let declared =
            ctx.dialects().flat_map(|dialect| dialect.types).flat_map(|ty| explore(ctx, ty.parse));
        let types: Vec<Type> = builtin.chain(declared).collect();
        let of_types = types.iter().take(TYPES.len()).map(|ty| Attribute::from_type(ctx, *ty));
        let attributes = ATTRIBUTES
            .iter()
            .filter_map(|text| Attribute::parse(ctx, text).ok())
            .chain(of_types)
            .collect();
        let mut by_parser = HashMap::default();
        let accepted = (dialect.ops.iter().flat_map(|op| op.attrs))
            .map(|slot| {
                (
                    key(slot),
                    by_parser
                        .entry(slot.rule.parse as usize)
                        .or_insert_with(|| explore(ctx, slot.rule.parse))
                        .clone(),
                )
            })
            .collect();
        Self { types, attributes, accepted }
    }

    /// Adds the types and attributes that are used inside `root`.
    pub(super) fn learn(&mut self, ir: &Ir, root: OpId) {
        for op in root.walk(ir) {
            let types = op
                .operands(ir)
                .iter()
                .chain(op.results(ir))
                .map(|value| Element::from(value.ty(ir)));
            for element in
                types.chain(op.slots(ir).iter().flatten().map(|attr| Element::from(*attr)))
            {
                match element {
                    Element::Type(ty) if !self.types.contains(&ty) => self.types.push(ty),
                    Element::Attribute(attr) if !self.attributes.contains(&attr) => {
                        self.attributes.push(attr)
                    }
                    _ => {}
                }
            }
        }
    }

    /// The attributes that meet the constraint of `slot`.
    pub(super) fn for_slot(&self, ctx: &Context, slot: &'static AttrSlot) -> Vec<Attribute> {
        let all = self.accepted.get(&key(slot)).into_iter().flatten().chain(&self.attributes);
        all.copied().filter(|attr| (slot.rule.matches)(ctx, *attr)).collect()
    }
}

fn key(slot: &'static AttrSlot) -> usize {
    std::ptr::from_ref(slot).addr()
}

/// Finds values that `parse` accepts, by growing a text with whatever piece it reads on through.
fn explore<T: PartialEq>(ctx: &Context, parse: fn(&mut Parser) -> Result<T>) -> Vec<T> {
    // The outcome, if the parser took all of `text`.
    let read = |text: &str| {
        let mut parser = Parser::new(ctx, text);
        let outcome = parse(&mut parser);
        (parser.token() == Token::Eof).then_some(outcome)
    };
    let mut found = Vec::new();
    for walk in 0..WALKS {
        let (mut choices, mut text) = (Choices::random(walk), String::new());
        for _ in 0..LONGEST_WALK {
            let message = match read(&text) {
                Some(Err(error)) => error.to_string(),
                Some(Ok(value)) => {
                    found.extend(Some(value).filter(|value| !found.contains(value)));
                    break;
                }
                None => break,
            };
            // A word is only complained about by name once the parser has seen a wrong one.
            let about_word = parse(&mut Parser::new(ctx, &format!("{text} _")))
                .err()
                .map(|error| error.to_string());
            let hints = [Some(&message), about_word.as_ref()]
                .into_iter()
                .flatten()
                .flat_map(|message| message.split('`').skip(1).step_by(2));
            let goes_on = |piece: &&str| match read(&format!("{text} {piece}")) {
                Some(Err(error)) => {
                    *piece != "_" && !error.to_string().contains(&format!("found `{piece}`"))
                }
                outcome => outcome.is_some(),
            };
            let (named, others): (Vec<&str>, Vec<&str>) =
                (hints.filter(goes_on).collect(), PIECES.iter().copied().filter(goes_on).collect());
            let Some(piece) =
                (if named.is_empty() || choices.one_in(3) { choices.pick(&others) } else { None })
                    .or_else(|| choices.pick(&named))
            else {
                break;
            };
            text = format!("{text} {piece}");
        }
    }
    found
}
