include "Base.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"

def Local : Type<CPred<"isShort($_self)">, "a short one">;

def Net_ConstantOp : Op<Net_Dialect, "constant"> { let results = (outs Net_Wire:$out); let assemblyFormat = "attr-dict"; }
def Net_FeedOp : Op<Net_Dialect, "feed"> {
  let arguments = (ins Gate_Cell:$cell, Local:$lead, DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fast);
}

class Net_PlainOp<string name, int count> : Op<Net_Dialect, name> {
  let arguments = (ins Variadic<Signal>:$ins);
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = [{
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &result) {
      return parsePlainOp(parser, result, }] # count # [{);
    }
    void $cppClass::print(OpAsmPrinter &printer) { printPlainOp(printer, *this); }
  }];
}
def Net_TapOp : Net_PlainOp<"tap", 1>;
def Net_ShortOp : Net_PlainOp<"short", 2>;
