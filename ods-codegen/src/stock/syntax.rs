// How the stock constraints and parameters are written. `tests/tests/main/stock_syntax.rs` includes this too, and
// compares it with the runtime's constants.
stock_syntax! {
    AttrConstraint:
        NUMBER: I8Attr I16Attr I32Attr I64Attr IndexAttr F32Attr F64Attr I32Prop I64Prop;
        NUMBER: SI1Attr SI8Attr SI16Attr SI32Attr SI64Attr UI1Attr UI8Attr UI16Attr UI32Attr UI64Attr;
        BOOL: BoolAttr I1Attr BoolProp;
        STRING: StrAttr StringProp;
        UNIT: UnitAttr;
        UNIT_PROPERTY: UnitProp;
        ARRAY: ArrayAttr BoolArrayAttr I32ArrayAttr I64ArrayAttr F32ArrayAttr F64ArrayAttr StrArrayAttr;
        ARRAY: TypeArrayAttr DictArrayAttr AffineMapArrayAttr SymbolRefArrayAttr FlatSymbolRefArrayAttr;
        DENSE_ARRAY: DenseBoolArrayAttr DenseI8ArrayAttr DenseI16ArrayAttr DenseI32ArrayAttr DenseI64ArrayAttr;
        DENSE_ARRAY: DenseF32ArrayAttr DenseF64ArrayAttr;
        DICTIONARY: DictionaryAttr;
        ELEMENTS: ElementsAttr I32ElementsAttr I64ElementsAttr F64ElementsAttr IndexElementsAttr;
        AFFINE_MAP: AffineMapAttr;
        INTEGER_SET: IntegerSetAttr;
        LOCATION: LocationAttr;
        SYMBOL_NAME: SymbolNameAttr;
        SYMBOL_REF: SymbolRefAttr FlatSymbolRefAttr;
        ANY_TYPE: TypeAttr;
        TYPED_ATTRIBUTE: TypedAttr;
        ANY_ATTRIBUTE: AnyAttr;
    | TypeConstraint:
        ANY_TYPE: AnyType;
        TENSOR: AnyTensor AnyRankedTensor AnyStaticShapeTensor;
        MEMREF: AnyMemRef AnyRankedOrUnrankedMemRef AnyUnrankedMemRef AnyStaticShapeMemRef AnyStridedMemRef;
        VECTOR: AnyVectorOfAnyRank AnyVectorOfNonZeroRank AnyFixedVectorOfAnyRank AnyFixedVectorOfNonZeroRank;
        SCALAR_TYPE: AnyInteger AnySignlessInteger AnyFloat Index I1 I8 I16 I32 I64 F16 BF16 F32 F64;
    | Parameter:
        BARE_NUMBER: i8 i16 i32 i64 isize u8 u16 u32 u64 usize Int Float;
        BARE_BOOL: bool;
        STRING: String Name;
        ANY_TYPE: Type;
        ANY_ATTRIBUTE: Attribute;
}
