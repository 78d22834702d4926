// What the stock constraints are viewed as. `tests/tests/main/stock_views.rs` includes this too, and
// confirms it.
stock_views! {
    &'c str: StrAttr SymbolNameAttr FlatSymbolRefAttr StringProp;
    bool: BoolAttr I1Attr UI1Attr BoolProp UnitProp;
    i8: I8Attr SI1Attr SI8Attr;
    i16: I16Attr SI16Attr;
    i32: I32Attr SI32Attr I32Prop;
    i64: I64Attr SI64Attr IndexAttr I64Prop;
    u8: UI8Attr;
    u16: UI16Attr;
    u32: UI32Attr;
    u64: UI64Attr;
    f32: F32Attr;
    f64: F64Attr;
    __ods::Type: TypeAttr;
    __ods::Attribute: AnyAttr TypedAttr SymbolRefAttr DictionaryAttr ElementsAttr APIntAttr;
    &'c [__ods::Attribute]: ArrayAttr;
    &'c [bool]: DenseBoolArrayAttr;
    &'c [i8]: DenseI8ArrayAttr;
    &'c [i16]: DenseI16ArrayAttr;
    &'c [i32]: DenseI32ArrayAttr;
    &'c [i64]: DenseI64ArrayAttr;
    &'c [f32]: DenseF32ArrayAttr;
    &'c [f64]: DenseF64ArrayAttr;
}
