//! Traits and constraints whose meaning in ODS is not quite what their name suggests.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "m", ops(Label, Open, Ranked, Test, Named))]
struct Meanings;

define_ops! {
    op Label("m.label") {
        attributes(fixed: TypedStrAttr<I32>, free: TypedStrAttr<AnyFloat>);
        format = "$fixed `,` $free attr-dict";
    }
    op Open("m.open"): NoTerminator { regions(body); }
    op Ranked("m.ranked"): SameOperandsAndResultRank { operands(all: Variadic<AnyType>); }
    op Test("m.test"): ResultsAreBoolLike { results(result); }
    op Named("m.named"): Symbol { attributes(sym_name: SymbolNameAttr); results(all: Variadic<AnyType>); }
}

fn printed(text: &str) -> Option<String> {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true).register::<Meanings>();
    let mut ir = Ir::new(&ctx);
    ir.parse(text).ok().map(|module| module.print(&ir))
}

fn takes<C: AttrConstraint>(text: &str) -> bool {
    let ctx = Context::new();
    C::matches(&ctx, Attribute::parse(&ctx, text).unwrap())
}

fn takes_type<C: TypeConstraint>(text: &str) -> bool {
    let ctx = Context::new();
    Type::parse(&ctx, text).unwrap().is::<C>(&ctx)
}

#[test]
fn a_typed_string_has_its_type_checked_and_kept() {
    assert!(takes::<TypedStrAttr<I32>>(r#""a" : i32"#));
    assert!(!takes::<TypedStrAttr<I32>>(r#""a" : i8"#) && !takes::<TypedStrAttr<I32>>(r#""a""#));
    let text = r#"m.label "a", "b" : f16"#;
    assert!(printed(text).unwrap().contains(text));
}

#[test]
fn signs_are_those_of_the_bits_at_any_width() {
    type With<P> = ConfinedAttr<APIntAttr, P>;
    let wide = "0x10000000000000000000 : i128";
    assert!(takes::<With<(IntPositive, IntNonNegative, IntPositivePowerOf2, IntMinValue<1>)>>(
        wide
    ));
    assert!(!takes::<With<IntMaxValue<1>>>(wide));
    assert!(
        !takes::<With<IntPositive>>("200 : ui8") && !takes::<With<IntNonNegative>>("200 : ui8")
    );
    assert!(takes::<ConfinedAttr<DenseBoolArrayAttr, DenseArraySorted>>("array<i1: false, true>"));
}

#[test]
fn shaped_constraints_follow_their_predicates() {
    let tiled = "memref<4xf32, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>>";
    assert!(takes_type::<StridedMemRefRankOf<F32, Num<1>>>(tiled));
    assert!(!takes_type::<AnyStridedMemRefOfRank<1>>(tiled));
    assert!(takes_type::<FixedVectorOfRank<Num<0>>>("vector<f32>"));
    assert!(!takes_type::<FixedVectorOfRankAndType<Num<0>, F32>>("vector<f32>"));
}

#[test]
fn traits_ask_for_no_more_and_no_less() {
    let valid = [
        r#""m.open"() ({ "x.br"()[^b] : () -> () ^b: "x.end"() : () -> () }) : () -> ()"#,
        r#"%0 = "x.v"() : () -> tensor<2xi1>  "m.ranked"(%0) : (tensor<2xi1>) -> ()"#,
        r#"%0 = "m.test"() : () -> tensor<2xvector<2xi1>>"#,
        r#""m.named"() <{sym_name = "a"}> : () -> ()"#,
    ];
    let invalid = [
        r#""m.open"() ({ "x.br"()[^b] : () -> () ^b: }) : () -> ()"#,
        r#"%0 = "m.test"() : () -> memref<2xi1>"#,
        r#"%0 = "m.named"() <{sym_name = "a"}> : () -> i8"#,
    ];
    assert_eq!(valid.map(|text| printed(text).is_some()), [true; 4]);
    assert_eq!(invalid.map(|text| printed(text).is_some()), [false; 3]);
}
