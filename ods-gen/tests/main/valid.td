// What only C++ knows must not make an import refuse valid IR.
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/RegionKindInterface.td"

def D : Dialect {
  let name = "d";
  let cppNamespace = "::d";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Sheet : TypeDef<D, "Sheet", [ShapedTypeInterface]> { let mnemonic = "sheet"; }
def Mask : AttrDef<D, "Mask"> {
  let mnemonic = "mask";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, "::d::Bits":$bits);
  let hasCustomAssemblyFormat = 1;
}

def D_Fill_Op : Op<D, "fill_">;
def D_FillOp : Op<D, "fill"> { let arguments = (ins ShapedContainerType<[F32], IsShapedTypePred, "shaped">:$target); }
def D_AllGatherOp : Op<D, "all-gather"> { let assemblyFormat = "attr-dict"; }
def Token : Type<CPred<"isToken($_self)">>, BuildableType<"makeToken($_builder)">;
def D_WaitOp : Op<D, "wait", [TypesMatchWith<"masks", "input", "mask", "maskOf($_self)">]> {
  let arguments = (ins AnyType:$input, AnyType:$mask, Token:$token, OptionalAttr<StrAttr>:$why, DenseI64ArrayAttr:$at,
                       OptionalAttr<I64ArrayAttr>:$note);
  let assemblyFormat = [{
    $input `,` $mask `after` $token $at (custom<Note>($note)^)? custom<Reason>($why, ref($at), "::d::Style::Short", "2")
    attr-dict `:` type($input)
  }];
}
def D_ZipOp : Op<D, "zip", [SameVariadicResultSize]> { let results = (outs Variadic<I1>:$a, Variadic<I8>:$b); }
def D_NetOp : Op<D, "net", [RegionKindInterface, NoTerminator]> { let regions = (region AnyRegion:$body); }

def Base : TypeInterface<"Base"> { let methods = [InterfaceMethod<"", "int", "getSize">]; }
def Derived : TypeInterface<"Derived", [Base]>;
def Box : TypeDef<D, "Box", [Derived]> { let mnemonic = "box"; let parameters = (ins "int":$size); let assemblyFormat = "`<` $size `>`"; }
def Scaled : AttrDef<D, "Scaled", [TypedAttrInterface]> {
  let mnemonic = "scaled";
  let parameters = (ins "int":$by, "::mlir::Type":$type);
  let assemblyFormat = "`<` $by `,` $type `>`";
}
def Quant : Dialect { let name = "q"; let cppNamespace = "::q"; }
def Quantized : Type<CPred<"::llvm::isa<::q::UniformType>($_self)">, "quantized">;
def D_ScaleOp : Op<D, "scale", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs Quantized:$out);
}
