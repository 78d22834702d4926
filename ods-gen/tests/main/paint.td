// A dialect with one of everything that is awkward to import.

include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/Properties.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Paint_Dialect : Dialect {
  let name = "paint";
  let cppNamespace = "::paint";
  let summary = "ops that put */ colour on a [canvas]";
  let description = [{
    None of this is Rust:

        assert!(false);

    ```
    compile_error!("a doctest");
    ```
    A tensor<4xf32>, "quotes", a \ and https://example.com/paint.
  }];
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}
class Paint_Op<string mnemonic, list<Trait> traits = []> : Op<Paint_Dialect, mnemonic, traits>;

def Paint_Cap : I32EnumAttr<"Type", "the end of a line", [
    I32EnumAttrCase<"self", 0>, I32EnumAttrCase<"2D", 1, "2d">, I32EnumAttrCase<"two_d", 2>, I32EnumAttrCase<"TwoD", 3>]> {
  let cppNamespace = "::paint";
}
def Paint_Edges : I64BitEnumAttr<"Edges", "edges", [
    I64BitEnumAttrCaseNone<"none">, I64BitEnumAttrCaseBit<"in", 0>, I64BitEnumAttrCaseBit<"Far", 63>]> {
  let cppNamespace = "::paint";
  let genSpecializedAttr = 0;
}
def Paint_EdgesAttr : EnumAttr<Paint_Dialect, Paint_Edges, "edges"> { let assemblyFormat = "`<` $value `>`"; }

def Paint_Layer : TypeDef<Paint_Dialect, "Layer"> {
  let mnemonic = "layer";
  let parameters = (ins "::mlir::Type":$pixelType, DefaultValuedParameter<"unsigned", "1">:$depth);
  let assemblyFormat = "`<` $pixelType (`,` $depth^)? `>`";
}
def Paint_Brush : TypeDef<Paint_Dialect, "Brush"> {
  let mnemonic = "brush";
  let parameters = (ins "Bristles":$bristles);
  let hasCustomAssemblyFormat = 1;
}
def Paint_Wet : Type<CPred<"isWet($_self)">, "wet type">;
def Paint_Dry : Type<Neg<Paint_Wet.predicate>, "dry type">;

def Paint_IndexOp : Paint_Op<"index", [Pure]> {
  let arguments = (ins Index:$in, Index:$self, I32:$lineWidth, I32:$line_width);
  let results = (outs Index);
  let assemblyFormat = "$in `,` $self `,` $lineWidth `,` $line_width attr-dict";
}
def Paint_StrokeOp : Paint_Op<"stroke", [AllShapesMatch<["from", "to"]>]> {
  let arguments = (ins VectorOfLengthAndType<[2, 3], [F32]>:$from, VectorOfNonZeroRankOf<[F32]>:$to, Paint_Cap:$cap,
      DefaultValuedAttr<Paint_EdgesAttr, "Edges::in | Edges::Far">:$edges, DefaultValuedStrAttr<StrAttr, "a b">:$label,
      DefaultValuedAttr<I64ArrayAttr, "{1, 2}">:$dashes, DefaultValuedAttr<F32Attr, "1">:$alpha, UnitProp:$soft,
      OptionalProp<I64Prop>:$seed);
  let assemblyFormat = "$cap (`soft` $soft^)? $from `,` $to prop-dict attr-dict `:` type($from) `,` type($to)";
}
def Paint_PickOp : Paint_Op<"pick", [
    TypesMatchWith<"a pixel", "layer", "pixel", "::llvm::cast<LayerType>($_self).getPixelType()">]> {
  let arguments = (ins Paint_Layer:$layer);
  let results = (outs AnyType:$pixel);
  let assemblyFormat = "$layer attr-dict `:` type($layer)";
}
def Paint_DipOp : Paint_Op<"dip"> {
  let arguments = (ins Paint_Brush:$brush, Paint_Wet:$paint, Paint_Dry:$cloth);
  let assemblyFormat = "operands attr-dict `:` type($brush) `,` type($paint) `,` type($cloth)";
}
def Paint_FadeOp : Paint_Op<"fade"> {
  let arguments = (ins I64Attr:$amount);
  let assemblyFormat = "custom<Percent>($amount) attr-dict";
  let hasVerifier = 1;
}
def Paint_MixOp : Paint_Op<"mix"> {
  let arguments = (ins Variadic<I32>:$colours);
  let assemblyFormat = "$colours attr-dict";
}
