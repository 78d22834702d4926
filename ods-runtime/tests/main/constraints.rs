//! The library of constraints.

use ods_runtime::prelude::*;

#[track_caller]
fn types<C: TypeConstraint>(taken: &[&str], refused: &[&str]) {
    let ctx = Context::new();
    let verdict = |text: &&str| C::matches(&ctx, Type::parse(&ctx, text).unwrap());
    assert!(taken.iter().all(verdict) && !refused.iter().any(verdict), "{}", C::summary());
    assert!(C::BUILD.is_none_or(|build| build(&ctx).display(&ctx).to_string() == taken[0]));
}

#[track_caller]
fn attributes<C: AttrConstraint>(taken: &[&str], refused: &[&str]) {
    let ctx = Context::new();
    let parse = |text: &&str| Attribute::parse(&ctx, text).unwrap();
    assert!(!refused.iter().map(parse).any(|attr| C::matches(&ctx, attr)), "{}", C::summary());
    for attr in taken.iter().map(parse) {
        assert!(C::matches(&ctx, attr), "{}", C::summary());
        let value = C::to_value(C::view(&ctx, attr).unwrap());
        assert_eq!(C::build(&ctx, C::as_view(&value)), attr);

        let mut printer = Printer::new(&ctx);
        C::print(&mut printer, attr);
        let text = printer.finish();
        let mut parser = Parser::new(&ctx, ods_runtime::Source::new("-", &text));
        assert!(C::is_next(&parser));
        assert_eq!((C::parse(&mut parser).ok(), parser.token()), (Some(attr), Token::Eof));
    }
}

#[test]
fn type_constraints_take_their_members() {
    types::<UI8>(&["ui8"], &["i8", "ui16"]);
    types::<AnyTypeOf<(I32, Index)>>(&["i32", "index"], &["i64"]);
    types::<AllOfType<(AnyShaped, HasStaticShape)>>(&["vector<2xi1>"], &["tensor<?xi1>", "i1"]);
    types::<SignlessIntOfWidths<(Num<8>, Num<16>)>>(&["i8", "i16"], &["si8", "i32"]);
    types::<Complex<F32>>(&["complex<f32>"], &["complex<f64>"]);
    types::<FloatLike>(&["f16", "vector<2xf32>", "tensor<*xf64>"], &["memref<2xf32>", "i32"]);
    types::<Tensor2DOf<(I1, F32)>>(&["tensor<1x?xi1>"], &["tensor<1xi1>", "tensor<1x1xi8>"]);
    types::<FixedVectorOfShapeAndType<(Num<2>, Num<4>), I8>>(
        &["vector<2x4xi8>"],
        &["vector<2x[4]xi8>"],
    );
    types::<VectorWithTrailingDimScalableOfSizeAndType<Num<4>, I8>>(
        &["vector<2x[4]xi8>"],
        &["vector<[2]x[4]xi8>"],
    );
    types::<AnyStridedMemRef>(
        &["memref<2xi8>", "memref<2xi8, affine_map<(i)[s] -> (i * s + 1)>>"],
        &["memref<*xi8>", "memref<2xi8, affine_map<(i) -> (i mod 2)>>"],
    );
    types::<NestedTupleOf<I1>>(&["tuple<i1, tuple<i1>>"], &["i1", "tuple<tuple<i8>>"]);
}

#[test]
fn attribute_constraints_round_trip_through_values_and_text() {
    attributes::<I32Attr>(&["-3 : i32"], &["3", "3 : si32"]);
    attributes::<UI64Attr>(&["18446744073709551615 : ui64"], &["1"]);
    attributes::<F32Attr>(&["1.5 : f32", "0x7FC00001 : f32"], &["1.5"]);
    attributes::<BoolAttr>(&["true"], &["1 : ui1"]);
    attributes::<APIntAttr>(&["1 : i200", "1 : index"], &["1.0"]);
    attributes::<SymbolNameAttr>(&["\"a b\""], &["@a"]);
    attributes::<FlatSymbolRefAttr>(&["@a"], &["@a::@b"]);
    attributes::<TypeAttrOf<FunctionType>>(&["() -> i1"], &["i1"]);
    attributes::<IndexListArrayAttr>(&["[[0, 1], []]"], &["[0]", "[[0 : i32]]"]);
    attributes::<DenseBoolArrayAttr>(&["array<i1: true, false>", "array<i1>"], &["array<i8>"]);
    attributes::<DenseF64ArrayAttr>(&["array<f64: 0.1>"], &["[0.1]"]);
    attributes::<RankedI32ElementsAttr<Num<2>>>(
        &["dense<1> : vector<2xi32>"],
        &["dense<1> : vector<3xi32>"],
    );
    attributes::<AnyAttrOf<(StrAttr, I64Attr)>>(&["1", "\"a\""], &["unit"]);
    attributes::<ConfinedAttr<I8Attr, (IntMinValue<1>, IntPowerOf2)>>(
        &["4 : i8"],
        &["3 : i8", "-128 : i8"],
    );
    attributes::<ConfinedAttr<DenseI64ArrayAttr, DenseArrayStrictlySorted>>(
        &["array<i64: -1, 2>"],
        &["array<i64: 1, 1>"],
    );
    attributes::<ConfinedAttr<I64ArrayAttr, IntArrayNthElemInRange<1, 0, 3>>>(
        &["[9, 3]"],
        &["[0]", "[0, 4]"],
    );
}

#[test]
fn properties_round_trip_through_values_and_text() {
    attributes::<UnitProp>(&["unit", "false"], &["0"]);
    attributes::<ArrayProp<I32Prop>>(&["[1 : i32, 2 : i32]"], &["[1]"]);
    attributes::<IntArrayProp<I64Prop>>(&["array<i64: 1>"], &["[1]"]);
    attributes::<OptionalProp<StringProp>>(&["[]", "[\"a\"]"], &["[\"a\", \"b\"]"]);
    attributes::<OptionalProp<OptionalProp<BoolProp>, false>>(
        &["[]", "[[]]", "[[true]]"],
        &["[true]"],
    );
}

#[test]
fn summaries_compose() {
    assert_eq!(
        TensorOf::<(I32, AnyFloat)>::summary(),
        "a tensor whose elements are each i32 or a float"
    );
    assert_eq!(
        ConfinedAttr::<I32Attr, IntPositive>::summary(),
        "an integer of type i32 that is positive"
    );
}
