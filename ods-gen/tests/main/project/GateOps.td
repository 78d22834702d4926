include "Base.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def Local : Type<CPred<"isNear($_self)">, "a near one">;

class Gate_BinaryOp<string name, Type type, list<Trait> traits = []>
    : Op<Gate_Dialect, name, [Pure, SameOperandsAndResultType, Timed] # traits> {
  let arguments = (ins type:$lhs, type:$rhs, DefaultValuedAttr<Steps, "1">:$delay);
  let results = (outs type:$out);
  let assemblyFormat = "operands attr-dict `:` qualified(type($out))";
}
def Gate_AndOp : Gate_BinaryOp<"and", Signal, [Commutative]> { let hasVerifier = 1; }
def Gate_SumOp : Gate_BinaryOp<"sum", AnySignlessInteger, [Balanced]> { let hasCanonicalizer = 1; }
def Gate_ConstantOp : Op<Gate_Dialect, "constant"> { let results = (outs Local:$out); }

def SumWithZero : Pat<(Gate_SumOp $x, (Arith_ConstantOp ConstantAttr<I32Attr, "0">), $_), (replaceWithValue $x)>;
