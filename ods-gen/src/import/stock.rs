//! The names in the runtime's prelude that imported code uses.

macro_rules! stock {
    ($(#[$doc:meta])* $list:ident: $($name:ident)*) => {
        $(#[$doc])*
        pub const $list: &[&str] = &[$(stringify!($name)),*];

        #[cfg(test)]
        const _: () = {
            #[allow(unused_imports)]
            use ods_runtime::prelude::{$($name),*};
        };
    };
}

stock! {
    /// The type constraints of ODS that admit one type.
    BUILDABLE_TYPES: NoneType Index I1 I8 I16 I32 I64 I128 SI1 SI8 SI16 SI32 SI64 UI1 UI8 UI16 UI32 UI64
    F16 BF16 TF32 F32 F64 F80 F128 F8E5M2 F8E4M3 F8E3M4 F8E4M3FN F8E5M2FNUZ F8E4M3FNUZ F8E4M3B11FNUZ F8E8M0FNU
    F6E2M3FN F6E3M2FN F4E2M1FN
}

stock! {
    /// The type constraints that admit several types, and mean the same here as in ODS.
    TYPES: AnyType AnyInteger AnySignlessInteger AnySignedInteger AnyUnsignedInteger AnySignlessIntegerOrIndex
    AnyI1 AnyI8 AnyI16 AnyI32 AnyI64 AnyFloat AnyComplex FunctionType AnyTuple BoolLike SignlessIntegerLike
    SignlessIntegerOrIndexLike FloatLike SignlessIntegerOrFloatLike SignlessIntegerOrIndexOrFloatLike AnyShaped
    AnyTensor AnyRankedTensor AnyUnrankedTensor AnyNon0RankedTensor AnyStaticShapeTensor I1Tensor I8Tensor I16Tensor
    I32Tensor I64Tensor IndexTensor BF16Tensor F16Tensor F32Tensor F64Tensor AnyMemRef AnyUnrankedMemRef
    AnyRankedOrUnrankedMemRef AnyNon0RankedMemRef AnyStaticShapeMemRef AnyStridedMemRef I1MemRef I8MemRef I16MemRef
    I32MemRef I64MemRef BF16MemRef F16MemRef F32MemRef F64MemRef AnyVectorOfAnyRank AnyVectorOfNonZeroRank
    AnyFixedVectorOfAnyRank AnyFixedVectorOfNonZeroRank AnyScalableVectorOfAnyRank AnyNon0RankedOrUnrankedTensor
    AnyNon0RankedOrUnrankedMemRef
}

stock! {
    /// The traits that have their C++ name.
    TRAITS: SingleBlock NoTerminator NoRegionArguments HasOnlyGraphRegion ReturnLike ConstantLike
    AutomaticAllocationScope AffineScope MemRefsNormalizable SymbolTable SameOperandsShape SameOperandsAndResultShape
    SameOperandsElementType SameOperandsAndResultElementType SameOperandsAndResultRank Elementwise Scalarizable
    Vectorizable Tensorizable ResultsAreBoolLike ResultsAreFloatLike ResultsAreSignlessIntegerLike OperandsAreFloatLike
    OperandsAreSignlessIntegerLike ResultsBroadcastableShape
}

stock! {
    /// The rest of the prelude, hidden names too: a module sees it and its own files through globs, which must not clash.
    OTHERS: Op Dialect Type Attr Enum Attribute Value Region Block Context Ir Result Syntax Verbatim
    Float Location TypeConstraint DialectType DialectAttr Num I SI UI AnyI Complex AnyTypeOf
    AllOfType ConfinedType NotType ShapedOf ValueSemanticsContainerOf TensorOf RankedTensorOf
    UnrankedTensorOf MemRefOf UnrankedMemRefOf RankedOrUnrankedMemRefOf VectorOfAnyRankOf
    VectorOfNonZeroRankOf FixedVectorOfAnyRank FixedVectorOfNonZeroRankOf ScalableVectorOfAnyRank
    HasAnyRankOf HasRankGreaterOrEqual HasStaticShape HasShape HasLength HasLengthBetween
    SizedRegion MinSizedRegion MaxSizedRegion AnyAttr TypedAttr UnitAttr BoolAttr StrAttr
    SymbolNameAttr SymbolRefAttr FlatSymbolRefAttr TypeAttr TypeAttrOf DictionaryAttr LocationAttr
    AffineMapAttr IntegerSetAttr ArrayAttr TypedArrayAttrBase ElementsAttr DenseElementsAttrOf
    AnyIntElementsAttr StringElementsAttr IndexAttr I8Attr I16Attr I32Attr I64Attr SI8Attr SI16Attr
    SI32Attr SI64Attr UI8Attr UI16Attr UI32Attr UI64Attr F32Attr F64Attr APIntAttr IntegerAttrOf
    FloatAttrOf DenseBoolArrayAttr DenseI8ArrayAttr DenseI16ArrayAttr DenseI32ArrayAttr
    DenseI64ArrayAttr DenseF32ArrayAttr DenseF64ArrayAttr I32ArrayAttr I64ArrayAttr F32ArrayAttr
    F64ArrayAttr BoolArrayAttr StrArrayAttr TypeArrayAttr DictArrayAttr SymbolRefArrayAttr
    FlatSymbolRefArrayAttr AffineMapArrayAttr AnyAttrOf ConfinedAttr IntMinValue IntMaxValue
    IntNEQValue IntNonNegative IntPositive IntPowerOf2 IntIsOneOf ArrayCount ArrayMinCount
    ArrayMaxCount DenseArrayStrictlyPositive DenseArrayNonNegative DenseArraySorted
    DenseArrayStrictlySorted I32Prop I64Prop BoolProp StringProp UnitProp EnumProp NamedEnumProp
    PropName ArrayProp IntArrayProp OptionalProp Pure NoMemoryEffect MemoryEffects MemRead MemWrite
    MemAlloc MemFree RecursiveMemoryEffects AlwaysSpeculatable RecursivelySpeculatable
    IsolatedFromAbove Commutative Effect Effects MemoryEffectsOpInterface SymbolOpInterface
    TypedStrAttr Idempotent Involution Symbol HasParent SingleBlockImplicitTerminator
    DimensionList QuotedFlags Int DynamicIndexList OpParser OpPrinter Operand Name Error Builder AttrConstraint
    AllAttrOf AnyI16Attr AnyI1Attr AnyI32Attr AnyI32ElementsAttr AnyI64Attr AnyI64ElementsAttr AnyI8Attr AnyIntOfWidths
    AnyRegion AnyStridedMemRefOfRank AnySuccessor Argument AttrKind AttrList AttrPredicate BranchOpInterface
    CallOpInterface CallableOpInterface Callee ConditionallySpeculatable ConfinedProp DYNAMIC DenseArrayAttrBase
    DenseArrayCount DenseArrayMaxCt DenseArrayMinCt ElementwiseMappable F64ElementsAttr FixedVectorOfLength
    FixedVectorOfLengthAndType FixedVectorOfRank FixedVectorOfRankAndType FixedVectorOfShapeAndType FloatElementsAttr
    FloatOfWidths Folded FunctionOpInterface FunctionSyntax GraphRegionNoTerminator I1Attr I32ElementsAttr
    I64ElementsAttr I64SmallVectorArrayAttr IndexElementsAttr IndexListArrayAttr InferTypeOpInterface Inliner InsertPoint
    IntArrayNthElemEq IntArrayNthElemInRange IntArrayNthElemMaxValue IntArrayNthElemMinValue IntElementsAttrOf
    IntEnumAttr IntPositivePowerOf2 IntValidAlignment Items LocationArrayAttr Mapping
    MaterializeConstant MemRefRankOf Namer NestedTupleOf Non0RankedMemRefOf Non0RankedTensorOf NumberList OpHandle OpId
    OpState OpTrait OptionalValue Parameter ParentOneOf Parser PrintOptions Printer RankedElementsAttr
    RankedF32ElementsAttr RankedF64ElementsAttr RankedFloatElementsAttr RankedI32ElementsAttr RankedI64ElementsAttr
    RankedSignlessIntElementsAttr RecursiveBody RegionConstraint RegionStyle SI1Attr ScalableVectorOfLength
    ScalableVectorOfLengthAndType ScalableVectorOfRank ScalableVectorOfRankAndLengthAndType ShapedTypeWithNthDimOfSize
    SignedIntOfWidths SignlessIntElementsAttr SignlessIntOfWidths StaticShapeMemRefOf StaticShapeTensorOf
    StridedMemRefOf StridedMemRefRankOf SuccessorOperands SymbolTables SymbolUserOpInterface Tensor0DOf Tensor1DOf
    Tensor2DOf Tensor3DOf Tensor4DOf TensorOrMemRef TensorRankOf Terminator Token TupleOf TypeKind TypeList
    TypeOrValueSemanticsContainer UI1Attr UnsignedIntOfWidths VectorOfLength VectorOfLengthAndType VectorOfMaxLength
    VectorOfMinLength VectorOfMinMaxLengthAndType VectorOfRank VectorOfRankAndType VectorWithTrailingDimScalableOf
    VectorWithTrailingDimScalableOfSizeAndType VerifyDiscardableAttr have_compatible_shapes
    Flags TraitDef
}

/// What Rust's own prelude and its derives define, the words of `define_ops!`, and the parameters of classes.
pub const STANDARD: &[&str] = &[
    "Option",
    "Some",
    "None",
    "Ok",
    "Err",
    "Vec",
    "String",
    "Box",
    "Self",
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Eq",
    "PartialEq",
    "Hash",
    "From",
    "Into",
    "Send",
    "Sync",
    "Sized",
    "Drop",
    "Iterator",
    "Optional",
    "OptionalAttr",
    "Variadic",
    "VariadicOfVariadic",
    "VariadicRegion",
    "AllTypesMatch",
    "TypesMatchWith",
    "RangedTypesMatchWith",
    "SameOperandsAndResultType",
    "SameTypeOperands",
    "AllShapesMatch",
    "AllRanksMatch",
    "AllElementTypesMatch",
    "AllElementCountsMatch",
    "SameVariadicOperandSize",
    "SameVariadicResultSize",
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "T",
    "U",
    "V",
    "W",
];
