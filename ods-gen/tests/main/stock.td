// A dialect with each of the parameters, properties and directives that ODS has in stock.

include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def Stock : Dialect {
  let name = "stock";
  let cppNamespace = "::stock";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

let cppNamespace = "::stock" in {
  def Rights : I32BitEnum<"Rights", "", [I32BitEnumCaseBit<"get", 0>, I32BitEnumCaseBit<"put", 1>]>;
  def Sides : I32BitEnumAttr<"Sides", "", [I32BitEnumAttrCaseBit<"left", 0>, I32BitEnumAttrCaseBit<"right", 1>]>;
  def Pace : I32Enum<"Pace", "", [I32EnumCase<"slow", 0>, I32EnumCase<"quick", 1>]>;
}

class Keyed<string name, dag members> : AttrDef<Stock, name> {
  let mnemonic = !tolower(name);
  let parameters = members;
  let assemblyFormat = "`<` struct(params) `>`";
}
def Words : Keyed<"Words", (ins StringRefParameter<>:$text, StringRefParameter<"", [{"a b"}]>:$label,
    OptionalParameter<"::llvm::StringRef">:$note)>;
def Count : APIntParameter<""> { let defaultValue = "::llvm::APInt(64, 7)"; }
def Scale : APFloatParameter<""> { let defaultValue = "::llvm::APFloat(0.5)"; }
def Numbers : Keyed<"Numbers", (ins APIntParameter<"">:$whole, APFloatParameter<"">:$part, Count:$count, Scale:$scale,
    OptionalParameter<"::mlir::DenseI32ArrayAttr">:$lanes)>;
def Enums : Keyed<"Enums", (ins EnumParameter<Sides>:$bare, "Sides":$quoted, OptionalParameter<"Rights">:$rights,
    OptionalParameter<"Pace">:$pace)>;
def Lists : AttrDef<Stock, "Lists"> {
  let mnemonic = "lists";
  let parameters = (ins OptionalArrayRefParameter<"::mlir::Type">:$types,
      DefaultValuedParameter<"::llvm::SmallVector<int64_t>", "::llvm::SmallVector<int64_t>{1, 2}">:$steps,
      ArrayRefOfSelfAllocationParameter<"unsigned", "">:$sizes);
  let assemblyFormat = "`<` `[` $sizes `]` (`of` $types^)? (`by` $steps^)? `>`";
}
def Typed : Keyed<"Typed", (ins
    AttributeSelfTypeParameter<"", "::mlir::IntegerType", "::mlir::IntegerType::get($_ctxt, 8)">:$type,
    DefaultValuedParameter<"::mlir::Type", "$_builder.getF32Type()">:$element)>;
def Paces : ArrayOfAttr<Stock, "Paces", "paces", "Pace">;
def Grid : TypeDef<Stock, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes, "::mlir::Type":$element);
  let assemblyFormat = "`<` custom<DimensionList>($sizes) `` `x` `` $element `>`";
}

def TileOp : Op<Stock, "tile"> {
  let arguments = (ins DenseI64ArrayAttr:$sizes, OptionalAttr<DenseI64ArrayAttr>:$steps);
  let assemblyFormat = "custom<DimensionList>($sizes) (`by` custom<DimensionList>($steps)^)? attr-dict";
}
def GrantOp : Op<Stock, "grant"> {
  let arguments = (ins EnumProp<Rights>:$rights, EnumProp<Sides>:$sides, OptionalProp<EnumProp<Pace>>:$pace,
      OptionalProp<NamedEnumProp<Sides, "wraps">>:$wraps, ArrayProp<EnumProp<Pace>>:$laps);
  let assemblyFormat = "$rights `on` $sides (`at` $pace^)? ($wraps^)? $laps attr-dict";
}
